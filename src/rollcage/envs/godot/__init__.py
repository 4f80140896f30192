"""Games built on the Godot RL Agents plugin. This is the whole Python side of its protocol."""

from pathlib import Path

from rollcage.envs.godot.editor import Editor
from rollcage.envs.godot.engine import Engine
from rollcage.envs.godot.game import GodotGame
from rollcage.envs.godot.launch import prepare_command
from rollcage.envs.godot.options import read_options
from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.loading.engines import EngineLaunch
from rollcage.errors import InputError

CODE_SUFFIXES = {".gd", ".cs", ".tscn", ".scn", ".tres", ".res", ".godot", ".pck", ".dll", ".exe"}
CODE_SUFFIXES |= {".x86_64", ".x86_32", ".arm64", ".arm32"}


def max_copies(path: str | None) -> int | None:
    return 1 if path is None else None


def open_engine(launch: EngineLaunch) -> Instance:
    """Launch the game, or wait for the editor, and learn its agents and spaces."""
    if launch.render_mode == "rgb_array":
        raise InputError(
            "Godot sends no frames to make a video from.\n"
            "  Use --render, and let the engine record: --set env_args.extra_args='--write-movie /path/film.avi'."
        )
    args = launch.build_args()
    if launch.action_repeat > 1:  # the plugin repeats by itself, which saves a message for each repeat
        args.setdefault("action_repeat", launch.action_repeat)
    options = read_options(args)
    if launch.path is None:
        return OneCopy(GodotGame(Editor(options), options.call))
    engine = Engine(prepare_command(Path(launch.path)), options, launch.copy, launch.seed)
    return OneCopy(GodotGame(engine, options.call))
