"""Several agents: PettingZoo's Parallel and turn-based APIs, and RLlib-style dicts with `__all__`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rollcage.envs.audit import RewardAudit
from rollcage.envs.game import Adapter, ending_of, method_of, split_step
from rollcage.envs.newcomers import SpareSeats, with_spare_seats
from rollcage.envs.rules import TERMINATED
from rollcage.envs.seats import Seat
from rollcage.errors import Mismatch, brief
from rollcage.signatures import parameters_of
from rollcage.spaces.actions import ActionCodec, numpy_choice
from rollcage.spaces.compile import class_names, compile_role, compile_space
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import MASK_KEY, Space
from rollcage.spaces.values import read_number

MAX_AGENTS = 4096
LISTS_OF_AGENTS = ("possible_agents", "observation_spaces", "_agent_ids")  # of all that can ever appear
MAX_IDLE_STEPS = 100_000  # in a row, in which no agent is asked to act
_SURVEYED_MATCHES = 8
_SURVEYED_STEPS = 64  # of each
_ALL = "__all__"
_COMMON = "__common__"
_ByAgent = Mapping[Any, Any]


class MultiAgentGame(Adapter):
    """A seat for each agent. `spaces` gives each one's pair, where the game doesn't declare them by agent."""

    def __init__(self, env: Any, api: str, ids: list[Any], spaces: _ByAgent | None = None) -> None:
        super().__init__(env)
        if not 0 < len(ids) <= MAX_AGENTS or len(set(map(str, ids))) < len(ids):
            problem = f"The game lists {len(ids)} agents: {brief(ids)}."
            raise Mismatch(problem, f"Give possible_agents between 1 and {MAX_AGENTS:,} different names.")
        self.ids = ids
        self._index = {agent: index for index, agent in enumerate(ids)}
        if spaces is None:
            spaces = {each: (_space(env, "observation", each, ids), _space(env, "action", each, ids)) for each in ids}
        roles = {str(agent): compile_role(*spaces[agent]) for agent in ids}
        self.spec = GameSpec.of(api, roles, state=_state(env))
        self._masks = method_of(env, "action_masks") or method_of(env, "action_mask")
        self._masks_take_agent = bool(self._masks and parameters_of(self._masks))
        self._spare: SpareSeats | None = None
        self.lists_its_agents = any(getattr(env, name, None) for name in LISTS_OF_AGENTS)  # all that can appear
        self.ids_are_declared = False  # else they are only those that one match happened to begin with

    def sit(self, spec: GameSpec, seats: list[Seat]) -> None:
        if spec.spare_seats:  # in place of the seats of the agents seen so far
            self._spare = SpareSeats(spec, self.ids)
            self.ids = self._spare.ids
            self._index = self._spare.index
        super().sit(spec, seats)

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec | None:
        """A game that doesn't list its agents is played a little, to see whether they vary."""
        if len(spec.roles) > 1:
            return None
        if self.lists_its_agents and not max_agents:
            return spec
        matches = (self._agents_in_match(seed) for seed in range(_SURVEYED_MATCHES))
        return with_spare_seats(spec, matches, max_agents, self.ids_are_declared)

    def _agents_in_match(self, seed: int) -> Iterator[list[str]]:
        raise NotImplementedError

    def reset(self, seed: int | None) -> None:
        if self._spare:
            self._spare.empty()
        super().reset(seed)

    def seat_of(self, agent: Any) -> Seat:
        if agent not in self._index:
            self._admit(agent, present=self.env.agents)
        return self.seats[self._index[agent]]

    def _admit(self, agent: Any, present: Collection[Any], ended: Collection[Any] = ()) -> None:
        if not self._spare:
            problem = f"Agent {agent!r} appeared, but the game's agents are {brief(self.ids)}."
            remedy = "List every agent that can ever appear in possible_agents"
            if len(self.spec.roles) == 1:
                remedy += ", or --set max_agents to make spare seats"
            raise Mismatch(problem, f"{remedy}.")
        self._spare.admit(agent, self.seats, present, ended)

    def show(self, agent: Any, obs: Any, info: Any) -> None:
        self.seat_of(agent).see(obs, info, self.mask_of(agent) if self._masks else None)

    def key_of(self, seat: int) -> Any:
        return self.ids[seat]

    def mask_of(self, agent: Any) -> Any:
        assert self._masks
        mask = self._masks(agent) if self._masks_take_agent else self._masks()
        return mask[agent] if isinstance(mask, Mapping) and agent in mask else mask

    def blank_absent(self) -> None:
        """A central critic reads every seat's observation, and shouldn't find one from an earlier life."""
        for seat in self.seats:
            if not seat.playing:
                for array in seat.buffers.obs.values():
                    array[seat.column] = 0

    def blame(self, agent: Any, mismatch: Mismatch) -> Mismatch:
        return type(mismatch)(f"Agent {agent!r}: {mismatch.problem}", mismatch.remedy)


class DictGame(MultiAgentGame):
    """Every call takes and gives dicts keyed by agent. Whoever gets an observation acts next."""

    def __init__(self, env: Any, ids: list[Any], is_pettingzoo: bool) -> None:
        super().__init__(env, "PettingZoo Parallel" if is_pettingzoo else "multi-agent dicts", ids)
        self._is_pettingzoo = is_pettingzoo
        self._is_rllib = "MultiAgentEnv" in class_names(env)
        self._flagged: set[Any] = set()  # ended on the last step, yet still in `env.agents`
        self._ended: set[Any] = set()  # at any time in this match
        self._idle_steps = 0

    def begin(self, seed: int | None) -> None:
        obs, infos = split_reset(self.seeded_reset(seed))
        obs = _by_agent(obs, "observations")
        self._flagged = set()
        self._ended = set()
        listed = set(self.env.agents) if self._is_pettingzoo else None
        self._report(obs, rewards={}, terminated={}, truncated={}, infos=infos, listed=listed)
        if not any(seat.is_deciding for seat in self.seats):
            raise Mismatch("reset() gave no agent an observation.", "Return one for each agent that acts first.")
        self.blank_absent()

    def take_up(self, mover: int) -> None:
        self._flagged = set()
        self._ended = {agent for agent, seat in zip(self.ids, self.seats, strict=True) if not seat.playing}

    def step(self) -> bool:
        actions = {agent: seat.action for agent, seat in zip(self.ids, self.seats, strict=True) if seat.is_deciding}
        self._idle_steps = 0 if actions else self._idle_steps + 1
        if self._idle_steps > MAX_IDLE_STEPS:
            problem = f"No agent has had an observation for {MAX_IDLE_STEPS:,} steps."
            raise Mismatch(problem, "Set terminated['__all__'] when the match is over.")
        obs, rewards, terminated, truncated, infos = split_step(self.env.step(actions))
        obs = _by_agent(obs, "observations")
        rewards = _by_agent(rewards, "rewards")
        terminated = _by_agent(terminated, "terminated flags")
        truncated = None if truncated is None else _by_agent(truncated, "truncated flags")
        infos = infos if isinstance(infos, Mapping) else {}
        everyone = _ending(_ALL, terminated, truncated, infos.get(_COMMON, infos))
        listed = set(self.env.agents) if self._is_pettingzoo else None
        if listed and all(_ending(agent, terminated, truncated, None) for agent in listed):
            listed = set()
        self._report(obs, rewards, terminated, truncated, infos, listed, everyone)
        if everyone:
            return True
        if listed is not None:
            return not listed
        # A false `__all__` may mean that someone is yet to join or respawn. RLlib allows no respawns, and stops.
        is_awaited = _ALL in terminated and not (self._is_rllib and len(self._ended) == len(self.ids))
        return not is_awaited and not any(seat.playing for seat in self.seats)

    def _agents_in_match(self, seed: int) -> Iterator[list[str]]:
        """It is played at random, unless some moves may be illegal."""
        rng = np.random.default_rng(seed)
        codec = ActionCodec(self.spec.roles[0].action)
        obs, infos = split_reset(self.seeded_reset(seed))
        yield list(map(str, getattr(self.env, "agents", None) or obs))
        for _ in range(_SURVEYED_STEPS):
            agents = [agent for agent in (self.env.agents if self._is_pettingzoo else obs) if agent != _COMMON]
            yield list(map(str, agents))
            has_mask = any(isinstance(info, Mapping) and MASK_KEY in info for info in infos.values())
            if not agents or has_mask or self._masks or self.spec.roles[0].mask_leaf:
                return
            rows = np.zeros((len(agents), codec.width), np.float32)
            rows[:, : len(codec.counts)] = rng.random((len(agents), len(codec.counts))) * codec.counts // 1
            actions = dict(zip(agents, codec.for_game(rows, numpy_choice), strict=True))
            obs, _, terminated, truncated, infos = split_step(self.env.step(actions))
            if _ending(_ALL, terminated, truncated, None):
                return
            obs = [agent for agent in obs if not _ending(agent, terminated, truncated, None)]

    def _report(
        self,
        obs: _ByAgent,
        rewards: _ByAgent,
        terminated: _ByAgent,
        truncated: _ByAgent | None,
        infos: _ByAgent,
        listed: set[Any] | None,
        everyone: int = 0,
    ) -> None:
        """Pay each seat, then show it its observation, end its episode or have it wait.

        `listed` is PettingZoo's `agents`, and `everyone` the ending under `__all__`.
        """
        named = (*obs, *rewards) if listed is None else listed  # PettingZoo lets a game add keys of its own
        for agent in named:
            if agent not in self._index and agent not in (_ALL, _COMMON):
                is_absent = listed is None and agent not in obs
                is_long_gone = self._spare and is_absent and (agent in self._ended or not rewards[agent])
                if not is_long_gone:
                    self._admit(agent, present=obs if listed is None else listed, ended=self._ended)
        flagged = self._flagged
        self._flagged = set()
        has_anyone_left = False
        for agent, seat in zip(self.ids, self.seats, strict=True):
            info = infos.get(agent)
            reward = rewards.get(agent)
            if reward is None:  # RLlib documents this for an agent that has just joined
                reward = 0.0
            is_live = listed is not None and agent in listed and not everyone
            try:
                ending = _ending(agent, terminated, truncated, info) or everyone
                if not ending and listed is not None and not is_live:
                    ending = TERMINATED  # it left `agents` with no flag
                if ending and seat.playing:
                    has_anyone_left = True
                if ending and agent in flagged and not read_number(reward, "reward"):
                    seat.withdraw()  # flagged twice running: it lies dead, and didn't respawn
                else:
                    seat.pay(reward)
                    if ending:
                        seat.end(ending, obs.get(agent), info)
                        self._ended.add(agent)
                if ending and is_live:
                    self._flagged.add(agent)
                if agent in obs and (is_live or not ending):
                    seen = seat.finite_or_previous(obs[agent]) if ending == TERMINATED else obs[agent]
                    self.show(agent, seen, info)
                elif is_live and not ending:
                    raise Mismatch("It is in `agents`, but got no observation.", "Return one for every live agent.")
                else:
                    seat.wait()
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None
        if has_anyone_left:
            self.blank_absent()


class TurnGame(MultiAgentGame):
    """PettingZoo's AEC API. `last()` holds all that an agent earned since its move, so it pays that move."""

    def __init__(self, env: Any, ids: list[Any]) -> None:
        super().__init__(env, "PettingZoo turn-based", ids)
        self.spec = replace(self.spec, turn_based=True)
        self._listed: list[Any] = []
        self._audit = RewardAudit()

    def begin(self, seed: int | None) -> None:
        self.seeded_reset(seed)
        self._listed = []
        self._audit.begin_match()
        if self._next_turn():
            raise Mismatch("The game is over right after reset().", "Fill `agents` and clear the endings in reset().")

    def step(self) -> bool:
        self._mover.wait()
        self.env.step(self._mover.action)
        self._audit.after_move(getattr(self.env, "rewards", None))
        return self._next_turn()

    def take_up(self, mover: int) -> None:
        self._mover = self.seats[mover]
        self._listed = list(self.env.agents)
        self._audit.forget()

    def owed(self, mover: int) -> list[float]:
        earned = getattr(self.env, "_cumulative_rewards", {})
        owed = [float(earned.get(agent, 0.0)) for agent in self.ids]
        owed[mover] = 0.0
        return owed

    def _agents_in_match(self, seed: int) -> Iterator[list[str]]:
        self.seeded_reset(seed)
        yield list(map(str, self.env.agents))

    def before_cut(self) -> None:
        """Pay those whose turn, and with it their reward, will never come."""
        for agent, seat in zip(self.ids, self.seats, strict=True):
            if seat.playing and not seat.is_deciding:
                self._pay_out_of_turn(agent, seat, has_left=False)

    def _next_turn(self) -> bool:
        """Step past the agents that have ended, and show the next one its observation. True if none is left."""
        env = self.env
        for _ in range(2 * len(self.ids) + 1):
            listed = list(env.agents)
            if listed != self._listed:
                self._listed = listed
                self._end_removed_agents()
            if not listed:
                return True
            agent = env.agent_selection
            obs, reward, terminated, truncated, info = env.last()
            seat = self.seat_of(agent)
            self._mover = seat
            try:
                self._pay(agent, seat, reward)
                ending = ending_of(terminated, truncated, info)
                if not ending:
                    self.show(agent, obs, info)
                    return False
                seat.end(ending, obs, info)
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None
            env.step(None)
        raise Mismatch("Finished agents stay in `agents`.", "Call self._was_dead_step(action) for them in step().")

    def _pay(self, agent: Any, seat: Seat, given: Any) -> None:
        owed, mistake = self._audit.settle(agent, read_number(given, "reward"))
        seat.pay(owed)
        if mistake:
            self.seats[0].buffers.warn("turn rewards", mistake)

    def _end_removed_agents(self) -> None:
        """For those that left `agents` without the last turn that they are owed."""
        for agent, seat in zip(self.ids, self.seats, strict=True):
            if seat.playing and agent not in self._listed:
                self._pay_out_of_turn(agent, seat, has_left=True)
        self.blank_absent()

    def _pay_out_of_turn(self, agent: Any, seat: Seat, has_left: bool) -> None:
        """`last()` only speaks for the selected agent, so read the dicts that it reads."""
        owed = getattr(self.env, "_cumulative_rewards", {})
        terminated = getattr(self.env, "terminations", {})
        truncated = getattr(self.env, "truncations", {})
        infos = getattr(self.env, "infos", {})
        try:
            self._pay(agent, seat, owed.get(agent, 0.0))
            ending = _ending(agent, terminated, truncated, None)
            if has_left and not ending:
                ending = TERMINATED
            if ending:
                seat.end(ending, None, infos.get(agent))
        except Mismatch as mismatch:
            raise self.blame(agent, mismatch) from None


def split_reset(result: Any) -> tuple[Any, Mapping[Any, Any]]:
    """Observations and infos, from a reset() that may give no infos."""
    if isinstance(result, tuple) and len(result) == 2:
        obs, infos = result
        return obs, infos if isinstance(infos, Mapping) else {}
    return result, {}


def _ending(agent: Any, terminated: _ByAgent, truncated: _ByAgent | None, info: Any) -> int:
    return ending_of(terminated.get(agent), None if truncated is None else truncated.get(agent, False), info)


def _by_agent(value: Any, what: str) -> _ByAgent:
    if not isinstance(value, Mapping):
        raise Mismatch(f"The {what} are {brief(value)}.", "A multi-agent game returns dicts keyed by agent.")
    return value


def _space(env: Any, kind: str, agent: Any, ids: list[Any]) -> Any:
    single = getattr(env, f"{kind}_space", None)
    inherited = getattr(single, "__module__", "") == "pettingzoo.utils.env"  # only reads the plural, with a warning
    if callable(single) and not inherited:
        return single(agent)
    for declared in (getattr(env, f"{kind}_spaces", None), getattr(single, "spaces", single)):
        if isinstance(declared, Mapping) and all(each in declared for each in ids):
            return declared[agent]
    if single is not None and not callable(single):
        return single
    if getter := method_of(env, f"get_{kind}_space"):
        return getter(agent)
    raise Mismatch(f"Agent {agent!r} has no {kind} space.", f"Define {kind}_space(agent), or a dict {kind}_spaces.")


def _state(env: Any) -> Space | None:
    declared = getattr(env, "state_space", None)
    if declared is None or not method_of(env, "state"):
        return None
    try:
        return compile_space(declared, "state")
    except Mismatch:  # only a central critic would read it, and that can use the observations
        return None
