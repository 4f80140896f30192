"""The runner and the search, over trials that only write metrics: each poll is a tenth of a run."""

import contextlib
import io
import json
import shutil
import sys
from pathlib import Path

import pytest
from helpers import game, lines

from rollcage import InputError
from rollcage.settings.yaml_io import read_yaml
from rollcage.sweep import runner
from rollcage.sweep.file import SweepFile
from rollcage.sweep.result import SweepResult


class Machine:
    """A back end with four cores, which is interrupted when it runs out of polls."""

    def __init__(self):
        self.launched = []
        self.running = set()
        self.most = 0
        self.polls_left = float("inf")

    def cores(self):
        return 4

    def start(self, command):
        verb, source, *rest = command.arguments
        path = Path(rest[1] if verb == "train" else source)
        if verb == "train":
            path.mkdir()
            shutil.copy(source, path / "config.yaml")
        self.launched.append((verb, path.name))
        self.running.add(trial := Pretend(self, path))
        self.most = max(self.most, len(self.running))
        return trial


class Pretend:
    """Its return climbs to 100 less the squared distance of `env_args.x` from 3."""

    def __init__(self, machine, path):
        self.machine = machine
        self.metrics = path / "metrics.jsonl"
        self.config = read_yaml(path / "config.yaml")

    def outcome(self):
        self.machine.polls_left -= 1
        if self.machine.polls_left == 0:
            raise KeyboardInterrupt
        if self not in self.machine.running:
            return 130
        if (tenth := len(lines(self.metrics)) + 1) > 10:
            self.stop()
            return 0
        score = 10 * tenth - (self.config["env_args"].get("x", 3) - 3) ** 2
        # With a curriculum, only the poorest scorer gets past the first stage.
        stage = {"curriculum/stage": int(self.config["env_args"]["x"] > 7)} if self.config.get("curriculum") else {}
        with self.metrics.open("a") as file:
            print(json.dumps({"steps": 10 * tenth, "mean_return": score, **stage}), file=file)
        return None

    def stop(self):
        self.machine.running.discard(self)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(runner, "open_backend", lambda _: contextlib.nullcontext(machine))
    monkeypatch.setattr(runner, "_POLL_SECONDS", 0)
    return machine


@pytest.fixture
def sweep(tmp_path, machine):
    def sweep(text, env="CartPole-v1"):
        (tmp_path / "a.yaml").write_text(f"env: {env}\nsteps: 100\n{text}")
        sweep_file = SweepFile(tmp_path / "a.yaml", {})
        return SweepResult(runner.run_sweep(sweep_file, tmp_path / "out"))

    return sweep


def ranked(outcome):
    return [each["settings"]["env_args.x"] for each in outcome.to_json()["ranking"]]


GRID = "env_args.x: {grid_search: [0, 4, 8]}\n"
SEARCH = "env_args.x: {uniform: [-10, 10]}\nsweep: {trials: 20, parallel: 1"


@pytest.mark.parametrize(
    ("extra", "env", "most"),
    [
        ("", "CartPole-v1", 4),
        ("workers: 2", "CartPole-v1", 2),
        ("env_args.port: '{copy+8000}'", "CartPole-v1", 1),
        ("", "godot", 1),
        ("", game("Lonely", "sweep/sweep_games.py"), 1),
    ],
)
def test_trials_run_side_by_side_as_far_as_the_cores_and_the_game_allow(sweep, machine, extra, env, most):
    assert list(dict.fromkeys(ranked(sweep(f"{GRID}sweep: {{seeds: 2}}\n{extra}", env)))) == [4, 0, 8]
    assert (machine.most, len(machine.launched)) == (most, 6)


def test_a_later_stage_ranks_above_a_higher_score_on_an_earlier_one(sweep):
    stages = "curriculum: [{until: {mean_return: 9}}, {set: {length: {uniform: [1, 2]}}}]\n"
    outcome = sweep(GRID + stages)
    assert ranked(outcome) == [8, 4, 0] and str(outcome).count("1 short of the last stage") == 2
    shutil.rmtree(outcome.best.parent)
    assert ranked(sweep(stages + SEARCH + "}"))[0] > 7


def test_the_goal_can_be_the_lowest(sweep):
    assert ranked(sweep(GRID + "sweep: {goal: min}")) == [8, 0, 4]


def test_a_metric_that_no_trial_reports_is_explained(sweep):
    outcome = sweep(GRID + "sweep: {metric: mean_retrun}")
    assert outcome.best is None and "Did you mean 'mean_return'" in str(outcome)


def test_an_edited_file_runs_only_what_is_new(sweep, machine, capsys):
    sweep(GRID)
    assert ranked(sweep("env_args.x: {grid_search: [3, 4, 8]}\nsweep: {seeds: 2}")) == [3, 4, 8]
    assert len(machine.launched) == 3 + 4 and "1 earlier trial(s) no longer match" in capsys.readouterr().err


def test_a_search_closes_in_on_the_best_value_and_prunes_poor_ones(sweep, machine):
    ranking = sweep(SEARCH + ", seeds: 2}").to_json()["ranking"]
    assert len(ranking) == 20 and abs(ranking[0]["settings"]["env_args.x"] - 3) < 0.5
    pruned = [each["trials"] for each in ranking if each["trials"][0]["status"] == "pruned"]
    assert len(pruned) >= 5 and all(30 <= first["steps"] < 100 and not second["steps"] for first, second in pruned)
    assert len(machine.launched) == 40 - len(pruned)


def test_pruning_can_be_turned_off(sweep):
    assert "pruned" not in str(sweep(SEARCH.replace("20", "8") + ", prune: false}"))


def test_an_interrupted_search_keeps_its_draws_and_what_it_learned(sweep, machine):
    machine.polls_left = 11 * 3 + 2
    with pytest.raises(KeyboardInterrupt):
        sweep(SEARCH + "}")
    earlier = list(machine.launched)
    outcome = sweep(SEARCH + "}")
    assert len(earlier) == 4 and machine.launched[4] == ("resume", earlier[3][1])
    assert len(machine.launched) == 21 and len(set(ranked(outcome))) == 20 and "pruned" in str(outcome)


def test_a_terminal_gets_one_live_table(sweep, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    sweep("env_args.name: {grid_search: ['[/bold]', b]}")
    assert all(text in terminal.getvalue() for text in ("env_args.name=[/bold]", "running", "50%", "0 of 2 trials"))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("notes.txt", "mine", "isn't empty"),
        ("sweep.json", "{", "is damaged"),
        ("sweep.json", '{"format": 1, "draws": {}, "trials": {"a": {"name": "../x", "status": "done"}}}', "is damaged"),
        ("sweep.json", '{"format": 3}', "Upgrade"),
    ],
)
def test_a_folder_that_is_not_a_sound_sweep_is_left_alone(sweep, machine, tmp_path, name, content, words):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text(content)
    with pytest.raises(InputError, match=words):
        sweep(GRID)
    assert (tmp_path / "out" / name).read_text() == content and not machine.launched


def test_a_search_without_optuna_says_how_to_get_it(sweep, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(InputError, match="'sweep' extra"):
        sweep(SEARCH + "}")
    assert not (tmp_path / "out").exists()
