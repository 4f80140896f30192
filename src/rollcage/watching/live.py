"""One copy of a game, opened as evaluation opens it, and collected a tick at a time so that people can follow."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from rollcage.envs.faults import Fault
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.routes import Route
from rollcage.errors import RollcageError, RunError
from rollcage.evaluation.evaluator import Evaluator, GameToOpen, open_evaluator
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import EVALUATION
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.events import EventLog
from rollcage.signals import StopRequest
from rollcage.spaces.spec import Arrays
from rollcage.watching.frames import AgentScore, Frame, FrameReader
from rollcage.watching.views import picture_of
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import WaitOptions

USUAL_RATE = 30.0  # ticks a second


class _PageEvents(EventLog):
    """Keeps the last fault for the page. While `is_trying`, a fault is raised instead of survived."""

    is_trying = False
    last_fault = ""
    was_stopped = False

    def stopped(self, reason: str) -> None:
        self.was_stopped = True
        super().stopped(reason)

    def fault(self, fault: Fault, game: str, route: Route | None = None) -> None:
        if self.is_trying:
            raise RunError(fault.problem)
        self.last_fault = fault.problem
        super().fault(fault, game, route)


class LiveGame:
    """Each match is a job of its own, so that players can change, and a match can be given up, at any time."""

    now: Frame  # what the seats see next or, once the match is over, its end

    def __init__(self, evaluator: Evaluator, events: _PageEvents, note: str) -> None:
        self.evaluator = evaluator
        self.spec = evaluator.game.spec
        self.note = note  # why there is no picture, if that is known
        self._events = events
        self._next_match = 0

    @property
    def last_fault(self) -> str:
        return self._events.last_fault

    @property
    def was_stopped(self) -> bool:
        """By its panic key."""
        return self._events.was_stopped

    @property
    def scores(self) -> dict[int, AgentScore]:
        """In mid-match. Unlike those of `now`, they keep the total of an episode that the last tick ended."""
        return self._reader.scores

    def ask(self, method: str) -> Any:
        """What one of the game's optional methods returns, or None."""
        game = self.evaluator.game
        if engine_game(game.source.name) or not game.calls.has(method):
            return None
        try:
            return game.calls.call_one(method)
        except RunError:  # ale-py refuses for continuous actions
            return None

    def begin(self, job: Job, request: RolloutRequest, always: Collection[int] = ()) -> None:
        """Start a match. `always` are agents that its frames must have."""
        game = self.evaluator.game
        render: Any = {"rgb_array": "frames", "human": "window", None: None}[game.source.render_mode]
        job = replace(job, ticks=1, render=render, longest_match=None, plays_on=False)
        seed = EVALUATION, game.settings.seed, self._next_match
        self._rollouts = game.rollouts(job, 1, min(1, game.capacity.workers), seed, self._next_match)
        self._request = replace(request, quota={0: 1})  # so that it isn't reset behind the last picture
        self._reader = FrameReader(self.spec, [player.name for player in job.players], always)
        while True:
            faults = game.faults
            tape = self._rollouts.next(replace(self._request, only_look=True), WaitOptions(strict=True)).tape
            self.now = self._reader.before(tape.fields, 0)
            if self.now.agents or game.faults == faults:
                break
        self.now.picture = picture_of(tape.frames[-1] if tape.frames else None)
        self._next_match = self._rollouts.next_match + 1

    def load(self, weights: dict[int, Arrays]) -> None:
        """By player, for the next tick on."""
        self._request = replace(self._request, weights=weights)

    def step(self) -> tuple[Frame, Rollout] | None:
        """The frame that was played. None after a fault, which has ended the match."""
        rollout = self._rollouts.next(self._request)
        self._next_match = max(self._next_match, self._rollouts.next_match)
        tape = rollout.tape
        if not tape.ticks_played[0]:
            return None
        played, last = self._reader.played(tape.fields, 0)
        played.picture = self.now.picture
        self.now = last or self._reader.before(tape.fields, 1)
        self.now.picture = picture_of(tape.frames[0] if tape.frames else None)
        return played, rollout


@contextlib.contextmanager
def open_live(playable: GameToOpen, stop: StopRequest, in_window: bool = False) -> Iterator[LiveGame]:
    """Open the game to draw. If it fails at that, open it again without. An engine can only draw `in_window`."""
    playable = replace(playable, wanted_copies=None)
    events = _PageEvents()
    note = ""
    with contextlib.ExitStack() as opened:
        evaluator = None
        if engine_game(playable.source.name):
            playable = playable.with_source(render_mode="human" if in_window else None)
            note = "The game draws in its own window." if in_window else ""
        else:
            events.is_trying = True
            try:
                drawing = playable.with_source(render_mode="rgb_array")
                evaluator = opened.enter_context(open_evaluator(drawing, 1, events, stop))
                LiveGame(evaluator, events, note).begin(*random_job(evaluator.game.spec, ticks=1))
            except RollcageError as error:
                opened.close()
                evaluator = None
                note = f"The game can't draw: {error}"
            events.is_trying = False
        yield LiveGame(evaluator or opened.enter_context(open_evaluator(playable, 1, events, stop)), events, note)
