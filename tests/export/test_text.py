"""Exports of policies that read strings."""

import json

import numpy as np
import pytest
from export.rig import PLAIN_CSHARP, box, call, csharp, export_and_run, ordered, program, run_c, run_csharp, saved_run
from gymnasium import spaces

import rollcage

OBSERVED = ordered(hp=box(1), order=spaces.Text(12), log=spaces.Sequence(spaces.Text(5)))


def test_every_language_reads_text_as_the_policy_does(tmp_path, suffix):
    export_and_run(saved_run(tmp_path, OBSERVED, box(2)), suffix)


def test_onnx_takes_its_bytes(tmp_path):
    written = rollcage.export_policy(saved_run(tmp_path, OBSERVED, box(2)), tmp_path / "a.onnx")
    assert "the UTF-8 bytes of a string" in written.read_bytes().decode(errors="ignore")
    for target in ("godot", "unity"):
        with pytest.raises(rollcage.InputError, match="has text"):
            rollcage.export_policy(tmp_path, tmp_path / "b.onnx", target)


SAID = ("", "naïve", "longer than it has room for")


def said_in_python(run):
    return [float(rollcage.load(run).act(each)[0][0]) for each in SAID]


def test_act_takes_the_string_itself(tmp_path, nested_suffix):
    run = saved_run(tmp_path, spaces.Text(12), box(1))
    *answers, refusal = call(export_and_run(run, nested_suffix), [[each] for each in (*SAID, 7)])
    assert np.ravel(answers) == pytest.approx(said_in_python(run), abs=1e-4)
    assert refusal == "obs must be a string, which may be empty."


def test_c_writes_a_string_into_its_observation(tmp_path):
    program("cc")
    run = saved_run(tmp_path, spaces.Text(12), box(1))
    assert "policy_set_text(obs, 0, 12, text)" in export_and_run(run, ".h").read_text()
    act = 'policy_set_text(obs, 0, 12, "{}"); policy_act(&state, obs, NULL, 1, action); printf("%f ", action[0]);'
    printed = run_c(tmp_path, "".join(map(act.format, SAID))).stdout
    assert np.array(printed.split(), float) == pytest.approx(said_in_python(run), abs=1e-4)


@pytest.mark.slow
def test_csharp_writes_a_string_into_its_observation(tmp_path):
    csharp()
    run = saved_run(tmp_path, spaces.Text(12), box(1))
    export_and_run(run, ".cs")
    acts = "".join(f"policy.SetText(obs, 0, 12, {json.dumps(each)}); Act(obs);" for each in SAID)
    printed = run_csharp(tmp_path, PLAIN_CSHARP.replace("ACTS", f"var obs = new float[12]; {acts}"))
    assert np.array(printed.split(), float) == pytest.approx(said_in_python(run), abs=1e-4)
