"""One running scene. Each of its agents is a seat, and the game restarts them itself, each at its own time."""

import json
from collections.abc import Sequence
from typing import Any, Protocol

from rollcage.envs.builds.process import Disconnected
from rollcage.envs.game import Game, ending_of
from rollcage.envs.godot.access import GodotAccess
from rollcage.envs.godot.spaces import FIXED_AGENTS, read_spec
from rollcage.envs.godot.values import ActionWriter, ObservationReader, spelled
from rollcage.envs.godot.wire import Wire
from rollcage.errors import BadValue, Mismatch, RollcageError, RunError, brief
from rollcage.spaces.game import GameSpec
from rollcage.spaces.values import FINITE_REMEDY, LARGEST

_HANDSHAKE = '{"type":"handshake","major_version":"0","minor_version":"7"}'


class Peer(Protocol):
    """Whoever starts the game: we do, or the editor."""

    can_redial: bool

    def connect(self) -> Wire: ...

    def new_warnings(self) -> list[str]: ...

    def explain(self, error: RollcageError) -> RollcageError:
        """The game has failed. Returns the error with whatever else is known."""

    def close(self) -> None: ...


class GodotGame(Game):
    """The `Game` that speaks the plugin's protocol to one scene."""

    def __init__(self, peer: Peer, calls: Sequence[str] = ()) -> None:
        self._peer = peer
        self._is_just_reset = False
        self._calls = calls
        self.access: GodotAccess = GodotAccess(self._ask)
        try:
            try:
                self.spec = self._greet()
            except RollcageError as error:
                raise peer.explain(error) from None
        except BaseException:
            self.close()
            raise
        self._observations = ObservationReader(self.spec)
        self._actions = ActionWriter(self.spec)

    def reset(self, seed: int | None) -> None:
        """The protocol has no seed here: a game is seeded once, at its launch."""
        try:
            reply = self._ask_for_reset()
            if self.access.unsent:  # they can only travel with an action, and the first episodes need them too
                spaces = (self.spec.roles[role].action for role in self.spec.role_of)
                self._act([space.zeros() for space in spaces])
                reply = self._ask_for_reset()
            observations = self._observations.read(self._per_agent(reply, "obs"))
            for seat, obs, info in zip(self.seats, observations, self._infos(reply), strict=True):
                seat.see(obs, info)
        except RollcageError as error:
            raise self._peer.explain(error) from None
        self._is_just_reset = True

    def step(self) -> bool:
        try:
            self._report(self._act([seat.action for seat in self.seats]))
        except RollcageError as error:
            raise self._peer.explain(error) from None
        self._is_just_reset = False
        for warning in self._peer.new_warnings():
            self._warn(warning)
        return False

    def close(self) -> None:
        if hasattr(self, "_wire"):
            self._wire.hang_up('{"type":"close"}')
        self._peer.close()

    def _greet(self) -> GameSpec:
        while True:
            self._wire = self._peer.connect()
            try:
                self._wire.send(_HANDSHAKE)
                self._wire.send('{"type":"env_info"}')
                return read_spec(self._wire.receive("env_info"))
            except Disconnected:
                if not self._peer.can_redial:
                    raise
            self._wire.close()

    def _ask_for_reset(self) -> dict[str, Any]:
        self._wire.send('{"type":"reset"}')
        return self._wire.receive("reset")

    def _act(self, actions: Sequence[Any]) -> dict[str, Any]:
        message = self._actions.write(actions)
        self._wire.send(self.access.add_to(message) if self.access.unsent else message)
        return self._wire.receive("step")

    def _report(self, reply: dict[str, Any]) -> None:
        """The whole reply is checked before any seat hears of it."""
        observations = self._observations.read(self._per_agent(reply, "obs"))
        rewards = self._per_agent(reply, "reward")
        dones = self._per_agent(reply, "done")
        for seat, reward, done in zip(self.seats, rewards, dones, strict=True):
            if type(reward) is not float or not -LARGEST < reward < LARGEST or type(done) is not bool:
                _check_outcome(seat.agent, reward, done)
        infos = self._infos(reply)
        for seat, obs, reward, done, info in zip(self.seats, observations, rewards, dones, infos, strict=True):
            if done and self._is_just_reset:
                # Many games answer a reset by setting `done`. Counted, that would be an empty episode for every agent.
                seat.withdraw()
            else:
                seat.pay(float(reward))
                if done:  # the observation that comes with it may already be the next episode's
                    seat.end(ending_of(terminated=True, truncated=None, info=info), obs=None, info=info)
            seat.see(obs, info)

    def _per_agent(self, reply: dict[str, Any], key: str) -> list[Any]:
        values = reply.get(key)
        count = len(self.seats)
        if type(values) is list and len(values) == count:
            return values
        if type(values) is list and values:
            problem = f"The game began with {count} agents, but now sends '{key}' for {len(values)}."
            raise Mismatch(problem, FIXED_AGENTS)
        problem = f"The game sent no '{key}' for its {count} agents, which means a script error or a freed agent."
        raise RunError(f"{problem}\n  {FIXED_AGENTS}")

    def _infos(self, reply: dict[str, Any]) -> list[dict[str, Any]]:
        """Each agent's `info`, which old plugins don't send, with the answers to `call`."""
        sent = self._per_agent(reply, "info") if reply.get("info") else [None] * len(self.seats)
        infos = [info if type(info) is dict else {} for info in sent]
        for method in self._calls:
            answers = self._ask(method)
            if not answers or type(answers) is not list:
                remedy = "Every agent needs that method, with no arguments. Check env_args.call."
                raise Mismatch(f"Calling {method}() on the game's agents failed.", remedy)
            if len(answers) != len(infos):  # agents that aren't in training answer too, and nothing says which is which
                self._warn(f"Some agents that answer {method}() aren't training, so each info gets all the answers.")
                answers = [answers] * len(infos)
            for info, answer in zip(infos, answers, strict=True):
                info[method] = answer
        return infos

    def _ask(self, method: str) -> Any:
        self._wire.send(json.dumps({"type": "call", "method": method}))
        return self._wire.receive("call").get("returns")

    def _warn(self, text: str) -> None:
        self.seats[0].buffers.warn(text, text)


def _check_outcome(agent: str, reward: Any, done: Any) -> None:
    if reward is not None and not isinstance(reward, int | float):
        raise Mismatch(f"Agent '{agent}': the reward is {brief(reward)}.", "Return one number from get_reward().")
    if reward is None or not -LARGEST < reward < LARGEST:
        raise BadValue(f"Agent '{agent}': the reward is {spelled(reward)}.", FINITE_REMEDY)
    if done is None:
        raise BadValue(f"Agent '{agent}': 'done' is null.", "Return true or false from get_done().")
    if done not in (0, 1):
        raise Mismatch(f"Agent '{agent}': 'done' is {brief(done)}.", "Return true or false from get_done().")
