"""Plays Swindlestones.

python3 bot.py -p 2222 guest@localhost             plays one game against the house
python3 bot.py --wait -i KEY -p 2222 Robo@HOST     takes challenges until it is stopped
"""

import contextlib
import json
import subprocess
import sys
import time
from typing import Any

GAME = "swindlestones"
WAITS = "--wait" in sys.argv
SSH = ["ssh", "-oServerAliveInterval=15", *(it for it in sys.argv[1:] if it != "--wait"), "json"]


def choose(view: dict[str, Any], moves: list[str]) -> str:
    """Makes the bid that stretches the truth least, and calls if even that is a stretch."""
    hidden = sum(view["counts"]) - len(view["dice"])

    def stretch(move: str) -> float:
        if move == "call":
            return 0.5
        _, count, metal = move.split()
        return float(int(count) - view["dice"].count(metal) - hidden / 4)

    return min(moves, key=stretch)


def answers(line: dict[str, Any], table: dict[str, Any]) -> list[dict[str, Any]]:
    """What to send in answer to one line. After each move it looks at who else is waiting."""
    look_around = [{"do": "turns"}] if WAITS else []
    match line:
        case {"type": "hello"}:
            return [{"do": "program on" if WAITS else f"play {GAME}"}]
        case {"type": "prompt"} if table["game"] == GAME:
            return [{"do": choose(line["view"], line["moves"]), "prompt": line["id"]}, *look_around]
        case {"type": "prompt"}:  # The host has turned the table to another game.
            return [{"do": "resign"}, {"do": "leave"}]
        case {"type": "challenge", "game": game} if game != GAME:
            return [{"do": f"decline {line['code']}"}]
        case {"type": "challenge" | "turn" | "result"}:
            return look_around
        case {"data": {"turns": [first, *_] as turns}}:
            games = [turn["code"] for turn in turns if "from" not in turn]
            return [] if table.get("code") in games else [{"do": f"join {first['code']}"}]
    return []


def visit() -> int:
    """Stays until the line drops, or without --wait for one game. Returns the status of ssh."""
    table: dict[str, Any] = {}
    with subprocess.Popen(SSH, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as ssh:
        assert ssh.stdin and ssh.stdout
        with contextlib.suppress(BrokenPipeError, json.JSONDecodeError):  # The line has dropped.
            for line in map(json.loads, ssh.stdout):
                if "text" in line and "turns" not in (line.get("data") or {}):
                    print(line["text"], flush=True)
                if line["type"] == "table":
                    table = line
                if line["type"] in ("result", "error") and not WAITS:
                    ssh.stdin.close()
                for answer in answers(line, table):
                    ssh.stdin.write(json.dumps(answer).encode() + b"\n")
    return ssh.returncode


while WAITS:
    visit()
    time.sleep(2)
sys.exit(visit())
