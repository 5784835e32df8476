"""Plays one game of Swindlestones. Run it as: python3 bot.py -p 2222 guest@localhost"""

import json
import subprocess
import sys
from typing import Any


def choose(view: dict[str, Any], moves: list[str]) -> str:
    """Makes the bid that stretches the truth least, and calls if even that is a stretch."""
    hidden = sum(view["counts"]) - len(view["dice"])

    def stretch(move: str) -> float:
        if move == "call":
            return 0.5
        _, count, metal = move.split()
        return float(int(count) - view["dice"].count(metal) - hidden / 4)

    return min(moves, key=stretch)


command = ["ssh", *sys.argv[1:], "json"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ssh:
    assert ssh.stdin and ssh.stdout
    for line in map(json.loads, ssh.stdout):
        if "text" in line:
            print(line["text"])
        if line["type"] == "hello":
            print(json.dumps({"do": "play swindlestones"}), file=ssh.stdin, flush=True)
        elif line["type"] == "prompt":
            move = {"do": choose(line["view"], line["moves"]), "prompt": line["id"]}
            print(json.dumps(move), file=ssh.stdin, flush=True)
        elif line["type"] in ("result", "error"):
            ssh.stdin.close()
sys.exit(ssh.returncode)
