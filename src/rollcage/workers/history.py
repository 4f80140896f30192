"""The actions of the matches that one worker has under way, so that a fault can be played again."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollcage.envs.faults import Fault
from rollcage.envs.routes import JointActions, Route
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import COPIES

_MOST_BYTES = 2**23  # a match that began before these has no route
_ROLLOUT_BYTES = 1000  # that keeping one costs besides its arrays


class _Rollout(NamedTuple):
    actions: list[np.ndarray]  # by role: [tick, column, width]
    over: np.ndarray  # [tick, copy]
    fresh: np.ndarray  # [copy]
    stop: np.ndarray  # [copy]

    @property
    def bytes(self) -> int:
        return _ROLLOUT_BYTES + sum(each.nbytes for each in self.actions)


class ActionHistory:
    """For instances of one copy each."""

    def __init__(self) -> None:
        self._rollouts = deque[_Rollout]()
        self._bytes = 0

    def routes_to(
        self, faults: Sequence[Fault], tape: dict[int, Arrays] | None, spec: GameSpec, instances: range
    ) -> dict[int, Route]:
        """Take the latest tape, if there is one. Returns a route for each instance whose fault has one."""
        if tape:
            self._add(tape, len(spec.roles))
        routes = {}
        for fault in faults:
            if fault.reset_seed is not None:
                routes[fault.instance] = JointActions(spec).start(fault.reset_seed)
            elif tape and (route := self._route(tape, instances.index(fault.instance), len(instances))):
                routes[fault.instance] = route
        return routes

    def _add(self, tape: dict[int, Arrays], roles: int) -> None:
        marks = tape[COPIES]
        actions = [tape[role]["action"].copy() for role in range(roles)]
        self._rollouts.append(
            _Rollout(actions, marks["over"].copy(), marks["fresh"][0].copy(), marks["stop"][0].copy())
        )
        self._bytes += self._rollouts[-1].bytes
        while self._bytes > _MOST_BYTES and len(self._rollouts) > 1:
            self._bytes -= self._rollouts.popleft().bytes

    def _route(self, tape: dict[int, Arrays], copy: int, copies: int) -> Route | None:
        """The tick that failed is the one after the last good one, and its actions are on the tape already."""
        latest = self._rollouts[-1]
        failed = int(latest.stop[copy])
        if failed == len(latest.over) or latest.over[failed, copy]:  # it was lost in a reset
            return None
        seeds = tape[0]["seed"][failed]
        pieces: list[np.ndarray] = []
        for rollout in reversed(self._rollouts):
            stop = failed + 1 if rollout is latest else rollout.stop[copy]
            endings = np.flatnonzero(rollout.over[:stop, copy])
            start = endings[-1] + 1 if len(endings) else 0
            pieces.append(JointActions.join([np.split(each[start:stop], copies, 1)[copy] for each in rollout.actions]))
            if len(endings) or rollout.fresh[copy]:
                return Route(int(seeds[copy * len(seeds) // copies, 0]), np.concatenate(pieces[::-1]))
        return None
