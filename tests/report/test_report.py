import os

import games
import pytest
from helpers import invoke, invoke_json
from hypothesis import given
from hypothesis import strategies as st
from report.rig import Page, made_up

import rollcage
from rollcage.report.charts import Axis
from rollcage.runs.diagnosis import Diagnosis, Finding, write_diagnosis

NASTY = "</title></svg><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">&amp;"


@given(st.floats(-1e149, 1e149), st.floats(0, 1e149))
def test_any_range_gets_a_few_distinct_ticks_inside_the_chart(low, span):
    ticks = Axis(low, low + span, 0, 100).ticks()
    assert 2 <= len(ticks) == len({label for _, label in ticks}) <= 7
    assert all(-0.01 <= at <= 100.01 for at, _ in ticks)


def test_runs_are_grouped_over_seeds_and_ranked_with_what_differs(tmp_path, report):
    for seed in range(4):
        made_up(tmp_path / f"slow{seed}", [0, [1, 2, 4, 99][seed]], seed=seed, workers=seed, ppo={"lr": 0.1, "clip": 1})
        made_up(tmp_path / f"fast{seed}", [0, 5], seed=seed, ppo={"lr": 0.2, "clip": 1})
    written = report()
    assert [(each["label"], each["mean_return"], len(each["runs"])) for each in written.groups] == [
        ("ppo.lr=0.1", 26.5, 4),
        ("ppo.lr=0.2", 5, 4),
    ]
    page = Page(written.path)
    assert {"Return by steps", "Return by time", "ppo.lr"} <= set(page.texts) and "ppo.clip" not in page.texts
    assert (len(page.of_class("band")), len(page.of_class("run"))) == (4, 16)


def test_one_seed_on_different_numbers_of_workers_is_a_comparison(tmp_path, report):
    runs = [made_up(tmp_path / str(workers) / "run", workers=workers) for workers in (1, 2)]
    written = report(*runs, runs[0])
    assert [group["label"] for group in written.groups] == ["workers=1", "workers=2"]
    assert {"1/run", "2/run"} <= set(Page(written.path).texts)


def test_faults_are_marked_at_their_steps_and_time_is_shared_out(tmp_path, report):
    events = [{"event": "fault", "steps": steps, "message": "It fell over."} for steps in (0, 75, 300)]
    times = {"time/game": 0.5, "time/acting": 0.1, "time/learning": 0.3, "time/total": 1}
    page = Page(report(made_up(tmp_path / "a", events=events, columns=times)).path)
    first, second, last = (float(each["x"].rstrip("%")) for name, each in page.of_class("fault") if name == "rect")
    assert (second - first) / (last - first) == pytest.approx(0.25, abs=0.01) and "3 faults" in page.texts
    assert "50% 10% 30% 10%" in " ".join(page.texts)


@pytest.mark.parametrize(
    ("returns", "columns", "finding"),
    [
        ([0, 0, 0], {"ppo/reward_min": 0, "ppo/reward_max": 0}, None),
        ([1, 2], {"time/game": 0.9, "time/total": 1}, "game is the bottleneck"),
        ([1, 2], {"time/game": 0.5, "time/total": 1}, None),
    ],
)
def test_a_run_that_stored_no_findings_gets_only_those_of_its_time(tmp_path, report, returns, columns, finding):
    found = list(report(made_up(tmp_path / "a", returns, columns)).findings)
    assert [finding in text for text in found] == [True] if finding else not found


def test_stored_findings_are_given_once_for_all_the_runs_that_have_them(tmp_path, report):
    for name in "ab":
        finding = Finding("warning", "reward", f"It is odd.\n  Run {name} shows it.\n  Mend it.")
        write_diagnosis(made_up(tmp_path / name), Diagnosis([finding]))
    assert report().findings == {"It is odd.\n  Run a shows it.\n  Mend it.": ["a", "b"]}


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    for game in (games.Signal, games.Dial):
        rollcage.train(game, steps=512, workers=0, out=folder / game.__name__, quiet=True, ppo={"rollout": 16})
    return folder


def test_the_command_reports_on_real_runs_of_two_games(real, tmp_path):
    answer = invoke_json("report", real / "*", "--metric", "ppo/kl", cwd=tmp_path)
    page = Page(tmp_path / answer["report"])
    assert len(answer["groups"]) == 2 and page.texts.count("Return by steps") == page.texts.count("ppo/kl") == 2
    assert "Where the time went" in page.texts
    assert "Did you mean 'ppo/kl'" in invoke("report", real, "--metric", "ppo/kll", cwd=tmp_path, status=2).stderr


def test_a_run_is_of_the_code_that_it_began_with_and_says_how_it_ended(tmp_path, report, capsys):
    class EditsAndStops(rollcage.Callback):
        def on_update(self, control, metrics):
            file.write_text("from games import Signal\nEDITED = True\n")
            control.stop()

    (file := tmp_path / "edited_game.py").write_text("from games import Signal\n")
    (judge := tmp_path / "edited_judge.py").write_text("def play(policy):\n    return {'wins': 0.75, 'draws': 0}\n")
    settings = {"workers": 0, "ppo": {"rollout": 16}, "eval": {"every": 1, "function": f"{judge}:play"}}
    for seed in range(3):
        rollcage.train(f"{file}:Signal", out=tmp_path / str(seed), seed=seed, callbacks=[EditsAndStops()], **settings)
    assert sorted(group["statuses"] for group in report().groups) == [["done"], ["done", "done"]]
    assert "eval.function, at step 128: wins 0.75, draws 0." in capsys.readouterr().err


@pytest.fixture
def nasty_page(tmp_path, report):
    events = [{"event": "fault", "steps": 1, "message": NASTY, "traceback": NASTY, "where": NASTY + "\ud800"}]
    name = "a&lt;b" if os.name == "nt" else "<img src=x onerror=alert(1)>"
    made_up(
        tmp_path / name, events=events, columns={f"ppo/{NASTY}/entropy": [3, 4, 5]}, env=NASTY, env_args={"a": NASTY}
    )
    made_up(tmp_path / "plain", env=NASTY)
    return report().path


def test_users_text_stays_text_and_the_page_loads_nothing(nasty_page):
    page = Page(nasty_page)
    assert not {name for name, _ in page.tags} & {"script", "img", "link", "iframe"}
    assert not {key for _, attributes in page.tags for key in attributes} & {"src", "href", "onerror"}
    assert page.texts.count(NASTY) >= 2 and "url(" not in nasty_page.read_text("utf-8")


def test_torn_lines_and_odd_values_are_passed_over(tmp_path, report):
    run = made_up(tmp_path / "a", [1, None, "x", float("nan"), 1e300, 2])
    with (run / "metrics.jsonl").open("a") as file:
        file.write('[]\n{"steps": null}\n{"steps": 900, "mean_ret')
    written = report(run, made_up(tmp_path / "empty", [], seed=1))
    assert written.groups[0]["mean_return"] == 2
    assert "nan" not in str(Page(written.path).tags)


def test_only_an_earlier_report_is_replaced(tmp_path, report):
    with pytest.raises(rollcage.InputError, match="isn't a run"):
        report()
    made_up(tmp_path / "a")
    assert report().path == report().path
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(rollcage.InputError, match="isn't an earlier report"):
        report()
    assert (tmp_path / "report.html").read_text() == "mine"
