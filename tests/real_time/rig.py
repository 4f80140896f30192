"""Files for the two test games, whose digits a script labels."""

import contextlib
import shutil
import sys
from pathlib import Path

import numpy as np
from real_time import window_game

from rollcage.envs.loading.arguments import EnvContext
from rollcage.envs.loading.names import split_game_file
from rollcage.envs.unmodified.file import Reading
from rollcage.envs.unmodified.opening import GameFactory
from rollcage.envs.unmodified.readers import sample_of
from rollcage.settings.yaml_io import to_yaml

HERE = Path(__file__).parent
SMALL = {"net": {"features": 16}, "quiet": True}


def score_reading(**more):
    reading = {"digits": list(window_game.SCORE_BOX), "colour": "yellow"}
    samples = {}
    for text in ("01234", "56789"):
        surface = window_game.pygame.Surface(window_game.SCORE_BOX[2:])
        window_game.draw_score(surface, text)
        samples[text] = sample_of(np.swapaxes(window_game.pygame.surfarray.array3d(surface), 0, 1), Reading(**reading))
    return reading | {"samples": samples} | more


def game_command(folder, *arguments):
    return [sys.executable, str(HERE / "window_game.py"), "--log", str(folder / "keys.log"), *arguments]


def screen_file(folder, bug="", **changes):
    data = {
        "command": game_command(folder, "--bug", bug),
        "real_time": 20,
        "picture": {"size": [48, 36]},
        "keys": ["left", "right"],
        "readings": {
            "score": score_reading(rises=True),
            "over": {"patch": list(window_game.OVER_BOX), "colour": "blue"},
        },
        "reward": "gain(score)",
        "ending": "over",
        "start": [{"press": "enter", "until": "not over"}],
        "restart": [{"press": "enter"}],
    }
    return _written("screen", folder, data | changes)


def browser_file(folder, **changes):
    (folder / "site").mkdir(exist_ok=True)
    shutil.copy(HERE / "page_game.html", folder / "site" / "index.html")
    data = {
        "page": "site",
        "picture": {"size": [48, 36]},
        "keys": ["left", "right"],
        "readings": {"score": {"js": "game.score"}, "over": {"js": "game.isOver"}},
        "reward": "gain(score)",
        "ending": "over",
        "start": [{"until": "not over"}],
        "restart": [{"press": "enter"}],
    }
    return _written("browser", folder, data | changes)


def opened(name, **args):
    return contextlib.closing(GameFactory(split_game_file(name), args, None, False)(EnvContext(args, 0, None)))


def logged(folder):
    path = folder / "keys.log"
    return path.read_text().splitlines() if path.exists() else []


def _written(kind, folder, data):
    path = folder / "game.yaml"
    path.write_text(to_yaml({key: value for key, value in data.items() if value is not None}), "utf-8")
    return f"{kind}:{path}"
