"""Orchard: catch falling apples in a basket. It stands in for a game that offers only screenshots and key presses.

    POST /reset?seed=N    begin a round
    POST /step?key=K      press left, none or right for one frame

Both answer with a PNG, and with the headers X-Points (won on this frame) and X-Over. It listens on loopback only.
"""

import argparse
import io
import random
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from PIL import Image, ImageDraw

CELLS, CELL = 8, 16  # the screen is 8×8 cells of 16×16 pixels
APPLES = 5
KEYS = {"left": -1, "none": 0, "right": 1}


class Orchard:
    """An apple pays only when it lands, seven frames after it appears. Every one can be reached."""

    def __init__(self):
        self.random = random.Random()
        self.reset(None)

    def reset(self, seed):
        if seed is not None:
            self.random.seed(seed)
        self.basket, self.apples_left = self.random.randrange(CELLS), APPLES
        self.column, self.row = self.random.randrange(CELLS), 0

    def step(self, move):
        self.basket, self.row = min(max(self.basket + move, 0), CELLS - 1), self.row + 1
        if self.row < CELLS - 1:
            return 0
        caught = self.basket == self.column
        self.column, self.row, self.apples_left = self.random.randrange(CELLS), 0, self.apples_left - 1
        return int(caught)

    def screenshot(self):
        image = Image.new("RGB", (CELLS * CELL, CELLS * CELL), (25, 45, 70))
        draw, file = ImageDraw.Draw(image), io.BytesIO()
        draw.ellipse(square(self.column, self.row), fill=(250, 70, 60))
        draw.rectangle(square(self.basket, CELLS - 1), fill=(235, 200, 110))
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()


def square(column, row):
    return column * CELL, row * CELL, (column + 1) * CELL - 1, (row + 1) * CELL - 1


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps the connection open between frames
    disable_nagle_algorithm = True
    game = Orchard()

    def do_POST(self):
        url, points = urlsplit(self.path), 0
        query = dict(parse_qsl(url.query))
        if url.path == "/reset" and query.get("seed", "0").isdecimal():
            self.game.reset(int(query["seed"]) if "seed" in query else None)
        elif url.path == "/step" and query.get("key") in KEYS:
            points = self.game.step(KEYS[query["key"]])
        else:
            self.send_error(400, "Use /reset?seed=N or /step?key=left|none|right")
            return
        body = self.game.screenshot()
        self.send_response(200)
        self.send_header("Content-Type", "image/png")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("X-Points", str(points))
        self.send_header("X-Over", str(int(self.game.apples_left <= 0)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """A line for every frame would flood the terminal."""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one copy of Orchard, and print its port.")
    parser.add_argument("--port", type=int, default=0, help="default: any free one")
    parser.add_argument("--until-stdin-closes", action="store_true", help="stop when whatever started it has gone")
    options = parser.parse_args()
    server = HTTPServer(("127.0.0.1", options.port), Handler)
    print(server.server_port, flush=True)
    if options.until_stdin_closes:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        sys.stdin.read()
    else:
        server.serve_forever()
