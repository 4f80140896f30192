"""Several agents: PettingZoo's Parallel and turn-based APIs, and RLlib-style dicts with `__all__`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rollcage.envs.game import Adapter, ending_of, method_of, parameters_of, read_flag, split_step
from rollcage.envs.seats import TERMINATED, Seat
from rollcage.errors import Mismatch, brief
from rollcage.spaces.compile import compile_role, compile_space
from rollcage.spaces.spec import GameSpec, Space

MAX_AGENTS = 4096
_ALL, _COMMON = "__all__", "__common__"


class _MultiAgentGame(Adapter):
    def __init__(self, env: Any, api: str, ids: list[Any]) -> None:
        super().__init__(env)
        if not 0 < len(ids) <= MAX_AGENTS or len(set(map(str, ids))) < len(ids):
            problem = f"The game lists {len(ids)} agents: {brief(ids)}."
            raise Mismatch(problem, f"Give possible_agents between 1 and {MAX_AGENTS:,} different names.")
        self.ids = ids
        spaces = {agent: (_space(env, "observation", agent, ids), _space(env, "action", agent, ids)) for agent in ids}
        self.spec = GameSpec.of(api, {str(agent): compile_role(*spaces[agent]) for agent in ids}, state=_state(env))
        self._masks = method_of(env, "action_masks") or method_of(env, "action_mask")

    @cached_property
    def _index(self) -> dict[Any, int]:
        return {agent: index for index, agent in enumerate(self.ids)}

    def seat_of(self, agent: Any) -> Seat:
        if agent not in self._index:
            problem = f"Agent {agent!r} appeared, but the game's agents are {brief(self.ids)}."
            raise Mismatch(problem, "List every agent that can ever appear in possible_agents.")
        return self.seats[self._index[agent]]

    def show(self, agent: Any, obs: Any, info: Any) -> None:
        mask = None
        if self._masks:
            mask = self._masks(agent) if parameters_of(self._masks) else self._masks()
            mask = mask[agent] if isinstance(mask, Mapping) and agent in mask else mask
        self.seat_of(agent).see(obs, info, mask)

    def blame(self, agent: Any, mismatch: Mismatch) -> Mismatch:
        return type(mismatch)(f"Agent {agent!r}: {mismatch.problem}", mismatch.remedy)


class DictGame(_MultiAgentGame):
    """Every call takes and gives dicts keyed by agent. Whoever gets an observation acts next."""

    def __init__(self, env: Any, ids: list[Any], is_pettingzoo: bool) -> None:
        super().__init__(env, "PettingZoo Parallel" if is_pettingzoo else "multi-agent dicts", ids)
        self._is_pettingzoo = is_pettingzoo
        self._flagged: set[Any] = set()  # ended on the last step, yet still in `env.agents`

    def reset(self, seed: int | None) -> None:
        obs, infos = split_reset(self.seeded_reset(seed))
        self._flagged = set()
        listed = self.env.agents if self._is_pettingzoo else _by_agent(obs, "observations")
        self._settle(obs, {}, {}, {}, infos, set(listed))
        if not any(seat.awake for seat in self.seats):
            raise Mismatch("reset() gave no agent an observation.", "Return one for each agent that acts first.")

    def step(self) -> bool:
        actions = {agent: seat.action for agent, seat in zip(self.ids, self.seats, strict=True) if seat.awake}
        obs, rewards, terminated, truncated, infos = split_step(self.env.step(actions))
        terminated = _by_agent(terminated, "terminated flags")
        truncated = None if truncated is None else _by_agent(truncated, "truncated flags")
        obs, infos = _by_agent(obs, "observations"), infos if isinstance(infos, Mapping) else {}
        everyone = ending_of(terminated.get(_ALL), None if truncated is None else truncated.get(_ALL, False), infos)
        listed = set(self.env.agents) if self._is_pettingzoo else None
        if listed and all(read_flag(terminated.get(a), "terminated") or (truncated or {}).get(a) for a in listed):
            listed = set()
        self._settle(obs, _by_agent(rewards, "rewards"), terminated, truncated, infos, listed, everyone)
        if listed is None and _ALL not in terminated:
            return not any(seat.playing for seat in self.seats)
        return bool(everyone) or listed == set()

    def _settle(
        self, obs: Any, rewards: Any, terminated: Any, truncated: Any, infos: Any, listed: Any, everyone: int = 0
    ) -> None:
        for agent in (obs.keys() | rewards.keys()) - self._index.keys() - {_ALL, _COMMON}:
            if listed is None or agent in listed:  # PettingZoo lets a game add keys of its own
                self.seat_of(agent)
        flagged, self._flagged = self._flagged, set()
        for agent, seat in zip(self.ids, self.seats, strict=True):
            info, reward = infos.get(agent), rewards.get(agent, 0.0)
            try:
                ending = ending_of(
                    terminated.get(agent), None if truncated is None else truncated.get(agent, False), info
                )
                ending = ending or everyone or (TERMINATED if listed is not None and agent not in listed else 0)
                if ending and agent in flagged and not reward:
                    seat.withdraw()  # flagged twice running: it lies dead, and didn't respawn
                else:
                    seat.pay(reward)
                    if ending:
                        seat.end(ending, obs.get(agent), info)
                if ending and listed and agent in listed and not everyone:
                    self._flagged.add(agent)
                if agent in obs and (not ending or agent in self._flagged):
                    self.show(agent, obs[agent], info)
                elif listed and agent in listed and not everyone:
                    raise Mismatch("It is in `agents`, but got no observation.", "Return one for every live agent.")
                else:
                    seat.wait()
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None


class TurnGame(_MultiAgentGame):
    """PettingZoo's AEC API. `last()` holds all that an agent earned since its move, so it pays that move."""

    def __init__(self, env: Any, ids: list[Any]) -> None:
        super().__init__(env, "PettingZoo turn-based", ids)

    def reset(self, seed: int | None) -> None:
        self.seeded_reset(seed)
        if self._next_turn():
            raise Mismatch("The game is over right after reset().", "Fill `agents` and clear the endings in reset().")

    def step(self) -> bool:
        self._mover.wait()
        self.env.step(self._mover.action)
        return self._next_turn()

    def _next_turn(self) -> bool:
        env = self.env
        for _ in range(2 * len(self.ids) + 1):
            if not env.agents:
                return True
            agent = env.agent_selection
            obs, reward, terminated, truncated, info = env.last()
            seat = self._mover = self.seat_of(agent)
            try:
                seat.pay(reward)
                if not (ending := ending_of(terminated, truncated, info)):
                    self.show(agent, obs, info)
                    return False
                seat.end(ending, obs, info)
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None
            env.step(None)
        raise Mismatch("Finished agents stay in `agents`.", "Call self._was_dead_step(action) for them in step().")


def split_reset(result: Any) -> tuple[Any, Mapping[Any, Any]]:
    if isinstance(result, tuple) and len(result) == 2:
        return result[0], result[1] if isinstance(result[1], Mapping) else {}
    return result, {}


def _by_agent(value: Any, what: str) -> Mapping[Any, Any]:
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
    try:
        return compile_space(declared, "state") if declared is not None and hasattr(env, "state") else None
    except Mismatch:  # only a central critic would read it, and that can use the observations
        return None
