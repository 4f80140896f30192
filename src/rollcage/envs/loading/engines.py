"""Games that run in a program of their own. They are named `ENGINE:PATH`, or `ENGINE` alone for its editor."""

import importlib
from typing import Any, NamedTuple, Protocol

from rollcage.envs.instance import Instance
from rollcage.spaces.game import GameSpec

# Each is an `EngineModule`, and is imported on first use.
ENGINES = {"godot": "rollcage.envs.godot", "unity": "rollcage.envs.unity"}


class EngineLaunch(NamedTuple):
    """What one instance of an engine's game is started with."""

    path: str | None  # None for the editor, which launches when a person presses Play
    args: dict[str, Any]  # `env_args`, with their placeholders filled in
    copy: int = 0
    seed: int = 0
    render_mode: str | None = None
    action_repeat: int = 1  # the engine's package sees to it
    free_port: int | None = None  # what `{port}` became, if the arguments use it
    known: GameSpec | None = None  # what its run has seen of it, for a game whose agents appear over time

    def build_args(self) -> dict[str, Any]:
        """The arguments, with what the other fields mean for `BuildOptions`."""
        args = dict(self.args)
        if self.render_mode:
            args["show_window"] = True
        if self.free_port and args.get("port") == self.free_port:
            args["port"] -= self.copy
        return args


class EngineModule(Protocol):
    """What an engine's package has."""

    # Of its scripts, scenes and programs, which tell one version of a game from another. Not of pictures or sounds.
    CODE_SUFFIXES: set[str]

    def open_engine(self, launch: EngineLaunch) -> Instance:
        """Start the game, and learn its agents and spaces."""

    def max_copies(self, path: str | None) -> int | None:
        """How many instances can run at once, if there is a limit."""


class EngineGame(NamedTuple):
    """A game's name, split into its engine and its path."""

    engine: str
    path: str | None

    @property
    def module(self) -> EngineModule:
        return importlib.import_module(ENGINES[self.engine])


def engine_game(name: str | None) -> EngineGame | None:
    """None for a game written in Python."""
    engine, colon, path = (name or "").partition(":")
    return EngineGame(engine, path if colon else None) if engine in ENGINES else None
