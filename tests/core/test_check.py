import contextlib
import functools
import itertools
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from core.support import opened
from games import Signal
from gymnasium import spaces
from helpers import cli, game
from off_policy.goal_games import Archer, Reach

import rollcage
from rollcage.dry_run.forecast import Needs, Throughput, advice, forecast
from rollcage.probing.independence import IndependenceProbe
from rollcage.probing.probe import probe_game
from rollcage.settings.algorithms import ALGORITHMS

pytestmark = pytest.mark.integration


def findings(env, **settings):
    result = rollcage.check(env, seconds=1, workers=0, **settings)
    return result.ok, {(finding.level, finding.topic): finding.message for finding in result.findings}


class Chatty(Signal):
    def show(self):
        print("drawing")
        os.write(1, b"from a C library\n")
        return super().show().tolist()


class Casual(Signal):
    def next_lamp(self):
        return np.random.randint(3)


class ShortSighted(Signal):
    observation_space = spaces.Dict(lidar=Signal.observation_space)

    def show(self):
        return {"lidar": np.ones(1)}


def test_a_sound_game_gets_a_full_account():
    ok, found = findings(Signal)
    assert ok and {level for level, _ in found} == {"note"}
    assert {topic for _, topic in found} == {
        "api",
        "spec",
        "speed",
        "episodes",
        "seeding",
        "copies",
        "network",
        "forecast",
        "advice",
    }


@pytest.mark.parametrize(
    ("env", "seconds_per_step", "fitting", "advised"),
    [
        (Signal, 1e-5, ["ppo", "dqn", "dreamer"], "PPO"),
        (Signal, 5e-3, ["ppo", "dqn", "dreamer"], "--algo dqn"),
        (Signal, 1.0, ["ppo", "dqn", "dreamer"], "--algo dreamer"),
        (Archer, 1e-5, ["ppo", "sac", "dreamer"], "PPO"),
        (Archer, 5e-3, ["ppo", "sac", "dreamer"], "--algo sac"),
        (Reach, 1e-5, ["ppo", "sac", "dreamer"], "--algo sac"),  # it has goals
    ],
)
def test_each_algorithm_that_fits_gets_a_forecast_and_one_is_advised(env, seconds_per_step, fitting, advised):
    with opened(env) as open_game:
        forecasts = forecast(open_game, probe_game(open_game), Throughput(seconds_per_step, 1, 1, waits=False))
    assert [each.algo for each in forecasts] == fitting
    assert advice(forecasts, Needs()).startswith(f"Use {advised}")


def test_a_game_that_ignores_its_seed_is_noticed():
    class Unseeded(Signal):
        def next_lamp(self):
            return int(np.random.default_rng().integers(3))

    ok, found = findings(Unseeded)
    assert ok and ("warning", "seeding") in found


def test_copies_that_share_one_game_are_an_error():
    server = Signal()

    class Client(Signal):
        def reset(self, **options):
            return server.reset(**options)

        def step(self, action):
            return server.step(action)

    ok, found = findings(Client)
    assert not ok and "{copy}" in found["error", "copies"]
    assert findings(Client, envs=1)[0]


@pytest.mark.parametrize("workers", [0, 1])
def test_copies_that_share_only_the_global_generators_are_no_error(workers):
    result = rollcage.check(game("Casual", "core/test_check.py"), seconds=1, workers=workers)
    assert result.ok and [finding.level for finding in result.findings if finding.topic == "copies"] == ["note"]


class Strict(Signal):
    """Raises on one answer in three, after a lucky start."""

    def __init__(self, moves, turns):
        self.moves, self.turns = moves, turns

    def grade(self, action):
        if next(self.moves) > 30 and action == (self.lamp + 1) % 3:
            raise ValueError("that move is illegal")
        return 1.0


@pytest.mark.parametrize(("turns", "level"), [(4, "warning"), (40, "error")])
def test_check_and_train_agree_on_a_game_that_raises_on_illegal_moves(tmp_path, turns, level):
    def strict():
        return functools.partial(Strict, itertools.count(), turns)

    ok, found = findings(strict())
    assert "action_mask" in found[level, "faults"] and ok == (level == "warning")
    # With no patience, one moment in which every copy has been unlucky would end a run that `check` lets pass.
    faults = {"retries": 3} if ok else {"retries": 3, "patience": 0}
    with contextlib.nullcontext() if ok else pytest.raises(rollcage.RunError, match="no progress"):
        run = rollcage.train(strict(), steps=2000, out=tmp_path, workers=0, faults=faults)
        assert run.faults > 50 and run.steps >= 2000


def test_endless_episodes_and_a_flat_reward_are_noticed():
    class Dull(Signal):
        def step(self, action):
            return self.show(), 0.0, False, False, {}

    assert {("warning", "episodes"), ("warning", "reward")} <= findings(Dull)[1].keys()


@pytest.mark.parametrize("workers", [0, 1])
def test_json_output_stays_clean_whatever_the_game_prints(workers):
    done = cli(
        "check",
        f"{__file__}:Chatty",
        "--workers",
        workers,
        "--seconds",
        0.2,
        "--json",
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    assert any("converted a list" in finding["message"] for finding in json.loads(done.stdout)["findings"])
    assert "drawing" in done.stderr and "from a C library" in done.stderr


def test_check_and_train_refuse_a_broken_game_in_the_same_words(tmp_path):
    ok, found = findings(ShortSighted)
    with pytest.raises(rollcage.InputError) as refusal:
        rollcage.train(ShortSighted, out=tmp_path / "run", workers=0)
    assert not ok and found["error", "game"] == str(refusal.value)
    assert "'lidar' has shape (1,), but the space declares (3,)" in str(refusal.value)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "args, words",
    [
        (["train", game("Signal"), "--set", "ppo.epoch=3"], "ppo.epochs"),
        (["train", game("Signal"), "--set", "out=there"], "no setting 'out'"),
        (["check", "CartPol-v1"], "CartPole-v1"),
        (["eval", "nowhere"], "no run at nowhere"),
    ],
)
def test_mistakes_get_a_plain_message_and_status_2(tmp_path, args, words):
    stderr = cli(*args, status=2, cwd=tmp_path).stderr
    assert words in stderr and "Traceback" not in stderr and not list(tmp_path.iterdir())


def test_help_names_every_algorithm():
    assert "|".join(ALGORITHMS) in cli("train", "--help", env=os.environ | {"COLUMNS": "200"}).stdout


def test_help_imports_nothing_heavy():
    code = "import sys, rollcage.cli; print({'numpy', 'pydantic', 'jax'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


dice = np.random.default_rng()


class ModuleDice(Signal):
    def reset(self, *, seed=None, options=None):
        global dice
        dice = dice if seed is None else np.random.default_rng(seed)
        return super().reset(seed=seed)

    def next_lamp(self):
        return int(dice.integers(3))


class SamplesItsSpace(Signal):
    observation_space = spaces.Dict(lamp=spaces.Box(0, 1, (3,)))

    def show(self):
        return self.observation_space.sample()


@pytest.mark.parametrize("env", [ModuleDice, SamplesItsSpace])
def test_copies_that_share_only_a_generator_of_their_module_or_class_are_no_error(env):
    assert findings(env)[1]["note", "copies"] == "Two copies don't disturb each other."


def test_a_game_that_ignores_its_seed_is_not_taken_for_a_shared_one_by_chance():
    class TwoStarts(Signal):
        turns = 100

        def reset(self, **options):
            self.turn, self.lamp = 0, next(coins)
            return self.show(), {}

        def next_lamp(self):
            return self.lamp

    coins = iter(np.random.default_rng(0).integers(2, size=10_000))
    for _ in range(40):
        with opened(TwoStarts) as game:
            assert IndependenceProbe(game, seconds_per_tick=1e-5).keep_apart(copies=2, workers=0).workers == 0


def test_a_key_that_leaves_its_bounds_is_reported_once():
    class Drifts(Signal):
        shown = 0

        def show(self):
            self.shown += 1
            return super().show() + self.shown

    findings = rollcage.check(Drifts, seconds=1, workers=0).findings
    assert sum("outside its bounds" in finding.message for finding in findings) == 1
