"""Games that run in a program of their own. They are named `ENGINE:PATH`, or `ENGINE` alone for its editor."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rollcage.envs.game import Game


@dataclass(frozen=True)
class EngineTraits:
    """What the rest of Rollcage must know of an engine before it is launched."""

    # Has `open_engine(path, args, copy, seed, render_mode) -> Game`. It is imported on first use.
    module: str
    # It takes `action_repeat` among its arguments, which saves a message for each repeat.
    repeats_actions: bool = False
    # Its `port` argument is that of copy 0, and each later copy takes the next.
    adds_copy_to_port: bool = False


ENGINES = {"godot": EngineTraits("rollcage.envs.godot", repeats_actions=True, adds_copy_to_port=True)}


@dataclass(frozen=True)
class EngineGame:
    """A game's name, split into its engine and its path."""

    engine: str
    path: str | None  # None for the editor, which holds one copy and launches when a person presses Play

    @property
    def traits(self) -> EngineTraits:
        return ENGINES[self.engine]

    def open(self, args: Mapping[str, Any], copy: int, seed: int, render_mode: str | None) -> Game:
        return importlib.import_module(self.traits.module).open_engine(self.path, args, copy, seed, render_mode)


def engine_game(name: str | None) -> EngineGame | None:
    """None for a game written in Python."""
    engine, colon, path = (name or "").partition(":")
    if engine not in ENGINES:
        return None
    return EngineGame(engine, path if colon else None)
