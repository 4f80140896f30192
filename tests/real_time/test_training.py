"""Play keeps its clock whatever the trainer does. How well is measured in the benchmarks."""

import numpy as np
import pytest
from export.rig import call
from helpers import game, lines, wait_until
from real_time.live_games import Alternate, Logged

import rollcage

pytestmark = pytest.mark.integration

QUICK = {
    "ppo": {"ppo": {"rollout": 32}},
    "dqn": {"dqn": {"start_steps": 50}},
    "sac": {"sac": {"start_steps": 50}},
    "dreamer": {"dreamer": {"batch": 4, "length": 8, "train_ratio": 4}},
}


def named(name):
    return game(name, "real_time/live_games.py")


def train(folder, name="Logged", steps=200, rate=200, game_args={}, **settings):  # noqa: B006
    args = {"log": str(folder / "log{copy}")} | game_args
    return rollcage.train(
        named(name), steps=steps, out=folder / "run", quiet=True, real_time=rate, env_args=args, **settings
    )


def log_of(folder, copy=0):
    return (folder / f"log{copy}").read_text().split()


class Stall(rollcage.Callback):
    """Holds the trainer until the game has played five more rollouts."""

    def __init__(self, folder):
        self.folder = folder
        self.is_done = False

    def on_update(self, run, metrics):
        if not self.is_done:
            before = len(log_of(self.folder))
            self.is_done = wait_until(lambda: len(log_of(self.folder)) > before + 180, seconds=30)


@pytest.mark.parametrize("algo", QUICK)
def test_play_goes_on_while_the_trainer_is_held_up_and_no_step_is_lost(algo, tmp_path):
    settings = QUICK[algo] | {"eval": {"every": 100}, "checkpoint": {"every_seconds": 0}}
    run = train(
        tmp_path, "Steered" if algo == "sac" else "Logged", 400, algo=algo, callbacks=[Stall(tmp_path)], **settings
    )
    metrics = lines(run.path / "metrics.jsonl")
    assert any(each["skipped_updates"] for each in metrics) and "eval/mean_return" in metrics[-1]
    # Nothing but training has played, so every episode is whole.
    episodes = " ".join(log_of(tmp_path)).split("reset")[1:-1]
    assert {len(each.split()) for each in episodes} == {10}
    assert metrics[-1]["episodes"] == run.steps // 10 and not rollcage.load(run).deterministic


def test_no_step_comes_before_its_time_in_training_or_evaluation(tmp_path):
    run = train(tmp_path, steps=64, rate=50, **QUICK["ppo"])
    (tmp_path / "log0").unlink()
    rollcage.evaluate(run, episodes=5)
    times = np.array([float(each) for each in log_of(tmp_path) if each != "reset"])
    assert (times - times[0] > (np.arange(len(times)) - 1) / 50).all()


def test_a_game_that_cannot_keep_up_is_a_metric_and_a_finding(tmp_path):
    run = train(tmp_path, steps=96, game_args={"step_seconds": 0.015}, **QUICK["ppo"])
    assert lines(run.path / "metrics.jsonl")[-1]["late_steps"] > 0.8
    assert "late-steps" in [each.name for each in run.findings]


def test_copies_get_a_worker_each_and_outlive_faults_and_a_resume(tmp_path):
    run = train(tmp_path, "Several", steps=600, game_args={"fails_at": 75}, workers=1, **QUICK["ppo"])
    assert run.faults >= 3 and "workers: 3" in (run.path / "config.yaml").read_text()
    assert rollcage.resume(run, steps=run.steps + 100, quiet=True).steps > run.steps


@pytest.mark.parametrize(
    ("env", "settings", "said"),
    [(Logged(), {}, "plays on in a worker"), (named("Logged"), {"action_repeat": 2}, "lower real_time")],
)
def test_what_cannot_keep_a_clock_is_refused(env, settings, said, tmp_path):
    with pytest.raises(rollcage.InputError, match=said):
        rollcage.train(env, out=tmp_path / "run", quiet=True, real_time=10, **settings)


def test_check_plays_it_once_and_on_the_clock(tmp_path):
    result = rollcage.check(named("Logged"), seconds=2, real_time=100, env_args={"log": str(tmp_path / "log0")})
    assert result.ok and "clock" in next(each.message for each in result.findings if each.topic == "seeding")


@pytest.mark.parametrize(("algo", "steps"), [("ppo", 6000), ("dqn", 3000)])
def test_a_policy_that_sees_its_last_action_can_alternate_and_keeps_it_in_its_state(algo, steps, tmp_path):
    run = rollcage.train(Alternate, algo, steps, tmp_path / "run", quiet=True, workers=0, last_actions=2)
    assert rollcage.evaluate(run, episodes=2, sample=False).mean_return == 10
    policy = rollcage.load(run)
    actions = []
    state = None
    for _ in range(6):
        action, state = policy.act([0.0], state, deterministic=True)
        actions.append(action)
    assert actions in ([0, 1] * 3, [1, 0] * 3)
    for suffix in (".h", ".onnx"):  # each is compared with the policy as it is written
        rollcage.export_policy(run, tmp_path / f"policy{suffix}")
    file = rollcage.export_policy(run, tmp_path / "policy.mjs", deterministic=True)
    assert call(file, [[[0.0]]] * 6) == actions


def test_demonstrations_and_a_clone_serve_a_policy_that_sees_its_actions(tmp_path):
    episodes = [rollcage.Episode(np.zeros((12, 1), np.float32), np.arange(11) % 2, np.ones(11))] * 8
    clone = rollcage.train(Alternate, "bc", out=tmp_path / "clone", data=episodes, quiet=True, workers=0)
    options = {"start_from": clone.path, "data": episodes, "last_actions": 1, "record": True}
    run = rollcage.train(Alternate, steps=3000, out=tmp_path / "run", quiet=True, workers=0, **options)
    assert rollcage.evaluate(run, episodes=2, sample=False).mean_return == 10
    assert next(iter(rollcage.read_episodes(run))).observations.shape[1:] == (1,)
