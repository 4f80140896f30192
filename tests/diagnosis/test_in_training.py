from dataclasses import replace

import numpy as np
import pytest
from diagnosis.flawed_games import Adrift, Ferry, PaysMillions
from gymnasium import spaces
from helpers import game, invoke_json, lines

import rollcage
from rollcage.probing.baseline import RandomBaseline
from rollcage.report import write_report
from rollcage.runs.diagnosis import read_diagnosis
from rollcage.runs.stats import RunStats
from rollcage.training import opening
from rollcage.workers.messages import GameInfo

pytestmark = pytest.mark.integration

QUICK = {"workers": 0, "ppo": {"epochs": 2, "rollout": 64, "minibatch": 256}}


def flawed(name):
    return game(name, "diagnosis/flawed_games.py")


def test_a_finding_is_printed_at_once_and_outlasts_a_resume(tmp_path, capsys):
    class Reads(rollcage.Callback):
        def on_update(self, run, metrics):
            live.append(read_diagnosis(run.path))

    live = []
    run = rollcage.train(flawed("Blind"), steps=12_000, out=tmp_path / "run", callbacks=[Reads()], **QUICK)
    said = capsys.readouterr().err
    assert [finding.name for finding in live[6].findings] == ["observation-stuck"]
    assert live[6].random_return == run.random_return == pytest.approx(0.33, abs=0.2)
    assert said.count("so the policy is blind") == 1
    assert "Random play scored" in said.partition("Done:")[2]

    resumed = rollcage.resume(run, steps=14_000)
    assert [finding.name for finding in resumed.findings] == ["observation-stuck", "no-better-than-random"]
    assert resumed.random_return == run.random_return
    assert "never changes" in next(iter(write_report([run], tmp_path / "report.html").findings))


def test_random_play_leaves_a_seeded_run_as_it_was(tmp_path, monkeypatch):
    def weights(name):
        run = rollcage.train(flawed("Ferry"), steps=4096, out=tmp_path / name, quiet=True, **QUICK)
        return run.random_return, rollcage.load(run)._saved.arrays

    baseline, with_it = weights("with")
    monkeypatch.setattr(RandomBaseline, "can_play", False)
    no_baseline, without = weights("without")
    assert (baseline is None, no_baseline is None) == (False, True)
    assert all(np.array_equal(with_it[name], without[name]) for name in with_it)


def test_a_game_that_is_mended_before_a_resume_gets_a_new_baseline_and_no_collapse(tmp_path, monkeypatch, capsys):
    run = rollcage.train(PaysMillions, steps=12_000, out=tmp_path, **QUICK)
    assert [finding.name for finding in run.findings] == ["reward-out-of-scale"]
    monkeypatch.delattr(PaysMillions, "pay")
    resumed = rollcage.resume(run, steps=18_000, env=PaysMillions)
    assert not resumed.findings
    assert resumed.random_return == pytest.approx(0.33, abs=0.2)
    assert "so this is better" in capsys.readouterr().err.rpartition("Done:")[2]


@pytest.mark.slow
def test_each_stage_has_its_own_baseline_and_a_harder_one_is_no_collapse(tmp_path):
    class Reads(rollcage.Callback):
        def on_update(self, run, metrics):
            diagnosis = read_diagnosis(run.path)
            baselines[diagnosis.stage] = diagnosis.random_return

    baselines = {}
    stages = [{"set": {"limit": 24}, "until": {"steps": 24_000}}, {"set": {"limit": 2}}]
    run = rollcage.train(Ferry, steps=44_000, out=tmp_path, curriculum=stages, callbacks=[Reads()], **QUICK)
    assert baselines == {0: pytest.approx(0.33, abs=0.2), 1: pytest.approx(0.11, abs=0.05)}
    assert run.random_return == baselines[1] < run.mean_return < 0.6
    assert not [event for event in lines(tmp_path / "events.jsonl") if event["event"] == "finding"]


@pytest.mark.slow
def test_numbers_near_the_largest_allowed_are_named_and_the_run_that_cannot_learn_from_them_is_saved(tmp_path):
    class Vast(Ferry):
        observation_space = spaces.Box(-np.inf, np.inf, (2,), np.float32)

        def view(self):
            return super().view() * np.float32(9e36)

        def pay(self, docked):
            return 9e36 if docked else -9e36

    with pytest.raises(rollcage.RunError, match="stopped learning"):
        rollcage.train(Vast, steps=6000, out=tmp_path, quiet=True, **QUICK)
    assert "reward-out-of-scale" in [finding.name for finding in rollcage.resume(tmp_path, 8000, Vast).findings]


def extra_steps(monkeypatch, tmp_path, kind, probed, **settings):
    """Those that the game has played by the first update, beyond the run's own, if its probe had gone so."""
    played = []

    class Counts(kind):
        def step(self, action):
            played.append(action)
            return super().step(action)

    class Stops(rollcage.Callback):
        def on_update(self, run, metrics):
            run.stop()

    probe_game = opening.probe_game
    monkeypatch.setattr(opening, "probe_game", lambda game: replace(probe_game(game), **probed))
    settings |= {"faults": {"check_copies": False}, "quiet": True}
    run = rollcage.train(Counts, out=tmp_path, callbacks=[Stops()], **QUICK, **settings)
    return len(played) - run.steps


@pytest.mark.parametrize(
    ("kind", "probed", "settings", "least", "most"),
    [
        (Ferry, {"seconds_per_tick": 0.02}, {"steps": 100_000}, 700, 1100),
        (Adrift, {"seconds_per_tick": 0.02}, {"steps": 100_000}, 1400, 1700),  # which is replayed
        (Ferry, {"seconds_per_tick": 0.02}, {"steps": 10**9, "stop": {"seconds": 100}}, 200, 700),
        (
            Ferry,
            {"seconds_per_tick": 0.02, "loads": True, "game_info": GameInfo(last_reset=5)},
            {"steps": 100_000},
            0,
            50,
        ),
    ],
)
def test_a_slow_game_plays_at_random_for_a_small_share_of_its_run(
    monkeypatch, tmp_path, kind, probed, settings, least, most
):
    assert least <= extra_steps(monkeypatch, tmp_path, kind, probed, **settings) <= most


def test_a_run_that_is_limited_in_time_is_judged_by_the_steps_that_it_will_get(tmp_path, monkeypatch):
    monkeypatch.setattr(RunStats, "seconds", property(lambda stats: stats.steps / 10))
    run = rollcage.train(flawed("Unpaid"), steps=10**9, stop={"seconds": 1200}, out=tmp_path, quiet=True, **QUICK)
    [warned] = [event for event in lines(tmp_path / "events.jsonl") if event.get("level") == "warning"]
    assert (warned["name"], run.stopped_by) == ("reward-never-paid", "seconds")
    assert warned["steps"] < run.steps


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "steps", "flaw"),
    [
        ("Unpaid", 20_000, "reward-never-paid"),
        ("Endless", 20_000, "episodes-never-end"),
        ("Forgetful", 60_000, "collapse"),
        ("MeanPier", 60_000, "ending-pays"),
        ("FarPier", 60_000, "ending-pays"),
        ("Leaky", 60_000, None),
        ("Toll", 40_000, None),
    ],
)
def test_the_command_gives_what_only_training_can_show(tmp_path, name, steps, flaw):
    result = invoke_json("train", flawed(name), "--steps", steps, "--workers", 0, "--out", tmp_path)
    warned = [finding["name"] for finding in result["findings"] if finding["level"] == "warning"]
    assert warned == ([flaw] if flaw else [])
    if not flaw:
        assert result["random_return"] < result["mean_return"]
        assert not [event for event in lines(tmp_path / "events.jsonl") if event["event"] == "finding"]
