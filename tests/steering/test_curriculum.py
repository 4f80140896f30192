"""Stages in a run, and callbacks that steer it. A `Dimmer`'s return is three times its level."""

import json

import pytest
from agents.team_games import Log, train
from helpers import cli, cli_json, game, lines
from steering.steered_games import Dimmer, Lock

import rollcage
from rollcage import InputError
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.config import for_new_run
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary
from rollcage.runs.stats import RunStats
from rollcage.settings.loading import build_settings
from rollcage.training.curriculum import Curriculum

FALLING = [
    {"set": {"level": 9, "copy": 5}, "until": {"mean_return": 27}},
    {"set": {"level": 4}, "until": {"steps": 384}},
    {"set": {"level": 2}},
]


def reports(run):
    return lines(run.path / "metrics.jsonl")


def stages_and_returns(run):
    return [(row["curriculum/stage"], row["mean_return"]) for row in reports(run)]


def test_each_stage_is_scored_alone_and_a_resume_goes_on_in_it(tmp_path):
    run = train(Dimmer, 384, tmp_path, curriculum=FALLING)
    assert stages_and_returns(run) == [(0, 27), (1, 12), (1, 12)]
    run = rollcage.resume(run, steps=768, quiet=True)
    assert stages_and_returns(run)[3:] == [(1, 12), (2, 6), (2, 6)]
    assert (run.stage, run.mean_return) == (2, 6)
    changes = [(each["stage"], each["steps"]) for each in lines(tmp_path / "events.jsonl") if each["event"] == "stage"]
    assert changes == [(1, 128), (2, 512)]


@pytest.mark.parametrize("settings", [{}, {"eval": {"every": 128}}])
def test_a_low_score_on_a_late_stage_is_the_best_and_evaluation_says_its_stage(tmp_path, settings):
    run = train(Dimmer, 640, tmp_path, curriculum=FALLING, checkpoint={"every_seconds": 0}, **settings)
    best = Checkpoints(tmp_path).load(best=True)
    assert (best.state.stage.number, best.state.best_score) == (2, 6)
    assert not list(tmp_path.glob("checkpoints/earlier-*"))
    scores = [rollcage.evaluate(run, **how) for how in ({}, {"best": True}, {"stage": 0}, {"curriculum": []})]
    assert [(each.stage, each.mean_return) for each in scores] == [(2, 6), (2, 6), (0, 27), (None, 3)]
    with pytest.raises(InputError, match="from 0 to 2"):
        rollcage.evaluate(run, stage=3)


def test_only_the_last_stages_return_stops_a_run(tmp_path):
    run = train(Dimmer, 5000, tmp_path, curriculum=FALLING, stop={"mean_return": 5})
    assert (run.stopped_by, run.stage, run.steps) == ("mean_return", 2, 640)


def test_a_rollout_that_was_collected_ahead_counts_for_its_own_stage(tmp_path):
    run = train(Dimmer, 1024, tmp_path, curriculum=FALLING, **{"ppo.overlap": True})
    assert set(stages_and_returns(run)) == {(0, 27), (1, 12), (2, 6)}


def test_an_edited_stage_starts_afresh_and_the_earlier_best_is_kept(tmp_path):
    run = train(Dimmer, 256, tmp_path, curriculum=FALLING)
    run = rollcage.resume(run, steps=384, quiet=True, curriculum=[FALLING[0], {"set": {"level": 1}}])
    assert (run.stage, run.mean_return) == (1, 3)
    assert len(list(tmp_path.glob("checkpoints/earlier-best-*"))) == 1


def test_a_stage_can_wait_for_what_a_callback_logs(tmp_path):
    class Tutor(rollcage.Callback):
        def on_update(self, run, metrics):
            run.log("doubt", 1000 - run.steps)

    stages = [{"until": {"doubt": {"below": 750}}}, {"set": {"level": 2}}]
    run = train(Dimmer, 384, tmp_path, curriculum=stages, callbacks=[Tutor()])
    assert stages_and_returns(run) == [(0, 3), (0, 3), (1, 6)]


def test_a_callback_sets_and_reads_attributes_which_stay_with_the_run(tmp_path):
    answers = []

    class Brighten(rollcage.Callback):
        def on_update(self, run, metrics):
            answers.append((run.call("level"), run.call("plus_copy", 10)))
            if run.steps == 128:
                run.set_attr("level", 5)

    run = train(Dimmer, 256, tmp_path, callbacks=[Brighten(), log := Log()], env_args={"copy": "{copy}"})
    assert answers == [([1] * 4, [10, 11, 12, 13]), ([5] * 4, [10, 11, 12, 13])]
    assert {each.total_reward for each in log.episodes} == {3, 15}
    assert rollcage.evaluate(run).mean_return == 15
    assert reports(rollcage.resume(run, steps=384, quiet=True))[-1]["info/level"] == 5


def test_a_name_that_a_callback_mistypes_is_refused_and_the_run_is_saved(tmp_path):
    class Clumsy(rollcage.Callback):
        def on_update(self, run, metrics):
            run.set_attr("levl", 5)

    with pytest.raises(InputError, match="Did you mean 'level'"):
        train(Dimmer, 256, tmp_path, callbacks=[Clumsy()])
    assert Checkpoints(tmp_path).load().steps == 128


def test_callbacks_get_every_metric_that_is_written(tmp_path):
    updates, written = [], []

    class Listener(rollcage.Callback):
        def on_update(self, run, metrics):
            updates.append(metrics)

        def on_report(self, run, metrics):
            written.append(metrics)

    run = train(Dimmer, 256, tmp_path, callbacks=[Listener()], eval={"every": 256}, curriculum=FALLING)
    assert written == [{name: value for name, value in row.items() if value is not None} for row in reports(run)]
    assert [set(each) for each in updates] == [set(row) for row in reports(run)]
    assert (updates[-1]["eval/mean_return"], updates[-1]["mean_return"], updates[-1]["info/level"]) == (12, 12, 4)


def judged(until, infos, updates=1, said=None):
    """What passes a stage after updates that each end one match for each of these infos."""
    stages = build_settings({"curriculum": [{"until": until}, {}]}).curriculum
    curriculum = Curriculum(stages, 0, RunStats(), EventLog(say=(said if said is not None else []).append), None)
    for _ in range(updates):
        curriculum.watch([EpisodeSummary("a", "main", 0, 0, 0, 1, True, info) for info in infos], len(infos))
        curriculum.judge({"mean_return": 1, **{f"info/{key}": value for key, value in infos[-1].items()}})
    return curriculum.passed_by


def test_a_few_lucky_matches_pass_no_stage():
    assert judged({"mean_return": 1}, [{}] * 19) is None
    assert judged({"mean_return": 1}, [{}] * 20) == ("mean_return", 1)
    assert judged({"info/won": 0.8}, [{"won": 0}] * 10 + [{"won": 1}] * 30) is None
    assert judged({"info/won": 0.75}, [{"won": 0}] * 10 + [{"won": 1}] * 30) == ("info/won", 0.75)


def test_a_metric_that_never_comes_is_named_once():
    judged({"info/wone": 1}, [{"won": 1}] * 20, updates=50, said=(said := []))
    assert len(said) == 1 and "'info/wone', which the run hasn't reported. Did you mean 'info/won'" in said[0]


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        ([{"set": {"a": 1}}, {"set": {"a": 2}}], "Stage 0 has no 'until'"),
        ([{"until": {"steps": 5}}], "last stage lasts to the end"),
        ([{"level": 3}], "no setting 'curriculum.0.level'. Those in curriculum.0 are set, until"),
        ([{"until": {"mean_reward": 1}}, {}], "Write 'mean_return'"),
        ([{"until": {"mean_return": "high"}}, {}], "a number to reach"),
        ([{"until": {"eval/mean_return": 1}}, {}], "needs eval.every"),
        ([{"set": {"a": {"uniform": [3, 1]}}}], "the lower first"),
        ([{"set": {"a": {"unifrom": [1, 3]}}}], "one of uniform"),
        ([{"set": {"a": {"randint": [0.5, 3]}}}], "whole numbers"),
        ([{"set": {"a": object()}}], "Pass objects with run.set_attr"),
    ],
)
def test_a_curriculum_that_cannot_work_is_refused(stages, message):
    with pytest.raises(InputError, match=message):
        build_settings({"curriculum": stages})


def test_a_range_in_a_file_is_not_taken_for_a_sweep(tmp_path):
    (tmp_path / "a.yaml").write_text("env: CartPole-v1\ncurriculum:\n  - {set: {length: {uniform: [0.4, 1]}}}\n")
    assert for_new_run(tmp_path / "a.yaml", {})[1].curriculum[0].set == {"length": {"uniform": [0.4, 1]}}


@pytest.mark.slow
def test_a_curriculum_opens_a_lock_that_chance_never_would_and_draws_no_warning(tmp_path):
    stages = [{"set": {"pins": pins}, "until": {"info/is_success": 0.9}} for pins in (1, 4)] + [{"set": {"pins": 14}}]
    env = game(Lock.__name__, "steering/steered_games.py")
    result = cli_json("train", env, "--steps", 40_000, "--out", tmp_path, "--set", f"curriculum={json.dumps(stages)}")
    assert (result["stage"], result["mean_return"] > 0.9) == (2, True)
    assert [each for each in result["findings"] if each["level"] == "warning"] == []
    played = cli("eval", tmp_path, "--best")
    assert "Mean return 1 ± 0 over 10 episodes of stage 2" in played.stdout and "pins=14" in played.stderr


@pytest.mark.slow
@pytest.mark.parametrize("workers", [0, 1])
def test_gymnaxs_parameters_follow_the_stages_whether_scanned_or_stepped(tmp_path, workers):
    pytest.importorskip("gymnax")
    stages = [{"set": {"max_steps_in_episode": 3}, "until": {"steps": 256}}, {"set": {"max_steps_in_episode": 5}}]
    settings = {"env_args": {"env_id": "CartPole-v1"}, "workers": workers}
    run = train("gymnax:make", 512, tmp_path / "run", curriculum=stages, **settings)
    assert [row["mean_length"] for row in reports(run)] == [3, 3, 5, 5]
    assert rollcage.evaluate(run, workers=0).mean_length == 5
    with pytest.raises(InputError, match="can't be drawn for each episode"):
        train("gymnax:make", 512, tmp_path / "b", curriculum=[{"set": {"gravity": {"uniform": [9, 10]}}}], **settings)
