"""An emulated 80x24 terminal with ssh in it, which can be drawn and filmed."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS, CELL_W, CELL_H = 80, 24, 9, 18
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono%s.ttf"
FONTS = [ImageFont.truetype(FONT % face, 15) for face in ("", "-Bold")]
QUADRANTS = dict(zip("▖▗▘▙▚▛▜▝▞▟", ["2", "3", "0", "023", "03", "012", "013", "1", "12", "123"]))
SSH = "ssh -t -F none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oLogLevel=ERROR"


def block_parts(glyph: str) -> list[tuple[float, float, float, float]]:
    """The filled rectangles of a block element, as fractions of its cell."""
    code = ord(glyph[0])
    if 0x2581 <= code <= 0x2588:
        return [(0, 1 - (code - 0x2580) / 8, 1, 1)]
    if 0x2589 <= code <= 0x258F:
        return [(0, 0, (0x2590 - code) / 8, 1)]
    corners = [divmod(int(corner), 2) for corner in QUADRANTS.get(glyph, "")]
    halves = {"▀": [(0.0, 0.0, 1.0, 0.5)], "▐": [(0.5, 0.0, 1.0, 1.0)]}
    return halves.get(glyph, [(x / 2, y / 2, x / 2 + 0.5, y / 2 + 0.5) for y, x in corners])


class Terminal:
    def __init__(self, port: str, user: str, command: str = "") -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.film: list[tuple[float, bytes]] = []
        self.line, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        words = [*SSH.split(), "-oPubkeyAuthentication=no", "-p", port, f"{user}@127.0.0.1"]
        env = {**os.environ, "TERM": "xterm-256color"}
        self.ssh = subprocess.Popen(
            [*words, *command.split()], stdin=theirs, stdout=theirs, env=env
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        os.write(self.line, b"\x03")
        self.ssh.wait()

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while select.select([self.line], [], [], max(0, end - time.monotonic()))[0]:
            self.film.append((time.monotonic(), os.read(self.line, 1 << 16)))
            self.stream.feed(self.film[-1][1])

    def wait_for(self, text: str) -> None:
        """Goes on past whatever waits to be read."""
        for _ in range(600):
            self.wait(0.1)
            if text in (shown := "".join(self.screen.display)):
                return
            elif "Enter go on" in shown:
                self.press("\r", pause=0.5)
        raise TimeoutError("\n".join([f"never saw {text!r}", *self.screen.display]))

    def press(self, *keys: str, pause: float) -> None:
        for key in keys:
            os.write(self.line, key.encode())
            self.wait(pause)

    def picture(self) -> Image.Image:
        image = Image.new("RGB", (COLUMNS * CELL_W, ROWS * CELL_H))
        pen = ImageDraw.Draw(image)
        for row, column in (divmod(place, COLUMNS) for place in range(ROWS * COLUMNS)):
            cell, x, y = self.screen.buffer[row][column], column * CELL_W, row * CELL_H
            ink, ground = ("#" + c.replace("default", "121212") for c in (cell.fg, cell.bg))
            pen.rectangle((x, y, x + CELL_W - 1, y + CELL_H - 1), fill=ground)
            parts = block_parts(cell.data or " ")
            for left, top, right, bottom in parts:
                first = (x + round(left * CELL_W), y + round(top * CELL_H))
                last = (x + round(right * CELL_W) - 1, y + round(bottom * CELL_H) - 1)
                pen.rectangle((*first, *last), fill=ink)
            if not parts and cell.data.strip():
                pen.text((x, y), cell.data, font=FONTS[cell.bold], fill=ink)
        return image

    def save_film(self, path: Path) -> None:
        """Draws all that has been received, with the pauses as they were."""
        ends = [at for at, _ in self.film[1:]] + [time.monotonic()]
        frames, lengths = [], []
        self.screen.reset()
        for (at, packet), end in zip(self.film, ends):
            self.stream.feed(packet)
            if end - at >= 0.04:
                frames.append(self.picture())
                lengths.append(round((end - at) * 1000))
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=lengths, loop=0)
