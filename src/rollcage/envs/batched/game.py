"""What every batched API does alike: ending matches and beginning the next, and action repeat."""

import enum
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.access import Access, ObjectAccess
from rollcage.envs.batched.seats import BatchSeats, BatchView, Infos
from rollcage.envs.buffers import Columns
from rollcage.envs.game import method_of
from rollcage.envs.positions import Lookahead
from rollcage.errors import Mismatch, brief
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way
from rollcage.spaces.spec import Arrays

_REWARD = np.dtype(np.float64)
_FLAG = np.dtype(bool)


class Autoreset(enum.Enum):
    """When a copy whose episode has ended begins its next."""

    NEXT_STEP = "NextStep"  # the next step ignores its action, and gives a first observation
    SAME_STEP = "SameStep"  # the step that ended it gives a first observation already
    DISABLED = "Disabled"  # when we reset it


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
    restarts_itself = False
    spaces: Sequence[Any] = ()

    def __init__(self, env: Any, spec: GameSpec, action_repeat: int) -> None:
        self.env = env
        self.spec = spec
        self.access: Access = ObjectAccess(env, spec.copies_as_built)
        self.copies = spec.copies_as_built
        self.warnings: dict[str, str] = {}  # by topic, from before it had seats
        self._repeat = action_repeat
        self._seed = 0
        # Flags by copy.
        self._nobody = np.zeros(self.copies, bool)
        self._finished = self._nobody  # on this tick
        self._awaiting_reset = self._nobody
        self._was_over = self._nobody  # on the batch's last step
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
        self.restarts_itself = self.autoreset is not Autoreset.DISABLED and self._repeat == 1
        for topic, text in self.warnings.items():
            own.buffers.warn(topic, text)

    def reset(self, seed: int) -> None:
        self._seed = seed
        self._awaiting_reset = self._was_over = self._nobody
        self._is_off_record = self._nobody.copy() if self._repeat > 1 else None
        self._is_draining = False
        self.seats.leave()
        view = self.reset_all(seed)
        self.seats.see(_live(self.seats.everyone, view), self.reader.read_batch(view.obs, self.copies), view)

    def step(self) -> int:
        actions = self.seats.actions()
        self._finished = self._take(self.advance(actions), is_last=self._repeat == 1)
        for left in range(self._repeat - 2, -1, -1):
            self._prepare_repeat()
            self._finished = self._finished | self._take(self.advance(actions), is_last=not left)
        if self._is_off_record is not None and not self.can_reset_some:
            self._reset_if_all_idle()
        elif not self.restarts_itself:
            self._awaiting_reset = self._finished > self.seats.is_in_match
        return 0 if self._finished is self._nobody else int(np.count_nonzero(self._finished))

    def finished(self) -> np.ndarray:
        return self._finished.nonzero()[0]

    def cut(self, copies: np.ndarray) -> np.ndarray:
        is_cut = self._nobody.copy()
        is_cut[copies] = self.seats.is_in_match[copies]
        self.seats.time_out(is_cut)
        if self.can_reset_some:
            self._awaiting_reset = self._awaiting_reset | is_cut
        else:
            self._is_off_record = is_cut.copy() if self._is_off_record is None else self._is_off_record | is_cut
            self._is_draining = True  # its game may never end by itself
        return is_cut.nonzero()[0]

    def restart(self, seed: int | None) -> None:
        if self._is_draining:
            self._reset_if_all_idle()
        flags = self._awaiting_reset
        self._awaiting_reset = self._nobody
        if flags is self._nobody or not flags.any():
            return
        self._was_over = self._was_over & ~flags
        if self._is_off_record is not None:
            self._is_off_record &= ~flags
        self.seats.buffers.keep_finals()
        view = self.reset_some(flags.copy())
        self.seats.see_some(_live(flags, view), self.reader.read_batch(view.obs, self.copies), view)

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
        self.seats.buffers.keep_finals()
        if self.autoreset is Autoreset.DISABLED and self._was_over.any():  # they can't step otherwise
            self.reset_some(self._was_over.copy())

    def _reset_if_all_idle(self) -> None:
        assert self._is_off_record is not None
        if self._is_off_record.any() and not self.seats.is_in_match.any():
            self.reset(int(np.random.default_rng(self._seed).integers(2**31)))

    def _take(self, outcome: BatchStep, is_last: bool) -> np.ndarray:
        """Flags the copies whose matches ended. `is_last` is false while the action is yet to be repeated."""
        view, rewards, terminated, truncated = outcome
        seats = self.seats
        obs = self.reader.read_batch(view.obs, self.copies)
        seats.pay(self._per_copy(rewards, "rewards", _REWARD, self.copies * len(self.spec.agents)))
        terminated = self._per_copy(terminated, "terminated flags", _FLAG, self.copies)
        truncated = self._per_copy(truncated, "truncated flags", _FLAG, self.copies)
        if view.is_live is not None:  # it may leave with no flag
            terminated = terminated | ~(view.is_live | truncated)
        is_over = terminated | truncated
        ended = self._nobody
        shown = seats.everyone
        if np.count_nonzero(is_over):
            ended = is_over & seats.is_in_match
            if self.autoreset is not Autoreset.SAME_STEP:
                seats.end(ended, terminated, view.infos, is_shown=True)
                shown = ~is_over
            elif len(copies := ended.nonzero()[0]):
                final, infos = self.last_seen(copies)
                seats.end(ended, terminated, infos, is_shown=False)
                seats.set_finals(copies, final)
        if self._is_off_record is not None:
            has_begun = self._was_over if self.autoreset is Autoreset.NEXT_STEP else is_over
            self._is_off_record[has_begun] = self._is_draining or not is_last
            shown = shown & ~self._is_off_record
        self._was_over = is_over
        seats.see(_live(shown, view), obs, view)
        return ended

    def _per_copy(self, values: Any, what: str, dtype: np.dtype, count: int) -> np.ndarray:
        try:
            values = values.detach().cpu() if hasattr(values, "detach") else values
            return np.asarray(values, dtype).reshape(count)
        except (TypeError, ValueError):
            problem = f"The {what} are {brief(values)}, but the batch holds {self.copies} copies."
            raise Mismatch(problem, "Return an array with one number for each.") from None


def _live(copies: np.ndarray, view: BatchView) -> np.ndarray:
    return copies if view.is_live is None else copies & view.is_live
