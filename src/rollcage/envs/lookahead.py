"""The `Lookahead` of a Python game. It moves in the game's own object, through an adapter of its own."""

import contextlib
import math
import operator
import random
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.buffers import SeatBuffers
from rollcage.envs.game import Adapter
from rollcage.envs.generators import Dice, Seeder, generators_of
from rollcage.envs.layers import layers_of
from rollcage.envs.loading.detect import adapt
from rollcage.envs.positions import Outcome, Position
from rollcage.envs.rules import TERMINATED
from rollcage.envs.seats import Seat
from rollcage.envs.snapshots import GameState, games_in
from rollcage.errors import Mismatch
from rollcage.spaces.actions import numpy_choice
from rollcage.spaces.game import Role
from rollcage.spaces.search import Way

# These only check or note real play, and some take longer than the game.
_PASSED_BY = """
    OrderEnforcing OrderEnforcingWrapper PassiveEnvChecker AssertOutOfBoundsWrapper TerminateIllegalWrapper TimeLimit
    RecordEpisodeStatistics Monitor RecordVideo RenderCollection HumanRendering
""".split()  # noqa: SIM905


class NotTurnBased(Mismatch):
    """Several agents decide at once."""


class _Path(NamedTuple):
    """The way to a state, for replay."""

    seed: int | None
    moves: tuple[tuple[Any, int | None], ...]  # each action, and its dice. None keeps the match's own.

    def then(self, action: Any, dice: int | None) -> "_Path":
        return _Path(self.seed, (*self.moves, (action, dice)))


class _State(NamedTuple):
    """A game between two moves."""

    game: Any  # a snapshot or a `_Path`
    playing: bytes  # a flag for each agent
    owed: list[float]  # rewards that the game has yet to hand over


class PythonLookahead:
    """For a game whose agents have one role and one choice."""

    def __init__(self, env: Any, role: Role, agents: int, way: Way) -> None:
        self.before_step: Callable[[], None] | None = None
        self._env = next(layer.env for layer in layers_of(env) if layer.name not in _PASSED_BY or not layer.inner)
        self._layers = games_in(self._env)
        self._buffers = SeatBuffers(role.as_declared(), agents)
        options = np.arange(self._buffers.codec.mask_width)
        self._actions = self._buffers.codec.for_game(options[:, None], numpy_choice)
        self._dice = Dice(self._layers)
        self._snapshots = None if way == "replay" else GameState(self._env, way == "hooks", dice=self._dice)
        self._may_restore_dice = way == "replay" or (way == "hooks" and bool(generators_of(self._layers)))
        self._rng = random.Random(0)
        self._match = _Path(None, ())  # the real one
        self._now: _State | None = None  # that the game is in

    def note_reset(self, seed: int | None) -> None:
        self._match = _Path(seed, ())

    def note_move(self, action: Any) -> None:
        if not self._snapshots:
            self._match = self._match.then(action, None)

    @contextlib.contextmanager
    def trying(self, copy: int, mover: int) -> Iterator[_State]:
        self._now = None
        with _without_windows(self._layers):
            put_back = self._snapshots.set_aside() if self._snapshots else partial(self._replay, self._match)
            try:
                game: Any = self._snapshots.take() if self._snapshots else self._match
                if self._snapshots and "_adapter" not in vars(self):  # choosing one may reset the game
                    self._snapshots.restore(game)
                yield _State(game, bytes([True] * len(self._adapter.seats)), self._adapter.owed(mover))
            finally:
                put_back()

    def begin(self, seed: int) -> Position:
        self._reset(seed)
        position = self._position(_Path(seed, ()))
        self._now = None  # so that the first move is made in a copy, whose dice are ours
        return position

    def step(self, position: Position, option: int, dice: int | None) -> Outcome:
        if self.before_step:
            self.before_step()
        state: _State = position.state
        if state is not self._now:
            self._go_to(position)
        self._now = None
        if dice is None and self._may_restore_dice:  # they may be too rare for anyone to have seen
            dice = self._rng.getrandbits(31)
        action = self._actions[option]
        is_over = self._move(action, dice)
        buffers = self._buffers
        rewards = list(map(operator.sub, buffers.reward.tolist(), state.owed))
        if not math.isfinite(sum(rewards)):
            for _, error in buffers.rules.bad_rewards(buffers.reward):
                raise error
        if is_over:
            return Outcome(rewards, None, is_truncated=not (buffers.ending & TERMINATED).any())
        after = self._position(None if self._snapshots else state.game.then(action, dice))
        return Outcome(list(map(operator.add, rewards, after.state.owed)), after)

    @cached_property
    def _adapter(self) -> Adapter:
        adapter = adapt(self._env)
        seats = [Seat(self._buffers, column, agent) for column, agent in enumerate(adapter.spec.agents)]
        adapter.sit(adapter.spec, seats)
        return adapter

    def _go_to(self, position: Position) -> None:
        state: _State = position.state
        if not self._snapshots:
            self._replay(state.game)
            return
        self._snapshots.restore(state.game)
        buffers = self._buffers
        buffers.playing[:] = np.frombuffer(state.playing, bool)
        buffers.deciding.fill(False)
        buffers.deciding[position.mover] = True
        self._adapter.take_up(position.mover)

    def _reset(self, seed: int | None) -> None:
        self._buffers.leave(slice(None))
        if seed is not None:
            Seeder(is_needed=True).seed(self._adapter.spaces, seed)
        self._adapter.reset(seed)
        self._buffers.playing.fill(True)  # so that an agent is paid before its first turn too

    def _replay(self, path: _Path) -> None:
        self._reset(path.seed)
        for action, dice in path.moves:
            if self._move(action, dice):
                problem = "The game's state can't be restored: one seed and the same moves gave another match."
                raise Mismatch(problem, "Add get_state() and set_state(state).")

    def _move(self, action: Any, dice: int | None) -> bool:
        """True when the match is over."""
        buffers = self._buffers
        adapter = self._adapter
        if dice is not None:
            self._dice.seed(dice, adapter.spaces[1:])  # a built-in opponent may sample the action space
        buffers.clock += 1
        buffers.reward.fill(0)
        if buffers.has_finals:
            buffers.clear_endings()
        buffers.actions = [action] * len(adapter.seats)
        while not (is_over := adapter.step()) and True not in buffers.deciding.tolist():
            pass
        return is_over

    def _position(self, path: _Path | None) -> Position:
        buffers = self._buffers
        deciding = buffers.deciding.tolist()
        if sum(deciding) > 1:
            raise NotTurnBased("Several agents decide at once.", "Use --algo ppo.")
        mover = deciding.index(True)
        mask = buffers.mask[mover].copy()
        if True not in mask.tolist():
            raise buffers.codec.nothing_legal(mask)
        game = self._snapshots.take() if self._snapshots else path
        self._now = _State(game, buffers.playing.tobytes(), self._adapter.owed(mover))
        return Position(self._now, mover, {name: array[mover].copy() for name, array in buffers.obs.items()}, mask)


@contextlib.contextmanager
def _without_windows(layers: list[Any]) -> Iterator[None]:
    """Many games draw in `step`."""
    drawing = [layer for layer in layers if getattr(layer, "__dict__", {}).get("render_mode") == "human"]
    for layer in drawing:
        layer.render_mode = None
    try:
        yield
    finally:
        for layer in drawing:
            layer.render_mode = "human"
