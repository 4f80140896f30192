"""What a release stored must open in every later one. Never regenerate a fixture: add the next version beside it."""

import json
import zipfile

import pytest
from formats.stored import FIXTURES, KINDS, behaviour, recorded
from helpers import invoke, lines

import rollcage
from rollcage.runs.migrations import FORMAT


@pytest.fixture(params=sorted(FIXTURES.glob("*.zip")), ids=lambda path: path.stem)
def run(request, tmp_path):
    zipfile.ZipFile(request.param).extractall(tmp_path)
    return tmp_path


def test_today_s_format_has_a_fixture_of_each_kind():
    assert {f"{kind}-{FORMAT}" for kind in KINDS} <= {path.stem for path in FIXTURES.glob("*.zip")}


def test_a_stored_run_acts_and_reads_as_it_did(run):
    expected, found = json.loads((run / "expected.json").read_text()), behaviour(run)
    assert found["recorded"] == expected["recorded"] and expected["played"]
    assert found["played"] == [pytest.approx(actions, abs=1e-3) for actions in expected["played"]]
    assert rollcage.evaluate(run, episodes=1, best=True).episodes == 1


def test_a_stored_run_resumes_and_keeps_its_episodes(run):
    before, episodes = lines(run / "metrics.jsonl")[-1], recorded(run)
    overshoot = rollcage.resume(run, steps=2 * before["steps"], quiet=True).steps - 2 * before["steps"]
    takes_turns = "turn_games" in (run / "config.yaml").read_text()  # a move then counts once it has been answered
    assert 0 <= overshoot <= 32 * takes_turns
    assert lines(run / "metrics.jsonl")[-1]["updates"] > before["updates"]
    assert recorded(run)[: len(episodes)] == episodes


def test_a_stored_config_is_accepted(run):
    assert "steps: 128" in invoke("train", run / "config.yaml", "--dry-run").stdout


def test_a_stored_run_exports(run):
    assert rollcage.export_policy(run, run / "policy.onnx").stat().st_size
