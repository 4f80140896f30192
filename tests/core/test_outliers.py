import numpy as np
import pytest
from core.support import untrained
from games import Signal
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.common.outliers import RewardLimiter, mean_without_outliers, reward_bound


def deviation_after(*batches):
    space, said = spaces.Box(-np.inf, np.inf, (1,)), []
    normaliser = Normaliser(untrained(space, spaces.Discrete(2)).actor().encoder, warn=said.append)
    for batch in batches:
        normaliser.update({"obs": np.float32(batch)[:, None]})
    return 1 / normaliser.stats["encoder.stats.0.scale"][0], said


STEADY = [-1, 1] * 100


@pytest.mark.parametrize(
    "batches",
    [[[*STEADY, 1e9]], [STEADY, [*STEADY, -1e5]], [STEADY, [1e30] * 3 + STEADY[:6]], [STEADY, [1e9], STEADY, [1e9]]],
    ids=["first batch", "later", "a third of a batch", "again and again"],
)
def test_outliers_stay_out_of_the_running_statistics(batches):
    deviation, said = deviation_after(*batches)
    assert deviation == pytest.approx(1, abs=0.02)
    assert len(said) == 1 and "'obs'" in said[0]


@pytest.mark.parametrize(
    "batches",
    [[[0] * 199 + [1]], [[0] * 190 + [50_000] * 10], [STEADY, [80_000, 90_000] * 100], [[1e9, 1e9 + 256] * 100]],
    ids=["a rare flag", "a distance that is often 0", "a new level", "a clock"],
)
def test_large_but_ordinary_values_are_measured(batches):
    deviation, said = deviation_after(*batches)
    assert deviation == pytest.approx(np.concatenate(batches).std(), rel=1e-3) and not said


def limited(limiter, last):
    return limiter.limit(np.array([-1.0] * 199 + [last]))[-1]


def test_a_jackpot_is_learned_in_full_once_it_recurs_and_a_glitch_never_is():
    jackpots, glitches = RewardLimiter(), RewardLimiter()
    assert [limited(jackpots, 1e5) for _ in range(4)] == [10, 100, 1e5, 1e5]
    assert [limited(glitches, -1e9) for _ in range(12)] == [-10] * 12
    assert limited(RewardLimiter(), 1000) == 1000


def test_a_game_whose_rewards_are_all_large_keeps_them():
    rewards = np.array([3e7, -5e7, 4e7])
    assert RewardLimiter().limit(rewards) is rewards


def test_one_outlying_return_does_not_decide_a_score():
    assert mean_without_outliers([1.0] * 50 + [3.0] * 50 + [1e9]) == 2
    assert mean_without_outliers([0.0] * 8 + [5000.0] * 2) == 1000


class Glitch(Signal):
    observation_space = spaces.Box(-np.inf, np.inf, (3,), np.float32)

    def __init__(self, copy, part):
        self.part, self.steps_left = part, 200 if copy == 0 else -1

    def step(self, action):
        result = list(super().step(action))
        self.steps_left -= 1
        if self.steps_left == 0:
            result[self.part] += np.float32(1e9)
        return tuple(result)


@pytest.mark.parametrize("part", [0, 1], ids=["observation", "reward"])
def test_a_run_learns_through_one_huge_value_and_says_so(tmp_path, part):
    args = {"copy": "{copy}", "part": part}
    run = rollcage.train(Glitch, steps=12_000, out=tmp_path, workers=0, ppo={"rollout": 64}, env_args=args)
    assert 0.9 <= run.mean_return <= 1
    assert any("glitch" in event.get("message", "") for event in lines(tmp_path / "events.jsonl"))
    (best,) = (tmp_path / "checkpoints").glob("best-*")
    assert int(best.name.split("-")[-1]) > 4000


def test_a_few_matches_are_too_few_to_call_one_of_them_rare():
    assert mean_without_outliers([1.0] * 9 + [-5000.0]) == pytest.approx(-499.1)
    assert mean_without_outliers([1.0] * 9 + [-1e9]) == 1


def test_values_that_stay_huge_become_the_usual_ones():
    money = [2e6, 8e6] * 100
    deviation, _ = deviation_after([0] * 200, *[money] * 40)
    assert deviation == pytest.approx(3.2e6, rel=0.05)
    limiter = RewardLimiter(largest=1.0)
    assert [limiter.limit(np.array(money))[-1] for _ in range(4)] == [10, 10, 8e6, 8e6]


def test_a_huge_prize_that_is_won_more_than_once_counts_in_the_score():
    assert mean_without_outliers([0.0] * 60 + [2e6] * 40) == 800_000
    assert mean_without_outliers([0.0] * 18 + [2e6] * 2) == 200_000
    assert mean_without_outliers([0.0, 0.0, 0.0, 2e6]) == 500_000
    assert mean_without_outliers([0.0] * 60 + [2e6] * 40 + [1e30]) == 800_000


@pytest.mark.parametrize(("episodes", "learned"), [(2, 2e6), (50, 10)], ids=["in half of them", "in one of fifty"])
def test_a_huge_prize_is_learned_in_full_if_many_episodes_win_it(episodes, learned):
    limiter = RewardLimiter()
    for _ in range(12):
        limiter.limit(np.zeros(200), episodes // 2)
        last = limiter.limit(np.array([0.0] * 199 + [2e6]), episodes // 2)[-1]
    assert last == learned


def test_a_reading_that_is_huge_in_a_large_minority_of_steps_is_measured():
    money = [0] * 120 + [2e6] * 80
    deviation, _ = deviation_after(*[money] * 100)
    assert deviation == pytest.approx(np.std(money), rel=0.02)


def test_one_huge_reward_among_demonstrations_is_held_to_the_largest_other():
    rewards, starts = np.tile([0.0, 0.0, -0.5], 20), np.arange(0, 60, 3)
    assert reward_bound(rewards, starts) is None
    rewards[3:5] = 1e9
    assert reward_bound(rewards, starts) == 0.5
    rewards[2::3] = 2e6
    assert reward_bound(rewards, starts) is None
    assert reward_bound(np.array([1, 2, 1e9, 1]), np.array([0])) == 2
