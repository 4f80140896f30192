"""Games built on Unity's ML-Agents package. This is the whole Python side of its protocol."""

import os
import sys
from pathlib import Path

from rollcage.envs.instance import Instance
from rollcage.envs.loading.engines import EngineLaunch
from rollcage.envs.unity.game import UnityGame
from rollcage.envs.unity.options import read_options
from rollcage.envs.unity.peers import Build, Editor, find_program
from rollcage.errors import InputError

# Scenes have no suffix.
CODE_SUFFIXES = {"", ".dll", ".so", ".dylib", ".exe", ".x86_64", ".unity3d"}


def max_copies(path: str | None) -> int | None:
    return 1 if path is None else None


def open_engine(launch: EngineLaunch) -> Instance:
    """Launch the game, or wait for the editor, and learn its first agents and spaces."""
    if launch.render_mode == "rgb_array":
        raise InputError("Unity sends no frames to make a video from.\n  Use --render, and record its window.")
    if launch.action_repeat > 1:
        remedy = "Leave it out, and set the Decision Period of the agent's Decision Requester."
        raise InputError(f"A Unity game repeats actions itself, so action_repeat can't.\n  {remedy}")
    options = read_options(launch.build_args())
    options = options.for_watching() if launch.render_mode else options.for_training()
    if launch.path is None:
        return UnityGame(Editor(options), options, launch, has_graphics=True)
    program = find_program(Path(launch.path))

    def launched(has_graphics: bool) -> UnityGame:
        return UnityGame(Build(program, options, launch.copy, has_graphics), options, launch, has_graphics)

    game = launched(has_graphics=options.show_window or options.no_graphics is False)
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if options.no_graphics is None and not options.show_window and has_display and any(game.blank_pictures().values()):
        game.close()
        return launched(has_graphics=True)
    return game
