"""A job in progress: its rollouts, as chunks and finished episodes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.errors import InputError
from rollcage.rollouts.bounds import BoundsWatch
from rollcage.rollouts.chunker import Chunker
from rollcage.rollouts.episodes import EpisodeTracker
from rollcage.rollouts.global_state import add_global_state
from rollcage.rollouts.growth import ListOutgrown, SeatsOutgrown
from rollcage.rollouts.matches import MatchTracker
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary, Match
from rollcage.settings.tree import MAX_ITEMS
from rollcage.workers.messages import GameInfo, Job, RolloutRequest
from rollcage.workers.pool import Pool
from rollcage.workers.supervisor import WaitOptions
from rollcage.workers.tape import Tape

_USUAL_WAIT = WaitOptions()


@dataclass
class Rollout:
    """What all the copies played between two requests."""

    tape: Tape
    chunks: list[Chunk]  # by role
    steps: int  # decisions, over all roles
    episodes: list[EpisodeSummary]  # that ended
    matches: list[Match]  # likewise
    oldest_match: int  # the lowest id of those that are under way
    vacant: set[tuple[int, str]] = field(default_factory=set)  # the copy and agent of each seat that stayed empty


class Rollouts:
    """Where training, evaluation and `check` get their experience. `OpenGame.rollouts` starts one."""

    def __init__(
        self,
        pool: Pool,
        job: Job,
        copies: int,
        events: EventLog,
        bounds: BoundsWatch,
        next_match: int,
        drops_items: bool,
    ) -> None:
        self._drops_items = drops_items
        self.job = job
        self.copies = copies
        self._pool = pool
        self._events = events
        self._bounds = bounds
        self._chunker = Chunker(job.spec, copies, next_match)
        self._episodes = EpisodeTracker(job, copies)
        self._matches = MatchTracker(job)

    @property
    def next_match(self) -> int:
        """The first id that no match has had."""
        return self._chunker.next_match

    def copies_of(self, instances: Iterable[int]) -> set[int]:
        return {copy for each in instances for copy in self.job.copies_of(range(each, each + 1))}

    def launch(self, request: RolloutRequest, wait: WaitOptions) -> None:
        """Otherwise the first rollout does."""
        self._pool.launch(request, wait)

    def next(self, request: RolloutRequest, wait: WaitOptions = _USUAL_WAIT) -> Rollout:
        tape = self._pool.collect(request, wait)
        if tape.game_info.overflows:
            self._take_overflows(tape.game_info)
        if tape.game_info.larger_spec and self.job.can_be_outgrown:
            raise SeatsOutgrown(self.job.spec, tape.game_info.larger_spec)
        for warning in (*tape.game_info.warnings, *self._bounds.check(tape)):
            self._events.warn(warning)
        if self.job.keep_state:
            add_global_state(self.job, tape)
        chunks, finished = self._chunker.read(tape)
        steps = sum(int(np.count_nonzero(chunk.valid)) for chunk in chunks)
        episodes = self._episodes.read(chunks)
        matches = self._matches.read(tape, chunks, episodes, finished)
        vacant = self._chunker.vacant(chunks) if self.job.spec.can_grow else set()
        return Rollout(tape, chunks, steps, episodes, matches, self._chunker.oldest_match, vacant)

    def _take_overflows(self, game_info: GameInfo) -> None:
        if self._drops_items:
            for warning in game_info.overflows:
                self._events.warn(warning)
        elif game_info.longest_list > MAX_ITEMS:
            problem = f"An observation has a list of {game_info.longest_list:,} items, and {MAX_ITEMS:,} is the most."
            raise InputError(f"{problem}\n  Shorten it, or set max_items to keep only the first ones.")
        elif self.job.can_be_outgrown:
            raise ListOutgrown(game_info.longest_list)
