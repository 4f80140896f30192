"""Games that follow a script, so that a test can say exactly which rows they must produce.

An observation is one number. Every player answers with that number modulo 7, and the games check that they get it.
"""

from typing import NamedTuple

import numpy as np
from core.support import opened
from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv

from rollcage.envs.rules import REPEATED, TERMINATED
from rollcage.nets.inputs import choose_inputs
from rollcage.policies.scripted import FunctionActor
from rollcage.rollouts.global_state import global_state_inputs
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating
from rollcage.workers.supervisor import WaitOptions

NUMBER, ANSWER = spaces.Box(0, 10_000, (1,), np.float32), spaces.Discrete(7)


def answer(obs):
    return int(obs[0]) % 7


def shown(numbers):
    return {agent: np.float32([number]) for agent, number in numbers.items()}


class Step(NamedTuple):
    """What one call returns. The first step of a script is the reset."""

    obs: dict = {}
    rewards: dict = {}
    terminated: str | tuple = ()
    truncated: str | tuple = ()
    agents: str | None = None  # PettingZoo's list; by default, whoever has an observation and no ending
    infos: dict = {}


class Dicts:
    """The plainest RLlib-style game. Agents are named by one letter."""

    def __init__(self, script, agents="ab"):
        self.script = script
        self.observation_spaces, self.action_spaces = dict.fromkeys(agents, NUMBER), dict.fromkeys(agents, ANSWER)

    def reset(self, *, seed=None, options=None):
        self.at = 0
        return shown(self.script[0].obs), {}

    def acting(self):
        step = self.script[self.at]
        if step.agents is not None:
            return list(step.agents)
        return [agent for agent in step.obs if agent not in (*step.terminated, *step.truncated)]

    def step(self, actions):
        seen = shown(self.script[self.at].obs)
        assert actions == {agent: answer(seen[agent]) for agent in self.acting()}
        self.at += 1
        step = self.script[self.at]
        flags = ({"__all__": False} | dict.fromkeys(each, True) for each in (step.terminated, step.truncated))
        return shown(step.obs), step.rewards, *flags, step.infos


class Parallel(Dicts, ParallelEnv):
    def __init__(self, script, agents="ab"):
        self.script, self.possible_agents = script, list(agents)

    def observation_space(self, agent):
        return NUMBER

    def action_space(self, agent):
        return ANSWER

    @property
    def agents(self):
        return self.acting()

    def step(self, actions):
        obs, rewards, terminated, truncated, infos = super().step(actions)
        flags = ({agent: agent in each for agent in obs} for each in (terminated, truncated))
        return obs, rewards, *flags, infos


class Move(NamedTuple):
    """One turn: who moves, and what follows from it."""

    agent: str
    rewards: dict = {}
    terminated: str = ""
    truncated: str = ""
    removed: str = ""  # from `agents`, with no last turn


class Turns(AECEnv):
    """Everyone observes the number of moves made so far. An agent joins, or respawns, when its turn comes."""

    def __init__(self, script, agents="ab"):
        super().__init__()
        self.script, self.possible_agents = script, list(agents)

    def observation_space(self, agent):
        return NUMBER

    def action_space(self, agent):
        return ANSWER

    def observe(self, agent):
        return np.float32([self.moves])

    def reset(self, seed=None, options=None):
        self.moves, self.agents = 0, []
        self.rewards, self._cumulative_rewards, self.terminations, self.truncations, self.infos = {}, {}, {}, {}, {}
        self._select()

    def step(self, action):
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
        else:
            assert action == self.moves % 7
            move, self._cumulative_rewards[mover] = self.script[self.moves], 0
            self.moves += 1
            self.rewards = dict.fromkeys(self.agents, 0) | move.rewards
            self._accumulate_rewards()
            self.terminations |= dict.fromkeys(move.terminated, True)
            self.truncations |= dict.fromkeys(move.truncated, True)
            self.agents = [agent for agent in self.agents if agent not in move.removed]
        self._select()

    def _select(self):
        if dead := [agent for agent in self.agents if self.terminations[agent] or self.truncations[agent]]:
            self.agent_selection = dead[0]
        elif self.moves < len(self.script):
            agent = self.agent_selection = self.script[self.moves].agent
            if agent not in self.agents:
                self.agents.append(agent)
                self.rewards[agent] = self._cumulative_rewards[agent] = 0
                self.terminations[agent], self.truncations[agent], self.infos[agent] = False, False, {}


class Life(NamedTuple):
    """One episode, as a learner would be given it."""

    agent: str
    rows: list  # of (observation, reward)
    final: float
    ending: str


def rollouts(make, ticks, witness=None, central=False, shaping_key=None, **settings):
    """Rollouts of one copy, without end."""
    with opened(make, witness, **settings) as game:
        spec = game.spec
        players = tuple(Player("main", at, FunctionActor(role, answer)) for at, role in enumerate(spec.roles))
        inputs = tuple(choose_inputs(role.observation, {}, 96) if central else None for role in spec.roles)
        job = Job(spec, players, ticks, inputs, keep_state=central, shaping_key=shaping_key)
        stream = game.rollouts(job, 1, 1, (0,))
        while True:
            played = stream.next(
                RolloutRequest((Seating(1.0, tuple((role,) for role in spec.role_of)),)), WaitOptions(strict=True)
            )
            assert not game.faults
            for item in global_state_inputs(spec, inputs).items if central else ():
                assert all(chunk.obs[item.name].shape[2:] == item.shape for chunk in played.chunks)
            yield spec, played


def matches(make, ticks, count=3, leaf="obs", reward="reward", **options):
    """The lives of each of the first matches, put together from the chunks, by agent and then in order."""
    lives, rows, finished, bridges = {}, {}, [], {}
    for spec, played in rollouts(make, ticks, **options):
        (chunk,) = played.chunks
        after = dict(zip(zip(*chunk.pieces.last_rows, strict=True), chunk.after[leaf], strict=True))
        for time, seat in zip(*np.nonzero(chunk.valid), strict=True):
            obs, so_far = chunk.obs[leaf][time, seat].squeeze().tolist(), rows.setdefault(seat, [])
            assert chunk.first[time, seat] == (not so_far)
            assert chunk.action[time, seat, 0] == answer(chunk.obs["obs"][time, seat])
            assert bridges.pop(seat, obs) == obs, "the last chunk bootstrapped from another observation"
            so_far.append((obs, getattr(chunk, reward)[time, seat].item()))
            if ending := chunk.ending[time, seat]:
                how = ("terminated" if ending & TERMINATED else "truncated") + ", repeated" * bool(ending & REPEATED)
                life = Life(spec.agents[seat], rows.pop(seat), after[time, seat].squeeze().tolist(), how)
                lives.setdefault(chunk.match[time, seat], []).append(life)
            elif (time, seat) in after:
                bridges[seat] = after[time, seat].squeeze().tolist()
        finished += [match.id for match in played.matches if match.is_over]
        if len(finished) >= count:
            return [sorted(lives.get(match, []), key=lambda life: life.agent) for match in finished[:count]]
    raise AssertionError("unreachable")
