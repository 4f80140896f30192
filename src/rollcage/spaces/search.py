"""What a search must know of a game, and what a policy that searches stores."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

import numpy as np

# How a game's state is restored.
Way = Literal["hooks", "attributes", "replay"]

_HASH_FACTOR = 75
_HASH_MODULUS = 65537
_HASH_STEPS = 256  # to a unit, so that languages may round differently


class Symmetry(NamedTuple):
    """A mirroring or turning of the board that the rules don't notice. Each array says where a value comes from."""

    leaves: dict[str, np.ndarray]  # over the flat values of those that it moves
    options: np.ndarray


class RecordedMove(NamedTuple):
    """A move, and what came of it. A match's first entry has no move, and its last no position."""

    option: int  # -1 for none
    mover: int  # who is next, or -1
    scores: list[float]  # each agent's rewards so far
    mask: float  # a `checksum`
    leaves: dict[str, float]  # likewise, each at its place in the flat observation


@dataclass(frozen=True)
class SearchTraits:
    """As random play showed them."""

    agents: tuple[str, ...]
    way: Way = "attributes"
    has_dice: bool = False
    # What each other agent gains when one gains 1: -1 for two rivals, and 1 for partners.
    coupling: float = 0.0
    # The lowest and the highest return, in a game that is only won, lost or drawn.
    outcomes: tuple[float, float] | None = None
    # To check a port of the rules against.
    matches: tuple[list[RecordedMove], ...] = field(default=(), compare=False)
    # Only training reads these, so they aren't stored.
    symmetries: tuple[Symmetry, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class SearchSpec:
    """How a policy searches."""

    game: SearchTraits
    gamma: float  # for each of an agent's own moves
    simulations: int  # for a move at full strength
    training_simulations: int

    def as_in_training(self) -> Self:
        return replace(self, simulations=self.training_simulations)

    def to_json(self) -> dict[str, Any]:
        data = asdict(replace(self, game=replace(self.game, symmetries=())))
        del data["game"]["symmetries"]
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        game = dict(data["game"])
        game["agents"] = tuple(game["agents"])
        game["outcomes"] = game["outcomes"] and tuple(game["outcomes"])
        game["matches"] = tuple([RecordedMove(*move) for move in match] for match in game["matches"])
        return cls(**{**data, "game": SearchTraits(**game)})


def checksum(values: np.ndarray, start: int = 0) -> float:
    """As exported files work it out. Those of neighbouring arrays add up, given where each begins."""
    weights = [pow(_HASH_FACTOR, place + 1, _HASH_MODULUS) for place in range(start, start + values.size)]
    return float(np.floor(values.astype(np.float32).ravel().astype(np.float64) * _HASH_STEPS + 0.5) @ weights)
