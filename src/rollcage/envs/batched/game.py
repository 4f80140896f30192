"""What every batched API does alike: ending matches and beginning the next, and action repeat."""

import enum
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.access import Access, ObjectAccess
from rollcage.envs.batched.seats import NO_COPIES, BatchSeats, Infos
from rollcage.envs.buffers import Columns
from rollcage.envs.game import method_of
from rollcage.envs.positions import Lookahead
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.errors import Mismatch, brief
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way
from rollcage.spaces.spec import Arrays


class Autoreset(enum.Enum):
    """When a copy whose episode has ended begins its next."""

    NEXT_STEP = "NextStep"  # the next step ignores its action, and gives a first observation
    SAME_STEP = "SameStep"  # the step that ended it gives a first observation already
    DISABLED = "Disabled"  # when we reset it


class BatchView(NamedTuple):
    """What a batch shows, with a row for every copy."""

    obs: Any
    infos: Infos = None
    mask: Any = None
    movers: np.ndarray | None = None  # in a game of turns, the agent that `obs` is for
    is_live: np.ndarray | None = None  # where a row may stand empty


class BatchStep(NamedTuple):
    """Of one step of a batch."""

    view: BatchView
    rewards: Any
    terminated: Any
    truncated: Any


class BatchedGame:
    """The `Instance` of a batched game. A subclass makes one API's calls.

    Every copy steps whenever the batch does. So a copy goes off the record when its match is cut, or when it gets the
    rest of a repeated action after its match has ended. It is then reset, if the batch can do that to one copy. If
    not, it sits out until the game begins a new episode in time for a decision, or until all can be reset together.
    """

    autoreset: Autoreset
    can_reset_some = False
    takes_seeds = False
    spaces: Sequence[Any] = ()

    def __init__(self, env: Any, spec: GameSpec, action_repeat: int) -> None:
        self.env = env
        self.spec = spec
        self.access: Access = ObjectAccess(env, spec.copies_as_built)
        self.copies = spec.copies_as_built
        self.warnings: dict[str, str] = {}  # by topic, from before it had seats
        self._repeat = action_repeat
        self._finished = NO_COPIES  # on this tick
        self._awaiting_reset: list[int] = []
        self._seed = 0
        self._was_over = np.zeros(self.copies, bool)  # on the batch's last step
        self._is_off_record: np.ndarray | None = None  # None for as long as no copy has been
        self._is_draining = False  # no match begins until the whole batch is reset

    def reset_all(self, seed: int) -> BatchView:
        raise NotImplementedError

    def reset_some(self, flags: np.ndarray) -> BatchView:
        """Only called if it `can_reset_some`. The other rows of the view aren't read."""
        raise NotImplementedError

    def advance(self, actions: Any) -> BatchStep:
        raise NotImplementedError

    def last_seen(self, copies: np.ndarray) -> tuple[Arrays | None, Infos]:
        """With SAME_STEP: the final observations of these copies, unless they are lost, and the final infos."""
        return None, None

    @property
    def dialect(self) -> str:
        return self.spec.api

    @property
    def environment(self) -> object:
        return self.env

    def allow_resizing(self) -> None:
        """Its factory takes the number of copies."""
        assert self.spec.batch
        self.spec = replace(self.spec, batch=replace(self.spec.batch, is_resizable=True))

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec | None:
        return None

    def lookahead(self, spec: GameSpec, way: Way) -> Lookahead | None:
        return None

    def sit(self, spec: GameSpec, columns: Sequence[Columns]) -> None:
        [own] = columns
        self.seats = BatchSeats(own, len(spec.agents), self._repeat > 1)
        self.reader = own.buffers.reader
        for topic, text in self.warnings.items():
            own.buffers.warn(topic, text)

    def reset(self, seed: int) -> None:
        self._seed = seed
        self._awaiting_reset = []
        self._was_over = np.zeros(self.copies, bool)
        self._is_off_record = np.zeros(self.copies, bool) if self._repeat > 1 else None
        self._is_draining = False
        self._show(self.seats.everyone, self.reset_all(seed))

    def step(self) -> bool:
        actions = self.seats.actions()
        self._finished = NO_COPIES
        for left in range(self._repeat - 1, -1, -1):
            self._take(self.advance(actions), is_last=not left)
            if left:
                self._prepare_repeat()
        if self._is_off_record is not None and not self.can_reset_some:
            self._reset_if_all_idle()
        elif self._repeat > 1:
            self._awaiting_reset = self._finished[~self.seats.is_in_match[self._finished]].tolist()
        return len(self._finished) > 0

    def finished(self) -> np.ndarray:
        return self._finished

    def cut(self, copies: np.ndarray) -> np.ndarray:
        copies = copies[self.seats.is_in_match[copies]]
        self.seats.time_out(copies)
        self._note_finished(copies)
        if self.can_reset_some:
            self._awaiting_reset += copies.tolist()
            return copies
        if self._is_off_record is None:
            self._is_off_record = np.zeros(self.copies, bool)
        self._is_off_record[copies] = True
        self._is_draining = True  # its game may never end by itself
        return copies

    def restart(self, seed: int | None) -> None:
        if self._is_draining:
            self._reset_if_all_idle()
        if not self._awaiting_reset:
            return
        flags = np.zeros(self.copies, bool)
        flags[self._awaiting_reset] = True
        self._awaiting_reset = []
        self._was_over = self._was_over & ~flags
        if self._is_off_record is not None:
            self._is_off_record &= ~flags
        self._show(flags, self.reset_some(flags.copy()))

    def state(self) -> Any:
        raise NotImplementedError("A batch declares no state.")

    def render(self) -> Any:
        return None

    def close(self) -> None:
        if close := method_of(self.env, "close"):
            close()

    def _prepare_repeat(self) -> None:
        if self.seats.buffers.masked:
            problem = "A batch with action masks can't repeat actions: one may have become illegal."
            raise Mismatch(problem, "Leave out action_repeat, or repeat inside the game.")
        if self.autoreset is Autoreset.DISABLED and self._was_over.any():  # they can't step otherwise
            self.reset_some(self._was_over.copy())

    def _reset_if_all_idle(self) -> None:
        assert self._is_off_record is not None
        if self._is_off_record.any() and not self.seats.is_in_match.any():
            self.reset(int(np.random.default_rng(self._seed).integers(2**31)))

    def _take(self, outcome: BatchStep, is_last: bool) -> None:
        """`is_last` is false while the action is yet to be repeated."""
        view = outcome.view
        obs = self.reader.read_batch(view.obs, self.copies)
        self.seats.pay(self._per_copy(outcome.rewards, "rewards", np.float64, self.copies, len(self.spec.agents)))
        terminated = self._per_copy(outcome.terminated, "terminated flags", bool, self.copies)
        truncated = self._per_copy(outcome.truncated, "truncated flags", bool, self.copies)
        if view.is_live is not None:  # it may leave with no flag
            terminated = terminated | ~(view.is_live | truncated)
        is_over = terminated | truncated
        is_same_step = self.autoreset is Autoreset.SAME_STEP
        is_any_over = np.count_nonzero(is_over)
        if is_any_over and len(ended := (is_over & self.seats.is_in_match).nonzero()[0]):
            if is_same_step:
                final, infos = self.last_seen(ended)
            else:
                final = {name: array.take(ended, axis=0) for name, array in obs.items()}
                infos = view.infos
            self.seats.end(ended, np.where(terminated[ended], TERMINATED, TRUNCATED), final, infos)
            self._note_finished(ended)
            if self.autoreset is Autoreset.DISABLED:
                self._awaiting_reset += ended.tolist()
        shown = ~is_over if is_any_over and not is_same_step else self.seats.everyone
        if self._is_off_record is not None:
            has_begun = self._was_over if self.autoreset is Autoreset.NEXT_STEP else is_over
            self._is_off_record[has_begun] = self._is_draining or not is_last
            shown = shown & ~self._is_off_record
        self._was_over = is_over
        self._show(shown, view, obs)

    def _note_finished(self, copies: np.ndarray) -> None:
        self._finished = np.union1d(self._finished, copies) if len(self._finished) else copies

    def _show(self, flags: np.ndarray, view: BatchView, obs: Arrays | None = None) -> None:
        if view.is_live is not None:
            flags = flags & view.is_live
        obs = obs or self.reader.read_batch(view.obs, self.copies)
        self.seats.see(flags, obs, view.mask, view.infos, view.movers)

    def _per_copy(self, values: Any, what: str, dtype: type, *shape: int) -> np.ndarray:
        try:
            values = values.detach().cpu() if hasattr(values, "detach") else values
            return np.asarray(values, dtype).reshape(shape)
        except (TypeError, ValueError):
            problem = f"The {what} are {brief(values)}, but the batch holds {self.copies} copies."
            raise Mismatch(problem, "Return an array with one number for each.") from None
