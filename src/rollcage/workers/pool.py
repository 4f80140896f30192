"""One job's rollouts: hand each request to the workers that can play, and join their tapes."""

import operator
from dataclasses import replace
from functools import reduce

from rollcage.spaces.spec import Arrays
from rollcage.workers.messages import Collected, GameInfo, RolloutRequest, Timing
from rollcage.workers.slots import Slot, SlotState
from rollcage.workers.supervisor import Supervisor, WaitOptions
from rollcage.workers.tape import COPIES, Tape, blank, join

# How long healthy workers wait for one that is being rebuilt, before they go on without it.
_GRACE_SECONDS = 1.0
# A worker counts as loading once it has shown no sign of life for this long, and for this many usual ticks.
_LOADING_SECONDS = 0.01
_LOADING_TICKS = 4
_ANSWERING_TICKS = 1.5  # a worker that plays on answers between two
_LONGEST_POLL = 0.1  # seconds


class Pool:
    """For the job that a supervisor has just started."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._job = supervisor.job
        self._loaded: dict[int, Arrays] = {}  # into the actors that stay in this process
        self._parked: set[int] = set()  # copies that have met a quota, and left off

    def launch(self, request: RolloutRequest, wait: WaitOptions) -> None:
        """Wait until it could collect."""
        with self._supervisor.turn:
            self._wait_for_players(request, wait)

    def collect(self, request: RolloutRequest, wait: WaitOptions) -> Tape:
        """One rollout from every instance that works. The columns of the others hold no rows.

        Raises GaveUp when no instance that the request needs works any more.
        """
        supervisor = self._supervisor
        with supervisor.turn:
            weights = self._load_here(request.weights)
            for slot in self._wait_for_players(request, wait):
                self._send(slot, request, weights)
            self._wait_for_tapes()
            tape = self._join()
            if request.quota:
                ended = tape.fields[COPIES]["over"].sum(axis=0).tolist()
                self._parked |= {copy for copy, count in enumerate(ended) if count >= request.quota.get(copy, 0)}
            supervisor.check_alive()
            return tape

    def _load_here(self, weights: dict[int, Arrays]) -> dict[int, Arrays]:
        """Give the actors that stay in this process their weights, and return the workers' share."""
        for_workers = {}
        for index, arrays in weights.items():
            player = self._job.players[index]
            if not player.acts_in_trainer:
                for_workers[index] = arrays
            elif self._loaded.get(index) is not arrays:
                player.actor.load(arrays)
                self._loaded[index] = arrays
        return for_workers

    def _wait_for_players(self, request: RolloutRequest, wait: WaitOptions) -> list[Slot]:
        """Wait until there is someone to play: at the start for everyone, so that seeded runs repeat."""
        supervisor = self._supervisor
        supervisor.wait = wait
        supervisor.seatings = request.seatings
        supervisor.wanted = wanted = None if request.quota is None else self._want(request.quota)
        began = supervisor.clock.wall()
        while True:
            supervisor.launch()
            idle = supervisor.in_state(SlotState.IDLE)
            ready = [slot for slot in idle if (slot.up if wanted is None else slot.up & wanted)]
            is_under_way = bool(supervisor.in_state(SlotState.COLLECTING, SlotState.PLAYED))
            recently = supervisor.clock.wall() - _GRACE_SECONDS
            launching = supervisor.in_state(SlotState.LAUNCHING)
            is_worth_waiting = any(
                slot.is_awaited or min(began, slot.deadline.began_at) > recently for slot in launching
            )
            if (ready or is_under_way) and not is_worth_waiting:
                return ready
            supervisor.poll()

    def _want(self, quota: dict[int, int]) -> set[int]:
        """The instances that have matches left to play. One that had met its quota needs a new match first."""
        size = self._job.copies_per_instance
        copies = {copy for copy, left in quota.items() if left > 0}
        anew = {copy // size for copy in copies & self._parked}
        self._parked = {copy for copy in self._parked if copy // size not in anew}
        for slot in self._supervisor.slots:
            slot.up.difference_update(anew)
        return {copy // size for copy in copies}

    def _send(self, slot: Slot, request: RolloutRequest, weights: dict[int, Arrays]) -> None:
        """With only what its worker doesn't have yet."""
        session = slot.session
        assert session
        attributes = self._supervisor.attributes
        unsent = {player: arrays for player, arrays in weights.items() if session.weights.get(player) is not arrays}
        request = replace(request, weights=unsent, attributes=None if session.attributes is attributes else attributes)
        session.weights |= unsent
        session.attributes = attributes
        self._supervisor.send(slot, SlotState.COLLECTING, request)

    def _wait_for_tapes(self) -> None:
        """For every worker that is playing. If the job allows, one that is loading is left to join a later rollout."""
        supervisor = self._supervisor
        first_came_at = None
        while collecting := supervisor.in_state(SlotState.COLLECTING):
            timings = [slot.played.answer.timing for slot in supervisor.slots if slot.played]
            if self._job.waits_for_resets or not timings:
                supervisor.poll()
                continue
            tick = min(timing.game - timing.resetting for timing in timings) / self._job.ticks
            patience = max(_LOADING_SECONDS, _LOADING_TICKS * tick)
            if all(supervisor.silent_for(slot) > patience for slot in collecting):
                return
            if self._job.plays_on:  # those who have answered must not get ever further ahead
                first_came_at = first_came_at or supervisor.clock.wall()
                ticks = _ANSWERING_TICKS if any(timing.waiting for timing in timings) else self._job.ticks
                if supervisor.clock.wall() - first_came_at > ticks * tick:
                    return
            supervisor.poll(min(patience / 4, _LONGEST_POLL))

    def _join(self) -> Tape:
        parts = []
        answers = []
        for slot in self._supervisor.slots:
            played = slot.take_rollout()
            parts.append((played and played.tape) or blank(self._supervisor.layout_for(slot)))
            if played:
                answers.append(played.answer)
        answers = answers or [Collected(Timing(), GameInfo())]
        timing = reduce(operator.add, (answer.timing for answer in answers)) / len(answers)
        return join(self._job, parts, timing, reduce(operator.or_, (answer.game_info for answer in answers)))
