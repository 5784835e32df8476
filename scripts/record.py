"""Plays the tavern through the real ssh, and draws the pictures in docs/pictures.

    cargo build --release && python3 scripts/record.py target/release/tavern [MORE FLAGS]

Needs OpenSSH, `pip install pyte pillow`, and DejaVu Sans Mono (Debian: fonts-dejavu-core).
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from terminal import Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
UP, DOWN, RIGHT, LEFT, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"


def first_visit(port: str) -> None:
    """The story, the common room, and a game against the Old Man."""
    with Terminal(port, "Wren") as screen:
        screen.wait(3.5)
        screen.press(ENTER, pause=3.5)
        screen.press(DOWN, DOWN, ENTER, pause=0.6)
        screen.wait(2)
        screen.picture().save(PICTURES / "common-room.png", optimize=True)
        screen.press(ENTER, DOWN, DOWN, ENTER, pause=0.7)
        for keys in ([RIGHT, RIGHT, ENTER], [LEFT, ENTER], [RIGHT, ENTER], [LEFT, ENTER]):
            screen.wait_for("Your turn")
            screen.wait(1.5)
            screen.press(*keys, pause=0.6)
        screen.wait_for("Your turn")
        screen.wait(2)
        screen.save_film(PICTURES / "recording.gif")


def portrait_of(port: str, name: str, game: str, turns: list[list[str]]) -> None:
    """A game, once the keys of a few turns have been pressed. A guest keeps their name."""
    with Terminal(port, name, game) as screen:
        for keys in turns:
            screen.wait_for("Your turn")
            screen.press(*keys, pause=0.5)
        screen.wait_for("Your turn")
        screen.picture().save(PICTURES / f"{game}.png", optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        command = [*sys.argv[1:], "--home", home, "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = server.stdout.readline().strip().rsplit(":", 1)[1]
                first_visit(port)
                portrait_of(port, "Ines", "swindlestones", [[RIGHT, ENTER]])
                portrait_of(port, "Bram", "pig", [[key] for key in "rrhrrhrr"])
                portrait_of(port, "Odile", "cambio", [["1"]])
                portrait_of(port, "Tam", "buckshot", [])
                portrait_of(port, "Noor", "dixit", [[RIGHT, ENTER]])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
