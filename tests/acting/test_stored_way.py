"""What comes out of a run is what was trained."""

import shutil

import gymnasium
import numpy as np
import pytest
from acting import acting_games as games
from games import Signal
from helpers import lines

import rollcage
from rollcage import InputError
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.folder import RunFolder
from rollcage.training.hooks import acting
from rollcage.watching.watch.runs import RunList

pytestmark = pytest.mark.integration

SMALL = {"workers": 0, "quiet": True, "net": {"hidden": [16]}, "ppo": {"rollout": 32, "minibatch": 128, "lr": 0.01}}


def train(env, out, steps, **settings):
    return rollcage.train(env, steps=steps, out=out, **SMALL | settings)


@pytest.fixture(scope="module")
def stairs(tmp_path_factory):
    keep_all = {"every_seconds": 0, "keep": 100}
    out = tmp_path_factory.mktemp("stairs")
    return train(games.Stairs, out, 10_000, checkpoint=keep_all)


def test_a_policy_that_needs_chance_samples_and_scores_what_the_summary_says(stairs, capfd):
    played = rollcage.evaluate(stairs, episodes=200, quiet=True).mean_return
    assert not stairs.deterministic and played == pytest.approx(-8, abs=1)
    assert stairs.score.mean == pytest.approx(played, abs=1) and stairs.score.error < 0.5
    assert rollcage.evaluate(stairs, sample=False, quiet=True).mean_return == -40
    assert capfd.readouterr().err.count("--sample") == 1


@pytest.mark.parametrize("best", [False, True])
def test_act_follows_the_stored_way_unless_it_is_told(stairs, best):
    policy = rollcage.load(stairs, best=best, seed=0)
    assert not policy.deterministic and {policy.act([1.0])[0] for _ in range(50)} == {0, 1}
    assert len({policy.act([1.0], deterministic=True)[0] for _ in range(50)}) == 1
    chances = policy.probabilities([1.0])
    assert np.mean(policy.act(np.ones((4000, 1)))[0]) == pytest.approx(chances[1], abs=0.03)
    assert policy.probabilities([1.0], mask=[0, 1]).tolist() == [0, 1]


def test_a_checkpoint_from_the_middle_of_the_run_has_the_way_too_and_can_be_named(stairs, tmp_path):
    middle = Checkpoints(stairs.path).paths()[2]
    assert not rollcage.load(middle).deterministic
    assert rollcage.evaluate(middle, episodes=50, quiet=True).mean_return > -12
    assert rollcage.export_policy(middle, tmp_path / "policy.h").exists()
    assert not rollcage.load(shutil.copytree(middle, tmp_path / "moved")).deterministic
    [watched] = RunList([str(middle)]).runs
    assert watched.checkpoint("latest").steps == int(middle.name.partition("-")[2]) < stairs.steps
    with pytest.raises(InputError, match="start_from"):
        rollcage.resume(middle, steps=20_000)
    with pytest.raises(InputError, match="without its run"):
        rollcage.resume(tmp_path / "moved")
    with pytest.raises(InputError, match="--best"):
        rollcage.load(middle, best=True)
    assert not train(games.Stairs, tmp_path / "branch", 256, start_from=middle).deterministic


def test_comparing_takes_its_stated_share_of_a_run(stairs):
    assert 0 < Checkpoints(stairs.path).load().state.acting.steps_spent <= 2 * (0.01 + 0.03) * 10_000


@pytest.mark.parametrize(("copies", "cost"), [(16, 1), (64, 4)])
def test_a_large_batch_pays_for_a_comparison_by_the_tick(tmp_path, copies, cost):
    """Sixteen copies stand in for it, and their ticks take as long as its own."""
    run = train("CartPole-v1", tmp_path, 200_000, batched=True, envs=copies, ppo={"lr": 0.0, "epochs": 1})
    earned = 0.01 * run.steps + 1000
    assert earned / cost / 4 < Checkpoints(run.path).load().state.acting.steps_spent <= 2 * earned / cost


def test_a_clone_of_play_that_needs_chance_samples(stairs, tmp_path):
    rollcage.evaluate(stairs, episodes=100, record=tmp_path / "demos", quiet=True)
    clone = rollcage.train(games.Stairs, "bc", out=tmp_path / "clone", data=tmp_path / "demos", workers=0, quiet=True)
    assert not clone.deterministic and clone.score.mean > -10


def test_a_policy_that_is_better_greedy_stays_so(tmp_path):
    run = train(Signal, tmp_path, 1500)
    assert run.deterministic and run.score.mean == pytest.approx(1) and run.mean_return < 0.99


@pytest.mark.parametrize(("env", "deterministic"), [(games.Race, True), (games.HiddenCoin, False)])
def test_rivals_sample_unless_they_see_everything_and_their_best_is_the_latest(tmp_path, env, deterministic):
    lineup = [{"seats": {}}, {"seats": {"b": "past"}}]
    run = train(env, tmp_path, 2000, lineup=lineup, policies={"past": {"kind": "past", "every": 1000}})
    best = Checkpoints(tmp_path).best()
    assert run.deterministic == best.policies["main"].deterministic == deterministic
    assert best.steps == run.steps and best.state.best_score is None and run.score is None


def test_short_matches_that_end_first_neither_stop_a_run_nor_make_its_best(tmp_path):
    run = train(games.QuickWins, tmp_path, 8000, envs=32, ppo={"rollout": 8}, stop={"mean_return": 0.8})
    assert lines(tmp_path / "metrics.jsonl")[0]["mean_return"] == 1
    assert run.stopped_by == "steps" and 0.3 < Checkpoints(tmp_path).best().state.best_score < 0.6


def test_schedules_end_where_the_clock_ends_the_run(tmp_path):
    ppo = SMALL["ppo"] | {"lr": {"start": 1.0e-3, "end": 0.0}}
    rates = []

    class Rates(rollcage.Callback):
        def on_update(self, run, metrics):
            rates.append(metrics["ppo/lr"])

    run = train(
        Signal, tmp_path, 10**9, ppo=ppo | {"overlap": True}, workers=1, stop={"seconds": 2}, callbacks=[Rates()]
    )
    assert rates[-1] < 5e-4 and run.score is not None


def test_agents_that_see_the_same_are_told_which_they_are(tmp_path):
    run = train(games.Duet, tmp_path, 4000)
    assert rollcage.evaluate(run, episodes=20, quiet=True, record=tmp_path / "seen").mean_return == 1
    policy = rollcage.load(run)
    assert policy.act([2, 2], agent=["low", "high"])[0].tolist() == [2, 0] and policy.act(0, agent="high")[0] == 1
    with pytest.raises(InputError, match="low, high"):
        policy.act(0)
    assert rollcage.resume(run, steps=4500, quiet=True).mean_return > 0.8


def test_agents_with_policies_of_their_own_need_no_name(tmp_path):
    run = train(games.Duet, tmp_path, 500, lineup={"low": "one", "high": "other"})
    assert rollcage.load(run, "one").act(0)[0] in range(3)


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_a_list_that_outgrows_its_slots_loses_no_item(tmp_path, algo):
    own = SMALL["ppo"] if algo == "ppo" else {"start_steps": 100, "batch": 16}
    settings = {"workers": 0, "quiet": True, "envs": 4, "record": True, "net": {"hidden": [16]}, algo: own}
    run = rollcage.train(games.Queue, algo, 1500, tmp_path, env_args={"long_after": 40}, **settings)
    assert run.steps >= 1500 and Checkpoints(tmp_path).load().game.capacity >= 100
    assert {len(each.observations[0]) for each in rollcage.read_episodes(run)} == {3, 100}
    longer = np.zeros((300, 3), np.float32)
    longer[-1, 2] = 1
    assert rollcage.load(run).act(longer)[0] == 2


class LongHaul(gymnasium.Env):
    """Each of its 100 steps pays the action."""

    observation_space = action_space = gymnasium.spaces.Discrete(2)

    def reset(self, seed=None, options=None):
        self.time = 0
        return 0, {}

    def step(self, action):
        self.time += 1
        return 0, float(action), self.time == 100, False, {}


def test_checkpoints_sample_while_greedy_play_is_untried_and_the_end_settles_it(tmp_path, monkeypatch):
    monkeypatch.setattr(acting, "_FIRST_AT", 256)  # matches are then too long for any comparison before the end
    run = train(LongHaul, tmp_path, 2048, checkpoint={"every_seconds": 0, "keep": 100})
    checkpoints = [RunFolder.find(path).checkpoint() for path in Checkpoints(tmp_path).paths()]
    ways = {each.steps: each.policies["main"].deterministic for each in checkpoints}
    assert ways == {steps: steps <= 1024 or steps == 2048 for steps in range(256, 2049, 256)}
    assert run.deterministic
