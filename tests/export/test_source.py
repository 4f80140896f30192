"""GDScript, JavaScript and C, each on its own runtime."""

import json
import re
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from export.rig import (
    CASES,
    MIXED,
    THREE,
    assert_same_distribution,
    box,
    call,
    every_operator,
    export_and_run,
    godot,
    ordered,
    output,
    pixels,
    program,
    run_csharp,
    saved_run,
)
from formats.stored import FIXTURES
from gymnasium import spaces
from helpers import cli, invoke, invoke_json

import rollcage
from rollcage.algos.dreamer.agent import Agent, DreamerSpec
from rollcage.algos.dreamer.rssm import Size
from rollcage.export.formats import FORMATS, find_format
from rollcage.export.policy import load_step, write_export
from rollcage.export.source import c, csharp, gdscript, javascript
from rollcage.export.source.loops import Assign
from rollcage.export.verify import invent_questions
from rollcage.nets.graph import CONSTANT, INPUT, OPERATORS
from rollcage.nets.inputs import choose_inputs
from rollcage.nets.tracing import Tracer
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec

STRICT = ["-O2", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Wshadow", "-Wdouble-promotion"]


def operator_file(folder, suffix, function, outputs):
    """A file whose action is `function` of its observation."""
    step = load_step(saved_run(folder, box(4, 4, 3), box(outputs)))
    tracer = Tracer()
    step.graph = tracer.graph({"action": function(tracer, tracer.input("obs", (4, 4, 3), np.float32))})
    path = Path(f"policy{suffix}")
    return find_format(path, "generic").file_class()(step, path)


def assert_every_operator_works(folder, suffix):
    tracer = Tracer()
    width = every_operator(tracer, tracer.input("x", (4, 4, 3), np.float32)).shape[1]
    file = operator_file(folder, suffix, every_operator, width)
    assert {node.operator for node in file.step.graph.nodes} == {*OPERATORS, INPUT, CONSTANT}
    file.find_runtime()
    questions = invent_questions(file.step, 1, can_override=False, rng=np.random.default_rng(0))
    for question, answer in zip(questions, file.play(questions), strict=True):
        expected = file.step.graph.run(question.obs)["action"]
        np.testing.assert_allclose(answer.actions["action"], expected, atol=1e-5)


def test_a_language_gives_every_operator_the_meaning_that_the_graph_does(suffix, tmp_path):
    assert_every_operator_works(tmp_path, suffix)


@pytest.mark.slow
def test_gdscript_does_so_with_the_looped_layers_of_a_large_policy_too(tmp_path, monkeypatch):
    godot()
    monkeypatch.setattr(gdscript, "_MOST_UNROLLED", 0)
    assert_every_operator_works(tmp_path, ".gd")


def test_movements_and_elementwise_work_become_one_loop_with_no_copy(tmp_path):
    def chain(xp, x):
        return xp.tanh(xp.transpose(x * 2, (0, 3, 1, 2))[:, 1, 2] + 1)

    lowered = operator_file(tmp_path, ".h", chain, outputs=4).program
    assert c.SYNTAX.statements(lowered).splitlines() == [
        "for (int i = 0; i < 4; i++) {",
        "    action[i] = tanhf(obs[25 + 3 * i] * 2.0f + 1.0f);",
        "}",
    ]


def test_a_deep_network_needs_no_more_room_than_a_shallow_one(tmp_path):
    step = load_step(saved_run(tmp_path, box(64), box(1), net={"hidden": [64] * 12}))
    lowered = c.CHeader(step, Path("policy.h")).program
    assert sum(lowered.scratch.values()) <= 3 * 64
    assert sum(isinstance(each, Assign) for each in lowered.statements) < 6, "biases and activations are in the layers"


@pytest.mark.parametrize("case", CASES)
def test_every_kind_of_network_runs_as_the_policy_does(case, suffix, tmp_path):
    observation, action, settings = CASES[case]
    export_and_run(saved_run(tmp_path, observation, action, masked=True, **settings), suffix)


@pytest.mark.parametrize("convolutions", ["light", "full"])
def test_dreamer_runs_as_the_policy_does(convolutions, suffix, tmp_path):
    role = compile_role(ordered(eye=pixels(36, 36, 3), speed=box(2), room=THREE), MIXED)
    size = Size(deter=24, units=10, classes=4, depth=1, latents=3, blocks=4, layers=1)
    net_spec = DreamerSpec(choose_inputs(role.observation, {}, 64), size, convolutions)
    arrays = Agent(net_spec, role).init(np.random.default_rng(0))
    arrays["actor.out.w"] *= 100
    policies = {"main": SavedPolicy("dreamer", role, net_spec.to_json(), arrays, masked=True)}
    Checkpoints(tmp_path).save(Checkpoint(1, GameSpec.of("gymnasium", {"agent": role}), {}, policies, ["main"]))
    export_and_run(tmp_path, suffix)


@pytest.mark.parametrize("stored", ["ppo-1", pytest.param("dreamer-1", marks=pytest.mark.slow)])
def test_a_run_of_the_first_release_exports(stored, suffix, tmp_path):
    zipfile.ZipFile(FIXTURES / f"{stored}.zip").extractall(tmp_path)
    export_and_run(tmp_path, suffix)


def test_observations_and_actions_are_nested_as_in_json(nested_suffix, tmp_path):
    observation = spaces.Dict({7: spaces.Tuple([box(2, 3), THREE]), 8: box(1)})
    action = spaces.Tuple([spaces.Dict({-1: box(2, 2), 2: spaces.Discrete(3, start=5)}), box(2, low=0, dtype=bool)])
    run = saved_run(tmp_path, observation, action, net={"memory": "lstm"})
    grid = [[0.1, 0.2, 0.3], [-0.4, 0.5, 0.6]]
    forms = [{7: [grid, 2], 8: [0.5]}, {7: [np.ravel(grid).tolist(), [2]], 8: 0.5}, {7: [[grid], 2], 8: [0.5], 9: 1}]
    policy, state = rollcage.load(run), None
    for numbers, flags in call(export_and_run(run, nested_suffix), [[obs, True, []] for obs in forms]):
        expected, state = policy.act(forms[0], state)
        np.testing.assert_allclose(numbers["-1"], expected[0][-1], atol=1e-5)
        assert json.dumps([numbers["2"], flags]) == json.dumps([expected[0][2], expected[1].tolist()])


def test_a_wrong_observation_or_mask_is_explained(nested_suffix, tmp_path):
    file = export_and_run(saved_run(tmp_path, ordered(map=box(2, 3)), THREE), nested_suffix)
    good = {"map": [0] * 6}
    mistakes = {
        'obs["map"] must be 2 x 3 numbers, but it is missing.': [[0] * 6, []],
        'obs["map"] must be 2 x 3 numbers, but it has a list of 3.': [{"map": [[0, 0]] * 3}, []],
        'obs["map"] must be 2 x 3 numbers, but it has a list of 4.': [{"map": [[0, 0, 0], [0, 0, 0, 0]]}, []],
        'obs["map"] must be 2 x 3 numbers, but it has "far".': [{"map": [0, 0, 0, 0, 0, "far"]}, []],
        "The mask must be 3 flags, one for each option, but it has a list of 2.": [good, [1, 1]],
        "The mask allows none of options 0 to 2. Allow at least one.": [good, [0, 0, 0]],
    }
    calls = [[obs, True, mask] for obs, mask in [*mistakes.values(), [good, [False, True, False]]]]
    assert call(file, calls) == [*mistakes, 1]


def test_a_mask_applies_together_with_one_in_the_observation(nested_suffix, tmp_path):
    run = saved_run(tmp_path, ordered(board=box(1), action_mask=spaces.MultiBinary(3)), THREE)
    pairs = [([1, 1, 0], [0, 1, 1]), ([1, 0, 1], [1, 1, 0]), ([0, 0, 1], [])]
    calls = [[{"board": [0], "action_mask": observed}, False, given] for observed, given in pairs]
    assert call(export_and_run(run, nested_suffix), calls) == [1, 0, 2]


SAMPLING_C = """
#include <stdio.h>
#include "policy.h"
int main(int count, char **words) {
    policy_state state;
    float obs[POLICY_OBS_SIZE] = {0}, action[POLICY_ACTION_SIZE];
    for (int i = 0; i < 20000; i++) {
        if (i == 0 || count > 1) policy_reset(&state, i);
        policy_act(&state, obs, NULL, 0, action);
        printf("%g %g\\n", action[0], action[1]);
    }
}
"""


SAMPLING_CSHARP = """class Program { static void Main() {
    var action = new float[2];
    var lines = new string[20000];
    for (int i = 0; i < lines.Length; i++) {
        new Rollcage.Policy(i).Act(new float[3], action, deterministic: false);
        lines[i] = System.FormattableString.Invariant($"{action[0]} {action[1]}");
    }
    System.IO.File.WriteAllLines("samples", lines);
    System.Console.Write("samples");
} }"""


def test_samples_are_distributed_as_the_policys_and_repeat_with_their_seed(suffix, tmp_path):
    run = saved_run(tmp_path, box(3), ordered(tool=spaces.Discrete(4), turn=box(1)))
    file = export_and_run(run, suffix)
    if suffix == ".h":
        (run / "main.c").write_text(SAMPLING_C)
        output(run, "cc", "main.c", "-lm", "-o", "main")
        for words in ([], ["a seed for each decision"]):
            rows = np.loadtxt(output(run, run / "main", *words).stdout.splitlines())
            assert_same_distribution(run, rows[:, 0].astype(int), rows[:, 1:])
        return
    if suffix == ".cs":
        rows = np.loadtxt(run / run_csharp(run, SAMPLING_CSHARP))
        assert_same_distribution(run, rows[:, 0].astype(int), rows[:, 1:])
        return
    calls = [[[0, 0, 0], False, []]] * 20_000
    actions = call(file, calls, seed=5)
    assert_same_distribution(run, *(np.array([action[key] for action in actions]) for key in ("tool", "turn")))
    assert call(file, calls[:20], seed=5) == actions[:20] != call(file, calls[:20], seed=6)


ODD_NAMES = [
    '"; quit(); "',
    "*/ #error\n#error\r",
    "\\",
    "??/",
    "`${x}`",
    "{{title}}",
    "%s",
    "__proto__",
    "é\u2028😀",
    "",
]


def test_two_classic_scripts_share_a_page_and_add_one_global(tmp_path):
    run = saved_run(tmp_path, box(3), THREE)
    files = [rollcage.export_policy(run, tmp_path / name, "script") for name in ("red team.js", "blue.js")]
    script = f"""
        const page = {{ atob }};
        for (const file of {json.dumps(list(map(str, files)))}) vm.runInNewContext(fs.readFileSync(file, "utf8"), page);
        const actions = Object.values(page.Rollcage).map(({{ Policy }}) => new Policy().act([0, 1, 0]));
        console.log(JSON.stringify([Object.keys(page), Object.keys(page.Rollcage), actions]));"""
    action = rollcage.load(run).act([0, 1, 0])[0]
    found = json.loads(output(tmp_path, program("node"), "-e", script).stdout)
    assert found == [["atob", "Rollcage"], ["red team", "blue"], [action, action]]


def test_names_stay_text_whatever_they_contain(suffix, tmp_path):
    observation = spaces.Dict([(name, box(1)) for name in ODD_NAMES])
    action = spaces.Dict([(name, THREE) for name in ODD_NAMES])
    run = saved_run(tmp_path, observation, action, names=["".join(ODD_NAMES) + "\\"], net={"frame_stack": 2})
    file = run / f"2 {{{{name}}}} é'{suffix}"
    for target in (each.target for each in FORMATS if suffix in each.suffixes):
        assert write_export(run, file, target, None, False).runtime


@pytest.mark.parametrize(("compiler", "language"), [("cc", "-std=c99"), ("c++", "-std=c++11")])
def test_two_headers_compile_together_with_no_warning_and_never_allocate(compiler, language, tmp_path):
    eye = ordered(eye=pixels(50, 70)), MIXED, {"net.image_size": 40, "net.features": 4, "net.memory": "gru"}
    for name, (observation, action, settings) in {"red-team": eye, "2": (box(1), box(1), {})}.items():
        rollcage.export_policy(saved_run(tmp_path / name, observation, action, **settings), tmp_path / f"{name}.h")
    main = tmp_path / ("main.c" if compiler == "cc" else "main.cpp")
    main.write_text("""#include "red-team.h"
        #include "2.h"
        #include "2.h"
        void play(red_team_state *red, policy_2_state *other, const float *obs, float *action) {
            red_team_act(red, obs, NULL, 0, action);
            policy_2_act(other, obs, NULL, 1, action + RED_TEAM_ACTION_SIZE);
        }\n""")
    output(tmp_path, program(compiler), language, *STRICT, "-c", main, "-o", "main.o")
    needed = output(tmp_path, program("nm"), "-u", "main.o").stdout
    assert "tanhf" in needed and not re.search("alloc|_Zn[wa]", needed)


@pytest.mark.parametrize(
    ("mistake", "said"), [("{target} = 1 + {value}", "differs from the"), ("{target} ==", "doesn't run")]
)
def test_a_file_that_is_wrong_does_not_replace_an_earlier_one(mistake, said, suffix, tmp_path, monkeypatch):
    file = export_and_run(saved_run(tmp_path, box(3), box(2)), suffix)
    before = file.read_bytes()
    module = {".h": c, ".mjs": javascript, ".gd": gdscript, ".cs": csharp}[suffix]
    monkeypatch.setattr(module, "SYNTAX", replace(module.SYNTAX, assign=mistake + ";"))
    with pytest.raises(rollcage.RunError, match=said):
        rollcage.export_policy(tmp_path, file)
    assert file.read_bytes() == before


def test_the_command_says_which_checks_ran(suffix, tmp_path):
    answer = invoke_json("export", saved_run(tmp_path, box(3), THREE), "--to", tmp_path / f"policy{suffix}")
    assert answer["checks"][0] == "graph" and re.search("cc|Node|Godot 4|Mono|.NET", answer["checks"][1])


@pytest.mark.parametrize("file", ["policy.h", "policy.js", "policy.gd", "policy.cs"])
def test_a_file_is_written_with_no_extra_and_no_runtime_and_a_slow_one_is_warned_of(file, tmp_path):
    run = saved_run(tmp_path / "run", pixels(64, 64, 3), THREE, net={"features": 4})
    for extra in ("onnx", "onnxruntime", "jax"):
        (tmp_path / f"{extra}.py").write_text("raise ImportError")
    bare = {"PATH": str(tmp_path), "PYTHONPATH": str(Path(rollcage.__file__).parents[1])}
    done = cli("export", run, "--to", file, cwd=tmp_path, env=bare)
    assert "The file itself wasn't run" in done.stdout and "by estimate" in done.stdout
    assert ("Warning: one decision takes about" in done.stderr) == (file == "policy.gd")
    assert "a list of 64 x 64 x 3 whole numbers from 0 to 255" in (tmp_path / file).read_text()[:2000]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a compiler is a shell script")
def test_a_compiler_that_compiles_nothing_does_not_stop_an_export(tmp_path, monkeypatch):
    (tmp_path / "cc").write_text("#!/bin/sh\necho No developer tools were found; exit 1")
    (tmp_path / "cc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    export = write_export(saved_run(tmp_path, box(3), THREE), tmp_path / "policy.h", "generic", None, False)
    assert export.path.exists() and "No developer tools" in export.why_not_run


@pytest.mark.parametrize(
    ("file", "target", "said"),
    [
        ("policy.py", "generic", r"ends in \.gd for GDScript"),
        ("policy.h", "godot", r"ends in \.gd for GDScript or \.onnx for ONNX, or set the target to generic"),
        ("policy.gd", "godot", "(?s)isn't a dictionary.*Leave out --target godot"),
        ("player.gd", "generic", "Rollcage didn't write it"),
    ],
)
def test_a_mistaken_destination_is_refused_and_nothing_is_lost(file, target, said, tmp_path):
    (tmp_path / "player.gd").write_text("extends Node")
    with pytest.raises(rollcage.InputError, match=said):
        rollcage.export_policy(saved_run(tmp_path / "run", box(3), THREE), tmp_path / file, target)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["player.gd", "run"]
    assert (tmp_path / "player.gd").read_text() == "extends Node"


def test_the_command_needs_a_file(tmp_path):
    assert ".onnx for ONNX" in invoke("export", tmp_path, status=2, cwd=tmp_path).stderr
