"""Play a game at random within a budget, and play it again from the same seed."""

import math
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from rollcage.policies.scripted import RandomActor
from rollcage.probing.trace import Trace
from rollcage.rollouts.game import OpenGame
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Arrays
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating
from rollcage.workers.supervisor import WaitOptions


@dataclass(frozen=True)
class PlayBudget:
    """Play ends when either is spent. Launching the game counts towards neither."""

    ticks: float = math.inf  # in whole rollouts, rounded down
    seconds: float = math.inf


def random_job(spec: GameSpec, ticks: int) -> tuple[Job, RolloutRequest]:
    """With every seat at random, in rollouts of this many ticks."""
    players = tuple(Player("random", index, RandomActor(role)) for index, role in enumerate(spec.roles))
    seating = Seating(odds=1.0, players=tuple((role,) for role in spec.role_of))
    return Job(spec, players, ticks, inputs=(None,) * len(players)), RolloutRequest((seating,))


def with_random_players(job: Job, players: Collection[int], redrawn: slice | None = None) -> Job:
    """`redrawn` columns of their actions differ from those that the job's seed would give."""
    changed = list(job.players)
    for index in players:
        name = changed[index].name
        role = changed[index].role
        spaces = job.spec.roles[role]
        changed[index] = Player(name, role, _RedrawingActor(spaces, redrawn) if redrawn else RandomActor(spaces))
    return replace(job, players=tuple(changed))


class RandomPlay:
    """A job in progress, which ends when the game begins another."""

    def __init__(
        self,
        start: Callable[[Job], Rollouts],
        job: Job,
        request: RolloutRequest,
        wait: WaitOptions,
        random: Collection[int] | None = None,
    ) -> None:
        """`start` begins a job, from the same seed each time. `random` has the ids of the random players, or all."""
        self.job = job
        self.wait = wait
        self.random = list(range(len(job.players)) if random is None else random)
        self.steps = 0
        self.ticks = 0
        self._start = start
        self._request = request
        self._rollouts = start(job)
        self.copies = self._rollouts.copies
        self.trace = Trace(self.copies)

    @classmethod
    def probing(
        cls, game: OpenGame, ticks: int, strict: bool, instances: int = 1, workers: int = 1, **job_options: Any
    ) -> "RandomPlay":
        """In instances like the one that is built. Only the first is traced."""
        job, request = random_job(game.spec, ticks)
        start = partial(game.probe_rollouts, instances=instances, workers=workers)
        play = cls(start, replace(job, **job_options), request, WaitOptions(strict))
        play.trace = Trace(game.spec.copies_as_built)
        return play

    def within(self, budget: PlayBudget) -> Iterator[Rollout]:
        """The next rollouts. A caller that has seen enough stops early. One that a fault left empty costs nothing."""
        ticks_left = budget.ticks
        deadline = math.inf
        while ticks_left >= self.job.ticks and time.monotonic() < deadline:
            rollout = self._rollouts.next(self._request, self.wait)
            ticks = int(rollout.tape.ticks_played.max())
            self.steps += rollout.steps
            self.ticks += ticks
            self.trace.add(rollout.tape)
            if ticks:
                ticks_left -= self.job.ticks
                deadline = min(deadline, time.monotonic() + budget.seconds - rollout.tape.timing.game)
            yield rollout

    def replay(self, ticks: int, redrawn: slice | None = None) -> int | None:
        """Play the same seed again, with other actions in the `redrawn` columns. That ends this job.

        Returns the first tick that differs or fails, or None.
        """
        job = with_random_players(self.job, self.random, redrawn)
        again = RandomPlay(self._start, job, self._request, self.wait, self.random)
        for _ in again.within(PlayBudget(ticks)):
            if (tick := self.trace.first_difference(again.trace)) is not None:
                return tick
            if again.trace.is_cut:
                return len(again.trace.checksums)
        return None


class _RedrawingActor(RandomActor):
    """Takes the actions of a `RandomActor` with the same noise, except in some columns, which it draws again."""

    def __init__(self, role: Role, columns: slice) -> None:
        super().__init__(role)
        self._columns = columns
        self._rng = np.random.default_rng(0)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        actions, extras, state = super().step(obs, mask, state, noise)
        others, _, _ = super().step(obs, mask, state, self.distribution.draw_noise(self._rng, len(actions)))
        actions[:, self._columns] = others[:, self._columns]
        return actions, extras, state
