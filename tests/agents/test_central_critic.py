"""A central critic sees the game's state, or every agent's observation."""

from statistics import fmean

import numpy as np
import pytest
from agents.scripted_games import NUMBER, Life, Move, Parallel, Step, Turns, matches
from agents.team_games import Secrets, SecretsWithState, Zoo
from helpers import lines

import rollcage

pytestmark = pytest.mark.integration

COMING_AND_GOING = [
    Step({"a": 1}),
    Step({"a": 2, "b": 3}),
    Step({"a": 4, "b": 5}, terminated="a"),
    Step({"b": 6}),
    Step({"b": 7}, truncated="b"),
]


def seen(life):
    return [obs for obs, _ in life.rows], life.final


@pytest.mark.parametrize("ticks", [1, 3, 16])
def test_joined_observations_hold_nothing_for_an_absent_agent(ticks):
    for a, b in matches(lambda: Parallel(COMING_AND_GOING), ticks, leaf="@global/0/obs", central=True):
        assert seen(a) == ([[1, 0], [2, 3]], [4, 5])
        assert seen(b) == ([[2, 3], [0, 5], [0, 6]], [0, 7])


@pytest.mark.parametrize("ticks", [1, 3, 16])
def test_joined_observations_hold_what_a_waiting_agent_last_saw(ticks):
    script = [Move("b"), Move("a"), Move("b"), Move("a", truncated="ab")]
    for a, b in matches(lambda: Turns(script), ticks, leaf="@global/0/obs", central=True):
        assert seen(a) == ([[1, 0], [3, 2]], [4, 4])
        assert seen(b) == ([[0, 0], [1, 2]], [4, 4])


@pytest.mark.parametrize("ticks", [1, 3, 16])
def test_the_state_is_that_of_each_decision_and_the_last_is_from_before_the_reset(ticks):
    class Stateful(Parallel):
        state_space = NUMBER

        def state(self):
            return np.float32([100 + self.at])

    expected = [
        Life("a", [(100, 0), (101, 0)], 102, "terminated"),
        Life("b", [(101, 0), (102, 0), (103, 0)], 104, "truncated"),
    ]
    assert matches(lambda: Stateful(COMING_AND_GOING), ticks, leaf="@global/state", central=True) == [expected] * 3


@pytest.mark.parametrize(
    "game, central, least, most",
    [(Secrets, False, -0.2, 0.2), (Secrets, True, 0.4, 0.6), (SecretsWithState, True, 0.9, 1.0)],
)
def test_a_central_critic_predicts_what_a_local_one_cannot(tmp_path, game, central, least, most):
    """Half of the reward's variance is in the partner's observation, and the other half only in the state."""
    ppo = {"central_critic": central, "rollout": 64, "epochs": 4}
    rollcage.train(game, steps=10_000, out=tmp_path, workers=0, quiet=True, ppo=ppo)
    assert least < fmean(row["ppo/explained_variance"] for row in lines(tmp_path / "metrics.jsonl")[-3:]) <= most


def test_a_central_critic_joins_any_spaces_resumes_and_leaves_the_policy_local(tmp_path):
    options = {"ppo": {"central_critic": True, "rollout": 8, "epochs": 1}, "net": {"frame_stack": 2, "hidden": 8}}
    rollcage.train(Zoo, steps=100, envs=2, out=tmp_path, workers=0, quiet=True, lineup={"fish": "random"}, **options)
    assert rollcage.resume(tmp_path, 200, quiet=True).steps >= 200
    assert all(row["ppo/gradient_steps"] for row in lines(tmp_path / "metrics.jsonl"))
    action, _ = rollcage.load(tmp_path).act(Zoo().observation_space("bird_0").sample())
    assert Zoo().action_space("bird_0").contains(action)
