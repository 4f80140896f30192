"""Which runs are one setting, which are ranked, and what is said of the first."""

import json
import zipfile

import pytest
from formats.stored import FIXTURES
from report.rig import Page, ending_at, made_up, seeds, swept

from rollcage.diagnosis.state import RIVALS
from rollcage.runs.feed import announced
from rollcage.runs.state import ActingState

JUDGE = {"function": "judge.py:play"}
SELF_PLAY = {"acting": ActingState(has_rivals=True), "diagnosis": {"unmeasured": RIVALS}}


def ranked(written):
    return [(group["label"], group["score"], len(group["runs"])) for group in written.groups]


def said(written):
    return "\n".join(map(str, written.conclusions))


@pytest.mark.parametrize(
    ("better", "worse", "headline", "detail"),
    [
        ([7, 8, 9, 12], [1, 2, 3, 6], "gamma=1 won, by 6. That is unlikely to be luck.", "3% of the time"),
        ([7, 8, 9], [1, 2, 3], "gamma=1 came first, by 6, but that could be luck.", "at least 4 seeds"),
        ([7], [1, 2, 3], "gamma=1 came first, by 5, but that could be luck.", "One seed can't show"),
        ([5, 5], [4, 6], "gamma=1 and ppo.gamma=2 tie, with a mean final return of 5.", ""),
    ],
)
def test_the_answer_names_the_first_its_margin_and_the_part_of_luck(tmp_path, report, better, worse, headline, detail):
    seeds(tmp_path, "a", better, ppo={"gamma": 1})
    seeds(tmp_path, "b", worse, ppo={"gamma": 2})
    [conclusion] = report().conclusions
    assert conclusion.headline == f"ppo.{headline}" and detail in str(conclusion)


def test_runs_are_one_setting_only_if_their_code_is_known_to_be_the_same(tmp_path, report):
    for seed, code in enumerate(["old", "old", "new", None, None]):
        made_up(tmp_path / f"run{seed}", [seed], seed=seed, code=code)
    written = report()
    assert ranked(written) == [("run4", 4, 1), ("run3", 3, 1), ("run2", 2, 1), ("run0 and 1 more", 0.5, 2)]
    assert "code is unknown for 2 runs" in said(written)


@pytest.mark.parametrize(("wrappers", "groups"), [([], 1), (["mine.py:Scaled"], 2)])
def test_gymnasiums_own_game_needs_no_stored_fingerprint(tmp_path, report, wrappers, groups):
    seeds(tmp_path, "run", [1, 2], env="CartPole-v1", wrappers=wrappers, code=None)
    assert len(report().groups) == groups


def test_released_runs_open_and_are_not_merged(tmp_path, report):
    for name in ("ppo-1", "ppo-2", "agents-1", "dreamer-2"):
        zipfile.ZipFile(FIXTURES / f"{name}.zip").extractall(tmp_path / name)
    written = report()
    assert [group["statuses"] for group in written.groups] == [["done"]] * 4 and not written.findings


def test_a_seed_that_is_run_twice_counts_once(tmp_path, report):
    for name in "ab":
        seeds(tmp_path, name, [1, 3])
    assert ranked(report()) == [("a0 and 1 more", 2, 2), ("b0 and 1 more", 2, 2)]


@pytest.mark.parametrize(("stop", "groups"), [({}, 1), ({"seconds": 3}, 2)])
def test_hardware_sets_runs_apart_where_the_clock_ends_them(tmp_path, report, stop, groups):
    for seed in range(2):
        made_up(tmp_path / str(seed), seed=seed, workers=seed, stop=stop)
    assert len(report().groups) == groups


def test_a_run_is_ranked_only_once_it_has_reached_one_of_its_limits(tmp_path, report):
    made_up(tmp_path / "short", [99], steps=1000)
    made_up(tmp_path / "timed", [1, 2], steps=1000, stop={"seconds": 2})
    made_up(tmp_path / "solved", [3], steps=1000, stop={"mean_return": 3})
    with announced(made_up(tmp_path / "live", [98], seed=1)):
        written = report()
    assert [(group["score"], group["statuses"]) for group in written.groups] == [
        (3, ["done"]),
        (2, ["done"]),
        *[(None, ["unfinished"])] * 2,
    ]
    assert {"It stopped at step 100 of 1,000.", "It is still training, at step 100."} <= set(Page(written.path).texts)


@pytest.mark.parametrize(("stopped_by", "status"), [("callback", "done"), ("interrupt", "unfinished")])
def test_a_run_that_was_stopped_on_purpose_is_finished(tmp_path, report, stopped_by, status):
    made_up(tmp_path / "run", steps=1000, state={"stopped_by": stopped_by})
    assert report().groups[0]["statuses"] == [status]


def test_self_play_is_ranked_by_its_evaluation_or_not_at_all(tmp_path, report):
    plain = [made_up(tmp_path / f"plain{lr}", [0, lr], state=SELF_PLAY, ppo={"lr": lr}) for lr in (1, 2)]
    assert said(report(*plain)).startswith("The return can't show whether self-play improved")
    judged = [
        made_up(tmp_path / str(lr), [0, lr], {"eval/wins": [0.5, 1 / lr]}, state=SELF_PLAY, ppo={"lr": lr}, eval=JUDGE)
        for lr in (1, 2)
    ]
    assert ranked(report(*judged)) == [("ppo.lr=1", 1, 1), ("ppo.lr=2", 0.5, 1)]


@pytest.mark.parametrize(
    ("file", "message", "scores"),
    [
        ("config.yaml", "1 run damaged", [2, None]),
        ("metrics.jsonl", "ends at step 0, but it trained to step 300", [2, None]),
        ("diagnosis.json", "findings are missing", [9, 2]),
        ("checkpoints/000001-300/manifest.json", "manifest.json can't be read", [9, 2]),
    ],
)
def test_a_damaged_file_is_named_and_the_rest_is_reported(tmp_path, report, file, message, scores):
    made_up(tmp_path / "sound")
    (made_up(tmp_path / "hurt", [0, 0, 9], ppo={"lr": 1}) / file).write_text("{[")
    written = report()
    assert [group["score"] for group in written.groups] == scores
    assert message in " ".join(Page(written.path).texts)


def test_a_sweep_ranks_a_trial_of_changed_code_apart_and_an_outdated_one_not_at_all(tmp_path, report):
    swept(tmp_path, {"a": ending_at(1, 2), "gone": ending_at(50, 50)})
    result = swept(tmp_path, {"a": [{}, {}, {"returns": [0, 0, 7], "code": "new"}]})
    assert [each["score"] for each in result.to_json()["ranking"]] == [7, 1.5]
    written = report(tmp_path / "sweep")
    assert [group["score"] for group in written.groups] == [7, 1.5, None]
    assert said(written) == result.to_json()["answer"] and "The game's code differs" in said(written)


def test_a_setting_that_lost_a_seed_comes_after_those_that_did_not(tmp_path):
    result = swept(tmp_path, {"risky": [*ending_at(9), {"error": "It blew up."}], "safe": ending_at(1, 2)})
    assert result.has_failed and result.best.name == "004_x=safe_seed1"
    assert "env_args.x=safe came first, as the only" in str(result) and "risky has the best score, but" in str(result)


def test_a_sweep_in_which_all_fail_still_has_a_page(tmp_path):
    result = swept(tmp_path, {"a": [{"error": "It blew up."}]})
    assert result.has_failed and result.best is None and "no run has finished" in str(result)
    assert "It blew up." in Page(tmp_path / "sweep" / "report.html").texts


def test_a_sweep_of_self_play_names_no_winner_by_return_and_says_what_would(tmp_path):
    trial = {"returns": [0, 0, 0.1], "columns": {"eval/wins": 1}, "state": SELF_PLAY, "eval": JUDGE}
    result = swept(tmp_path, {"a": [trial], "b": [trial]})
    assert not result.has_failed and result.best is None and "set sweep.metric to eval/wins" in str(result)
    assert swept(tmp_path, {"a": [{}], "b": [{}]}, "metric: eval/wins").best


def test_a_released_sweep_carries_on_and_a_damaged_one_leaves_its_runs_to_report(tmp_path, report):
    swept(tmp_path, {"a": ending_at(1), "b": ending_at(2)})
    path = tmp_path / "sweep" / "sweep.json"
    trials = json.loads(path.read_text())["trials"]
    released = {key: {"name": trial["name"], "status": "done"} for key, trial in trials.items()}
    path.write_text(json.dumps({"format": 1, "trials": released, "draws": {}}))
    expected = [("env_args.x=b", 2, 1), ("env_args.x=a", 1, 1)]
    assert ranked(report(path.parent)) == expected
    assert not swept(tmp_path, {"a": [{"error": "It ran again."}], "b": [{"error": "It ran again."}]}).has_failed
    path.write_text("{")
    written = report(path.parent)
    assert ranked(written) == expected and "sweep.json is damaged" in next(iter(written.findings))


def test_beside_another_run_a_trial_is_not_named_for_a_value_that_both_have(tmp_path, report):
    swept(tmp_path, {"a": ending_at(1)})
    fixed = made_up(tmp_path / "fixed", env="maze.py:Maze", env_args={"x": "a"}, code="new")
    assert [group["label"] for group in report(fixed, tmp_path / "sweep").groups] == ["fixed", "001_x=a_seed0"]


def test_a_trial_that_fails_to_start_has_its_seed_and_no_count_of_faults(tmp_path):
    swept(tmp_path, {"a": [{"error": "It can't be built."}] * 2})
    texts = [text for text in Page(tmp_path / "sweep" / "report.html").texts if text.strip()]
    row = texts[-7:]
    assert (row[0], row[2], row[-1]) == ("002_x=a_seed1", "1", "failed to start")


def test_a_setting_that_never_started_is_not_in_the_charts_legend(tmp_path):
    swept(tmp_path, {"good": ending_at(1), "broken": [{"error": "It can't be built."}]})
    html = (tmp_path / "sweep" / "report.html").read_text("utf-8")
    legend = html.partition('class="legend"')[2].partition("</p>")[0]
    assert "x=good" in legend and "x=broken" not in legend
