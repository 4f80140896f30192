"""One running scene as an `Instance`. A tick is a message, in which only some agents may ask for an action."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rollcage.envs.buffers import Columns
from rollcage.envs.loading.engines import EngineLaunch
from rollcage.envs.unity.behaviours import Behaviour, BehaviourName
from rollcage.envs.unity.census import Seats, behaviours_of, empty_spec, with_seats
from rollcage.envs.unity.crowd import Crowd
from rollcage.envs.unity.groups import Groups
from rollcage.envs.unity.messages import RESET, Message
from rollcage.envs.unity.options import UnityOptions
from rollcage.envs.unity.peers import Peer
from rollcage.envs.unity.scene import Scene
from rollcage.envs.unity.side_channels import Parameters, engine_settings, read_side_channels
from rollcage.errors import InputError, Mismatch, RollcageError
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way

_THE_COPY = np.zeros(1, np.int64)
# The first copy is played at random for this many ticks, to count its agents, and for longer if some have yet to ask.
_SURVEY_TICKS = 100
_LONGEST_SURVEY = 2000
_SURVEY_SECONDS = 10.0


class UnityGame:
    """The game restarts its agents by itself, each at its own time. Without `has_graphics`, its cameras are blank."""

    takes_seeds = False
    restarts_itself = False
    spaces: Sequence[Any] = ()

    def __init__(self, peer: Peer, options: UnityOptions, launch: EngineLaunch, has_graphics: bool) -> None:
        self._peer = peer
        self._known = launch.known
        self._has_graphics = has_graphics
        self._rng = np.random.default_rng(launch.seed)
        self._crowds: dict[Behaviour, Crowd] = {}
        self._groups = Groups()
        self._columns: Sequence[Columns] = ()  # by role, once it has sat down
        try:
            with self._explaining():
                self.access = Parameters(launch.seed % 2**32, options.parameters)
                self._scene = Scene(peer, launch.seed, options.num_areas)
                self._exchange(_reset_message(engine_settings(options)))
                while not self._crowds:
                    self._exchange(Message())
                self.spec = with_seats(empty_spec(f"Unity ML-Agents {self._scene.package}"), self._needed())
        except BaseException:
            self.close()
            raise

    @property
    def dialect(self) -> str:
        return self.spec.api

    @property
    def environment(self) -> object:
        return self

    def blank_pictures(self) -> dict[str, bool]:
        """For each picture in the latest message, whether it has one colour throughout, for every agent."""
        return {
            name: bool((values == values[0, 0, 0]).all())
            for behaviour, agents in self._scene.agents()
            for name, values in behaviour.sensors.read(agents).items()
            if behaviour.role.observation.by_name[name].form == "picture"
        }

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec:
        """`max_agents` is for each behaviour and team."""
        ids, asking = self._survey()
        needed = []
        for behaviour, seats in zip(self._crowds, self._needed(), strict=True):
            spare = seats.number if len(ids[behaviour]) > seats.number else 0  # where agents come and go
            needed.append(seats._replace(number=max(seats.number + spare, max_agents or 0)))
        known = self._known
        if not (known and set(behaviours_of(known)) & {each.name for each in needed}):  # or it is another game
            known = empty_spec(spec.api)
        seated = with_seats(known, needed)
        return replace(seated, api=spec.api, frame_rate=spec.frame_rate, seeded_at_launch=True, usual_agents=asking)

    def lookahead(self, spec: GameSpec, way: Way) -> None:
        return None

    def sit(self, spec: GameSpec, columns: Sequence[Columns]) -> None:
        self._seated_spec = spec.as_declared()
        self._columns = columns
        free = [iter(range(each.span.start, each.span.stop)) for each in columns]
        self._seats = defaultdict[BehaviourName, list[int]](list)
        self._role_of = dict(zip(behaviours_of(spec), spec.role_of, strict=True))
        for name, role in zip(behaviours_of(spec), spec.role_of, strict=True):
            self._seats[name].append(next(free[role]))

    def reset(self, seed: int | None) -> None:
        """The protocol has no seed here: a game is seeded once, at its launch."""
        self._groups = Groups()
        for each in self._columns:
            each.buffers.leave(each.span)
        with self._explaining():
            for crowd in self._crowds.values():
                self._seat(crowd)
            self._exchange(_reset_message())

    def step(self) -> bool:
        message = Message()
        for crowd in self._crowds.values():
            crowd.write_actions(message.input.step, self._rng)
        with self._explaining():
            self._exchange(message)
        return False

    def finished(self) -> np.ndarray:
        return _THE_COPY

    def cut(self, copies: np.ndarray) -> np.ndarray:
        for each in self._columns:
            each.buffers.time_out(np.arange(each.span.start, each.span.stop))
        return copies

    def restart(self, seed: int | None) -> None:
        self.reset(seed)

    def state(self) -> Any:
        raise NotImplementedError("This game declares no state.")

    def render(self) -> None:
        return None

    def close(self) -> None:
        self._peer.close()

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except RollcageError as error:
            raise self._peer.explain(error) from None

    def _exchange(self, message: Any) -> None:
        message.input.step.side_channels += self.access.take_unsent()  # this also makes an empty step part of it
        self._scene.exchange(message)
        crowds = []
        for behaviour, agents in self._scene.agents():
            if behaviour not in self._crowds:
                self._crowds[behaviour] = Crowd(behaviour)
                self._seat(self._crowds[behaviour])
            crowds.append(self._crowds[behaviour])
            crowds[-1].settle(agents)
        self._groups.settle()
        for crowd in crowds:
            crowd.show()
        if self._columns:
            self._pass_on_news(crowds)

    def _pass_on_news(self, crowds: list[Crowd]) -> None:
        buffers = self._columns[0].buffers
        if data := self._scene.heard.side_channels:
            read_side_channels(data, buffers)
        for warning in self._peer.new_warnings():
            buffers.warn(warning, warning)
        if not buffers.larger_spec and (short := [each for each in crowds if each.most > each.seats]):
            needed = [Seats(each.behaviour.name, each.behaviour.role, 2 * each.most) for each in short]
            buffers.larger_spec = with_seats(self._seated_spec, needed)

    def _seat(self, crowd: Crowd) -> None:
        behaviour = crowd.behaviour
        if not self._columns or behaviour.name not in self._seats:
            crowd.sit(None, [], self._groups)
            return
        role = self._role_of[behaviour.name]
        if behaviour.role != (expected := self._seated_spec.roles[role]):
            problem = f"Behaviour '{behaviour.name.name}' has {behaviour.role}; the run has {expected}."
            raise Mismatch(problem, "Restore its sensors and actions, or train a new run.")
        crowd.sit(self._columns[role].buffers, self._seats[behaviour.name], self._groups)

    def _needed(self) -> list[Seats]:
        return [Seats(each.name, each.role, max(1, crowd.most)) for each, crowd in self._crowds.items()]

    def _survey(self) -> tuple[dict[Behaviour, set[int]], int]:
        """Returns the ids of each behaviour's agents, and how many ask on a usual tick."""
        ids = defaultdict[Behaviour, set[int]](set)
        blank: dict[str, bool] = {}
        asked = []
        deadline = time.monotonic() + _SURVEY_SECONDS
        while True:
            asked.append(0)
            for behaviour, agents in self._scene.agents():
                ids[behaviour].update(agent.id for agent in agents)
                asked[-1] += sum(not agent.done for agent in agents)
            if not self._has_graphics and (len(asked) == 1 or any(blank.values())):
                blank = {name: is_blank and blank.get(name, True) for name, is_blank in self.blank_pictures().items()}
            enough = _LONGEST_SURVEY if self._scene.awaited else _SURVEY_TICKS
            if len(asked) >= enough or time.monotonic() > deadline:
                break
            self.step()
        if name := next((name for name, is_blank in blank.items() if is_blank), None):
            raise InputError(
                f"Sensor '{name}' is blank, as a camera is when the game runs with -nographics.\n"
                "  Pass --set env_args.no_graphics=false. Where there is no display, run the command under xvfb-run."
            )
        return ids, max(1, round(sum(asked) / len(asked)))


def _reset_message(side_channels: bytes = b"") -> Any:
    return Message(input={"step": {"command": RESET, "side_channels": side_channels}})
