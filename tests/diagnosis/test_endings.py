"""Losses that are reported as truncations, and failures that pay, through the real collector."""

from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from core.support import playing
from diagnosis.flawed_games import Ashore, AshoreForAFee, FarPier, Ferry, Leaky, Reef, Tide
from gymnasium import spaces
from pydantic import TypeAdapter

import rollcage
from rollcage.console.messages import Console
from rollcage.diagnosis.monitor import Monitor
from rollcage.diagnosis.state import RunFacts
from rollcage.diagnosis.truncations import LossDetector, TruncationState
from rollcage.probing.analysis import Endings, RandomResult
from rollcage.probing.statistics import SampleStats
from rollcage.runs.events import EventLog
from rollcage.runs.stats import RunStats
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec


def detected(env, chunks=12, state=None, **settings):
    """The detector's state, and each chunk of random play as it was and as it is learned."""
    sample = env()
    detector = LossDetector(compile_role(sample.observation_space, sample.action_space), state or TruncationState())
    with playing(env, ticks=64, copies=4, **settings) as (next_rollout, _):
        played = [next_rollout().chunks[0] for _ in range(chunks)]
    return detector.state, [(chunk, detector.with_losses_terminated(chunk)) for chunk in played]


@pytest.mark.parametrize("time_limit", [None, 25])
def test_a_loss_is_learned_as_a_termination_and_a_time_limit_is_not(time_limit):
    _, chunks = detected(Ashore, chunks=24, time_limit=time_limit)
    time_outs = 0
    for played, learned in chunks[-8:]:
        is_aground = np.abs(played.after["obs"][:, 0]) > 1
        assert np.array_equal(learned.pieces.terminated, is_aground)
        assert np.array_equal(learned.ending[learned.pieces.last_rows], learned.pieces.ending)
        assert np.array_equal(learned.pieces.is_over, played.pieces.is_over)
        assert not played.pieces.terminated.any()
        time_outs += (played.pieces.is_over & ~is_aground).sum()
    assert time_outs > 10


def test_a_resumed_detector_knows_a_loss_at_once():
    stored = TypeAdapter(TruncationState)
    state = stored.validate_json(stored.dump_json(detected(Ashore)[0]))
    [(played, learned)] = detected(Ashore, chunks=1, state=state)[1]
    assert learned.pieces.terminated.sum() == (np.abs(played.after["obs"]) > 1).sum() > 0


class AsTruncation(gym.Wrapper):
    def step(self, action):
        obs, reward, terminated, truncated, info = super().step(action)
        return obs, reward, False, terminated or truncated, info


class Mined(Ashore):
    """Nothing in the observation shows the loss, but its reward does."""

    def step(self, action):
        obs, *_ = super().step(action)
        is_hit = action == 0 and self.np_random.random() < 0.2
        return np.tanh(obs), -1.0 if is_hit else 0.0, False, is_hit, {}


@pytest.mark.parametrize(
    "env",
    [lambda: AsTruncation(gym.make("CartPole-v1")), lambda: AsTruncation(gym.make("FrozenLake-v1")), Mined],
    ids=["beyond a range", "at an observation of its own", "with a reward of its own"],
)
def test_most_losses_are_found(env):
    _, chunks = detected(env)
    late = [learned.pieces for _, learned in chunks[6:]]
    assert sum(each.terminated.sum() for each in late) > 0.8 * sum(each.is_over.sum() for each in late)


class ShownClock(Tide):
    def is_cut(self):
        return self.moves >= 20

    def view(self):
        return np.float32([self.moves / 20])


class WallClock(ShownClock):
    """Its steps take varying time, and it shows how many there have been."""

    def is_cut(self):
        return self.moves >= self.np_random.integers(10, 30)


class Wanders(Tide):
    """Among so many numbers, some are often at their highest by chance."""

    observation_space = spaces.Box(-np.inf, np.inf, (400,), np.float32)

    def view(self):
        self.numbers = (self.numbers if self.moves else 0) + self.np_random.normal(size=400)
        return np.float32(self.numbers)


class Wins(Ashore):
    def pay(self, docked):
        return 10.0 if abs(self.place) > 1 else 1.0


class Succeeds(Ashore):
    def step(self, action):
        return *super().step(action)[:4], {"is_success": abs(self.place) > 1}


@pytest.mark.parametrize("env", [Ferry, Tide, ShownClock, WallClock, Wanders, AshoreForAFee, Wins, Succeeds])
def test_other_truncations_are_left_alone(env):
    assert all(learned is played for played, learned in detected(env)[1])


@pytest.mark.parametrize(
    ("env", "said"),
    [
        (Ashore, [("note", "Losses are reported")]),
        (AshoreForAFee, [("warning", "Play decides when e")]),
        (Tide, [("note", "Truncations may be ")]),
        (ShownClock, []),
    ],
)
def test_check_says_how_truncations_are_learned(env, said):
    findings = rollcage.check(env, seconds=60, workers=0).findings
    assert [(each.level, each.message[:19]) for each in findings if each.name == "ending-as-truncation"] == said


class Piloted(gym.Wrapper):
    """Stands in for a learner. It heads for the pier, or scuttles from `gives_up_at` lanes away, and slips less.

    `gives_up_at` has a distance for each quarter of the run. It slips into the first `options` actions.
    """

    def __init__(self, kind, gives_up_at, least_slip, options):
        super().__init__(kind())
        self.gives_up_at = gives_up_at
        self.least_slip = least_slip
        self.action_space = spaces.Discrete(options)
        self.age = 0

    def step(self, action):
        self.age += 1
        way = self.env.pier - self.env.lane
        if self.np_random.random() > max(self.least_slip, 1 - self.age / 1000):
            action = 3 if abs(way) >= self.gives_up_at[min(self.age // 820, 3)] else 1 + np.sign(way)
        return super().step(action)


def warnings_of(tmp_path, kind, gives_up_at, least_slip, options=None):
    env = partial(Piloted, kind, gives_up_at, least_slip, options or kind.action_space.n)
    stats = RunStats()
    with playing(env, ticks=64, copies=4) as (next_rollout, _):
        first = next_rollout().episodes
        spec = GameSpec.of("test", {"agent": compile_role(kind.observation_space, kind.action_space)})
        monitor = Monitor(tmp_path, spec, RunFacts(total_steps=12_800), stats, EventLog(), Console(quiet=True))
        returns = SampleStats.of([each.total_reward for each in first])
        endings = Endings(step_reward=kind().pay(False), win_share=0.2)
        monitor.take_random(RandomResult(returns=returns, length=3, endings=endings), unmeasured="")
        warned = set()
        for _ in range(50):
            rollout = next_rollout()
            monitor.watch(rollout, [each.total_reward for each in rollout.episodes], {})
            warned |= {each.message.splitlines()[0] for each in monitor.diagnosis.findings}
    return warned


@pytest.mark.parametrize("least_slip", [0.0, 0.1])
def test_giving_up_from_far_starts_is_named(tmp_path, least_slip):
    assert warnings_of(tmp_path, FarPier, [5] * 4, least_slip) == {"It has learned to fail from some starts."}


def test_giving_up_is_named_while_the_policy_still_learns_to_win_from_further(tmp_path):
    assert warnings_of(tmp_path, FarPier, [2, 2, 3, 5], 0.05) == {"It has learned to fail from some starts."}


def test_a_policy_that_wanders_until_its_wins_earn_what_bad_luck_does_is_not_said_to_give_up(tmp_path):
    assert "It has learned to fail from some starts." not in warnings_of(tmp_path, Leaky, [99] * 4, 0.6, options=3)


@pytest.mark.parametrize("least_slip", [0.0, 0.3, 0.6])
@pytest.mark.parametrize("kind", [Leaky, Reef])
def test_failures_that_do_not_pay_are_not(tmp_path, kind, least_slip):
    assert not warnings_of(tmp_path, kind, [99] * 4, least_slip)
