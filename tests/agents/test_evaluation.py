"""Seating other players for an evaluation, cross-play, and quotas."""

import gymnasium as gym
import numpy as np
import pytest
from agents.team_games import LAMPS, Fenced, Meet, Tell, Zoo, train
from helpers import HERE, cli_json, game, invoke

import rollcage
from rollcage import InputError

pytestmark = pytest.mark.integration


def test_a_run_is_scored_by_its_own_policies_in_its_own_lineup(follower):
    result = rollcage.evaluate(follower, episodes=3, env_args={"tagged": True})
    assert result.returns == [11, 11, 11]
    assert result.by_agent == {"left": 11, "right": 1}
    assert result.by_policy == {"main": 11, "steady": 1}
    assert result.info == {"action": 1}


def test_a_seat_takes_one_of_the_runs_own_policies(opposites):
    assert rollcage.evaluate(opposites, Tell, seats={"left": "high"}).by_agent == {"left": 2, "right": 2}


def test_a_seat_takes_the_policy_that_played_it_in_another_run(follower, opposites):
    result = rollcage.evaluate(follower, Tell, seats={"right": opposites})
    assert (result.mean_return, result.by_policy) == (1, {"main": 1, f"{opposites.path}:high": 2})


def test_functions_of_the_same_name_keep_their_own_seats(follower):
    result = rollcage.evaluate(follower, Tell, seats={"left": lambda obs: 0, "right": lambda obs: 2})
    assert (result.by_agent, result.mean_return) == ({"left": 0, "right": 2}, 1)


@pytest.mark.parametrize("name", ["agents.team_games:always_one", game("always_one", "agents/team_games.py")])
def test_a_seat_takes_a_function_by_name(opposites, name):
    assert rollcage.evaluate(opposites, Tell, seats={"r*": name}).by_policy == {"low": 0, "always_one": 1}


def test_random_guests_repeat_with_the_seed(follower):
    first, again, other = (
        rollcage.evaluate(follower, episodes=300, seats={"right": "random"}, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again
    assert first.returns != other.returns
    assert first.mean_return == pytest.approx(1 / 3, abs=0.08)


@pytest.mark.parametrize(
    "game, guest, message",
    [
        (Meet, "randon", "Can't seat 'randon'. Did you mean 'random'"),
        (Meet, "runs/none", "There is no run at"),
        (Meet, 3, "Can't seat 3"),
        (Meet, lambda obs: 3, "Policy '<lambda>' returned an action that can't be played.*outside Discrete"),
        (Meet, lambda obs: [1, 2], "Policy '<lambda>' returned an action that can't be played"),
        (Fenced, lambda obs: 2, "The action mask forbids option 2"),
    ],
)
def test_a_guest_that_cannot_play_is_refused(follower, game, guest, message):
    with pytest.raises(InputError, match=message):
        rollcage.evaluate(follower, game, seats={"right": guest})


def test_a_game_with_other_agents_is_refused(opposites):
    with pytest.raises(InputError, match="No agent is called 'left'"):
        rollcage.evaluate(opposites, Zoo)


def test_cross_play_scores_the_row_as_the_first_agent(follower, opposites):
    """As `left`, the runs choose 1 and 0; as `right`, 1 and 2."""
    table = rollcage.cross_play([follower, opposites], episodes=2, env_args={"tagged": True})
    assert [[cell.mean_return for cell in row] for row in table] == [[11, 10], [0, 0]]
    table = rollcage.cross_play([follower, opposites], Tell, episodes=2)
    assert [[cell.by_agent["right"] for cell in row] for row in table] == [[1, 2], [1, 2]]


def test_the_command_line_seats_guests_and_prints_a_cross_play_table(follower, opposites):
    seated = cli_json("eval", follower.path, "--seat", f"right={opposites.path}", cwd=HERE)
    assert seated["by_agent"] == {"left": 0, "right": 0}
    rows = invoke(
        "eval", follower.path, "--cross", opposites.path, "--set", "env_args.tagged=true", cwd=HERE
    ).stdout.splitlines()
    assert [[float(cell) for cell in row.split()[-2:]] for row in rows[-2:]] == [[11, 10], [0, 0]]


class Uneven(gym.Env):
    """Copy 0 plays episodes of 1 step, and copy 1 of 100. Each step pays 1."""

    observation_space, action_space = LAMPS, gym.spaces.Discrete(3)

    def __init__(self, copy=0):
        self.length = 100 if copy else 1

    def reset(self, *, seed=None, options=None):
        self.left = self.length
        return np.float32([1, 0, 0]), {}

    def step(self, action):
        self.left -= 1
        return np.float32([1, 0, 0]), 1.0, self.left == 0, False, {}


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    out, settings = tmp_path_factory.mktemp("uneven"), {"envs": 2, "env_args": {"copy": "{copy}"}}
    return train(Uneven, 1, out, **settings)


@pytest.mark.parametrize("episodes, short, long", [(1, 1, 0), (6, 3, 3), (7, 4, 3)])
def test_each_copy_has_a_quota_so_short_episodes_are_not_favoured(uneven, episodes, short, long):
    assert rollcage.evaluate(uneven, episodes=episodes).returns == [1] * short + [100] * long


def test_a_match_that_a_fault_cuts_short_is_played_again(follower, tmp_path):
    calls = tmp_path / "calls"

    class Brittle(Tell):
        def pay(self, actions):
            with calls.open("a") as file:
                file.write(".")
            if calls.read_text() == "...":
                raise OSError("lost the connection")
            return super().pay(actions)

    result = rollcage.evaluate(follower, Brittle, episodes=5, envs=1)
    assert (result.returns, result.faults, len(calls.read_text())) == ([1] * 5, 1, 6)


def test_cross_play_needs_several_agents(uneven):
    with pytest.raises(InputError, match="needs several agents"):
        rollcage.cross_play([uneven, uneven])


@pytest.mark.parametrize("key", ["ppo.lr", "policies.main.run"])
def test_a_setting_that_evaluation_would_ignore_is_refused(follower, key):
    with pytest.raises(InputError, match="has no effect on evaluation"):
        rollcage.evaluate(follower, **{key: "1"})
