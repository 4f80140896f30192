"""The cells that have been reached in each level, and which to go back to (Ecoffet et al., 2021)."""

import random
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from rollcage.envs.routes import Route
from rollcage.playtesting.cells import Place
from rollcage.playtesting.trips import Visit

_RIVALS = 6  # of which the least known is chosen
_NEWEST = 256
_GUIDED_SHARE = 0.2
_DETOURS = 0.2  # the share of later ways to a cell that become its detour
_LONGEST_DETOUR = 2.5  # times the shortest way, and these steps
_DETOUR_STEPS = 10
_MOST_GUIDED = 256
_NEARLY_ALL = 0.95
_CELLS_IN_A_SITUATION = 8
_SHARES = {"richest": 0.05, "newest": 0.15, "situation": 0.4, "landmark": 0.2, "any": 0.2}

T = TypeVar("T")


class Path(NamedTuple):
    """A route as a chain of trips, so that routes share their beginnings."""

    seed: int
    steps: int = 0
    earned: float = 0.0
    earlier: "Path | None" = None
    actions: bytes = b""  # since that one

    def then(self, actions: np.ndarray, earned: float = 0.0) -> "Path":
        if not len(actions):
            return self
        return Path(self.seed, self.steps + len(actions), self.earned + earned, self, actions.tobytes())

    def route(self, width: int) -> Route:
        links = [self]
        while earlier := links[-1].earlier:
            links.append(earlier)
        actions = np.frombuffer(b"".join([each.actions for each in reversed(links)]), np.float32)
        return Route(self.seed, actions.reshape(-1, width))


@dataclass(slots=True, eq=False)
class Cell:
    """With the shortest way to it."""

    key: int
    path: Path
    place: Place | None
    visits: int = 0  # by trips, of which one that began here counts several times
    escapes: bool = False  # play has gone on from it to a win or an ending
    detour: Path | None = None  # a longer way, which may have changed something that the cell doesn't show


@dataclass(slots=True, eq=False)
class _Situation:
    """Some of the cells that share a place and their slow features."""

    cells: list[Cell] = field(default_factory=list)
    visits: int = 0


@dataclass(eq=False)
class Level:
    """All that is known of one."""

    name: str | None
    steps: int = 0
    reached: int = 0  # cells, including those that have been forgotten
    first_win: int | None = None  # its `steps` then
    last_place: int = 0  # likewise, at the last new one
    last_landmark: int = 0  # likewise, at the last new place, or new value of a feature
    win: Route | None = None  # the shortest
    entry: Path | None = None  # the shortest way into it
    richest: Path | None = None
    has_failed: bool = False
    cells: dict[int, Cell] = field(default_factory=dict)
    visits: Counter[Place] = field(default_factory=Counter)
    deaths: Counter[Place] = field(default_factory=Counter)
    random_matches: Counter[bool] = field(default_factory=Counter)  # by whether they were won
    agent_matches: Counter[bool] = field(default_factory=Counter)
    _listed: list[Cell] = field(default_factory=list)
    _landmarks: list[Cell] = field(default_factory=list)
    _landmark_steps: list[int] = field(default_factory=list)
    _newest: deque[Cell] = field(default_factory=lambda: deque(maxlen=_NEWEST))
    _guided: list[Path] = field(default_factory=list)
    _situations: list[_Situation] = field(default_factory=list)
    _situation_of: dict[int, _Situation] = field(default_factory=dict)

    @property
    def settled_at(self) -> int:
        """Its `steps` when it had shown every place, and nearly every value. Rare values never stop trickling in."""
        steps = self._landmark_steps
        return max(self.last_place, steps[int(_NEARLY_ALL * len(steps))] if steps else 0)

    def visit(self, visit: Visit, start: Path, actions: np.ndarray, room: int, rng: random.Random) -> Cell:
        """`room` is the most cells that it may keep."""
        cell = self.cells.get(visit.key)
        steps = start.steps + visit.tick
        is_richest = self.richest is None or start.earned + visit.earned > self.richest.earned
        if cell is None or is_richest or steps < cell.path.steps:
            path = start.then(actions[: visit.tick], visit.earned)
            cell = cell or self._add(Cell(visit.key, path, visit.place), visit, room, rng)
            cell.path = min(cell.path, path, key=lambda each: each.steps)
            self.entry = min(self.entry or path, path, key=lambda each: each.steps)
            self.richest = path if is_richest else self.richest
        elif steps < _LONGEST_DETOUR * (cell.path.steps + _DETOUR_STEPS) and rng.random() < _DETOURS:
            cell.detour = start.then(actions[: visit.tick], visit.earned)
        cell.visits += 1
        if situation := self._situation_of.get(visit.situation):
            situation.visits += 1
        if visit.place:
            self.note_place(visit.place, room)
        return cell

    def note_place(self, place: Place, room: int, is_death: bool = False) -> None:
        """For the map."""
        if place in self.visits or len(self.visits) < room:
            self.visits[place] += 1
            if is_death:
                self.deaths[place] += 1

    def note_guided(self, path: Path, rng: random.Random) -> None:
        """Where skilled play got to. It may hold progress that no cell shows."""
        _keep_among(self._guided, path, _MOST_GUIDED, rng)

    def choose(self, rng: random.Random) -> Path:
        """Each way of being rare gets its share, so that a flood of cells of one kind hides no other."""
        assert self.richest
        if self._guided and rng.random() < _GUIDED_SHARE:
            return rng.choice(self._guided)
        [way] = rng.choices(list(_SHARES), list(_SHARES.values()))
        if way == "richest":
            return self.richest
        if way == "newest" and self._newest:
            cell = self._newest.pop()
        elif way == "situation":
            situation = min(rng.choices(self._situations, k=2 * _RIVALS), key=lambda each: each.visits)
            situation.visits += 2
            cell = _least_known(situation.cells, rng)
        else:
            cell = _least_known(self._landmarks if way == "landmark" and self._landmarks else self._listed, rng)
        cell.visits += 2
        return cell.detour if cell.detour and rng.random() < 0.5 else cell.path

    def _add(self, cell: Cell, visit: Visit, room: int, rng: random.Random) -> Cell:
        while len(self._listed) >= room:
            self._forget_one(rng)
        self.reached += 1
        self.cells[cell.key] = cell
        self._listed.append(cell)
        self._newest.append(cell)
        if visit.situation not in self._situation_of and len(self._situations) < room // _CELLS_IN_A_SITUATION:
            self._situations.append(self._situation_of.setdefault(visit.situation, _Situation()))
        if situation := self._situation_of.get(visit.situation):
            _keep_among(situation.cells, cell, _CELLS_IN_A_SITUATION, rng)
        is_new_place = cell.place and cell.place not in self.visits
        if is_new_place:
            self.last_place = self.steps
        if visit.is_landmark:
            self._landmark_steps.append(self.steps)
        if visit.is_landmark or is_new_place:
            _keep_among(self._landmarks, cell, room // 4, rng)
            self.last_landmark = self.steps
        return cell

    def _forget_one(self, rng: random.Random) -> None:
        index = max(rng.choices(range(len(self._listed)), k=2), key=lambda each: self._listed[each].visits)
        del self.cells[self._listed[index].key]
        self._listed[index] = self._listed[-1]
        self._listed.pop()


def _least_known(cells: list[Cell], rng: random.Random) -> Cell:
    return min(rng.choices(cells, k=_RIVALS), key=lambda each: each.visits)


def _keep_among(kept: list[T], new: T, most: int, rng: random.Random) -> None:
    if len(kept) < most:
        kept.append(new)
    else:
        kept[rng.randrange(len(kept))] = new
