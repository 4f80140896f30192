"""Made-up runs of every kind of network, and the programs that run their exports."""

import json
import math
import os
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from gymnasium import spaces

import rollcage
from rollcage.export.policy import write_export
from rollcage.export.source.csharp import find_toolchain
from rollcage.export.verify import Unavailable
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec


def program(name):
    """Its path, or else the test is skipped."""
    return shutil.which(name) or pytest.skip(f"needs {name}")


def godot():
    return os.environ.get("GODOT") or pytest.skip("set GODOT to a Godot 4 executable")


def csharp():
    try:
        return find_toolchain()
    except Unavailable as reason:
        pytest.skip(str(reason))


def run_csharp(folder, main):
    (folder / "main.cs").write_text(main)
    return csharp().run(folder, "policy.cs", "main.cs")


def output(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done


def run_gdscript(folder, script, *arguments):
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "main.gd").write_text(script)
    return output(folder, godot(), "--headless", "--path", ".", "--script", "main.gd", *arguments)


def export_and_run(run, suffix, **options):
    """The export's own check compares its actions and memory with the policy's, greedily and sampling."""
    export = write_export(run, run / f"policy{suffix}", "generic", None, False, **options)
    assert export.runtime, export.why_not_run
    return export.path


PLAIN_CSHARP = """class Program {
    static readonly Rollcage.Policy policy = new Rollcage.Policy();
    static void Act(params float[] obs) {
        var action = new float[1];
        policy.Act(obs, action);
        System.Console.WriteLine(System.FormattableString.Invariant($"{action[0]}"));
    }
    static void Main() { ACTS }
}"""


def call(file, calls, seed=0):
    """One agent's answers to [obs, deterministic, mask, agent], or to the first few of those. An error is its text."""
    folder = file.parent
    if file.suffix == ".cs":  # which takes only plain calls here
        acts = "".join(f"Act({json.dumps(np.ravel(obs).tolist())[1:-1]});" for [obs] in calls)
        return np.array(run_csharp(folder, PLAIN_CSHARP.replace("ACTS", acts)).split(), float).tolist()
    (folder / "calls.json").write_text(json.dumps(calls))
    if file.suffix == ".mjs":
        script = f"""
            import {{ Policy }} from "./policy.mjs";
            import {{ readFileSync }} from "node:fs";
            const policy = new Policy({seed});
            console.log(JSON.stringify(JSON.parse(readFileSync("calls.json")).map((given) => {{
              const [obs, deterministic, mask, agent] = given;
              const options = given.length > 1 ? [{{ deterministic, mask, agent }}] : [];
              try {{ return policy.act(obs, ...options); }} catch (error) {{ return error.message; }}
            }})));"""
        return json.loads(output(folder, "node", "--input-type=module", "-e", script).stdout)
    script = f"""extends SceneTree
func _init():
	var policy = preload("policy.gd").new({seed})
	var calls = JSON.parse_string(FileAccess.get_file_as_string("res://calls.json"))
	print(JSON.stringify(calls.map(func(each): return policy.callv("act", each)), "", false, true))
"""
    done = run_gdscript(folder, script, "--quit")
    assert "SCRIPT ERROR" not in done.stderr
    errors = iter(re.findall(r"^ERROR: (.*)", done.stderr, re.MULTILINE))
    return [next(errors) if answer is None else answer for answer in json.loads(done.stdout.splitlines()[-1])]


def box(*shape, low=-1.0, high=1.0, dtype=np.float32):
    return spaces.Box(low, high, shape, dtype)


def ordered(**parts):
    return spaces.Dict(list(parts.items()))


def pixels(*shape):
    return box(*shape, low=0, high=255, dtype=np.uint8)


def saved_run(
    folder,
    observation,
    action,
    masked=False,
    kind="network",
    names=("main",),
    *,
    agents=(),
    deterministic=True,
    **settings,
):
    """A run whose weights and statistics are random, and large enough for every input to matter."""
    role, rng = compile_role(observation, action).telling_apart(agents), np.random.default_rng(1)
    net_spec = NetworkSpec.choose(role, build_settings(settings))
    network, policies = Network(net_spec, role), {}
    for name in names:
        arrays = network.init(rng) | network.encoder.init_stats()
        arrays[network.actor.output + ".w"] *= 60
        for key in arrays:
            if key.endswith((".b", ".mean", ".scale")):
                arrays[key] += rng.uniform(-0.2, 0.2, arrays[key].shape).astype(np.float32)
        policies[name] = SavedPolicy(kind, role, net_spec.to_json(), arrays, masked, deterministic=deterministic)
    Checkpoints(folder).save(Checkpoint(1, GameSpec.of("gymnasium", {"agent": role}), {}, policies, list(names)))
    return folder


def change_policy(run, **changes):
    checkpoint = Checkpoints(run).load(False)
    Checkpoints(run).save(replace(checkpoint, policies={"main": replace(checkpoint.policies["main"], **changes)}))


def change_checkpoint(run, config, **game):
    checkpoint = Checkpoints(run).load(False)
    Checkpoints(run).save(replace(checkpoint, config=config, game=replace(checkpoint.game, **game)))


def run_c(folder, body, *flags):
    """A program that has `state`, `obs` and `action`, and prints what it likes."""
    (folder / "main.c").write_text(f"""#include <stdio.h>
        #include "policy.h"
        static policy_state state;
        static float obs[POLICY_OBS_SIZE], action[POLICY_ACTION_SIZE];
        int main(void) {{ policy_reset(&state, 1); {body} }}\n""")
    output(folder, program("cc"), "-std=c99", "-Wall", "-Werror", *flags, "main.c", "-lm", "-o", "main")
    return subprocess.run([folder / "main"], capture_output=True, text=True, timeout=60, cwd=folder)


def assert_same_distribution(run, tools, turns):
    """Samples for an observation of three zeros, against the policy's own."""
    expected, _ = rollcage.load(run, seed=0).act(np.zeros((100_000, 3)), deterministic=False)
    shares = np.bincount(expected["tool"]) / 100_000
    assert shares.min() > 0.03 and np.ptp(shares) > 0.05, "a mistake could hide in shares that are equal"
    np.testing.assert_allclose(np.bincount(tools) / len(tools), shares, atol=0.015)
    points = np.linspace(-0.99, 0.99, 21)
    np.testing.assert_allclose((turns < points).mean(0), (expected["turn"] < points).mean(0), atol=0.015)
    for series in (tools, turns[:, 0]):
        assert abs(np.corrcoef(series[1:], series[:-1])[0, 1]) < 0.03


THREE, MIXED = spaces.Discrete(3), ordered(turn=box(2), jump=spaces.Discrete(2), aim=box(1), tool=spaces.Discrete(4))
CASES = {
    "vector": (box(5), THREE, {}),
    "unbounded float64": (box(5, low=-np.inf, high=np.inf, dtype=np.float64), box(2, high=0.1, dtype=np.float64), {}),
    "off-centre box": (box(2, 3), box(2, 2, low=10, high=30), {"net.activation": "relu"}),
    "one-sided and wide whole boxes": (
        box(4),
        ordered(push=box(2, low=0, high=np.inf), gold=box(2, low=-500, high=500, dtype=np.int32)),
        {},
    ),
    "categories": (
        ordered(room=spaces.Discrete(5, start=2), keys=spaces.MultiDiscrete([2, 4]), lamps=spaces.MultiBinary(3)),
        ordered(a=spaces.MultiDiscrete([3, 3, 2]), b=spaces.MultiBinary(2), c=spaces.Discrete(4, start=-1)),
        {},
    ),
    "keys named like ours": (ordered(action=box(2), mask=box(2), inner=spaces.Tuple([box(1), THREE])), MIXED, {}),
    "image": (pixels(40, 44, 3), THREE, {"net.features": 16}),
    "shrunk channels-first image and a vector": (
        ordered(eye=pixels(3, 90, 120), speed=box(2)),
        MIXED,
        {"net.image_size": 48, "net.features": 16},
    ),
    "grid": (box(5, 5, 3, low=0, high=1, dtype=bool), spaces.Discrete(25), {"net.features": 16}),
    "padded table": (ordered(crowd=box(6, 3), hp=box(2)), THREE, {"net.encoders.crowd": "set", "net.frame_stack": 2}),
    "series": (box(1, 131, 2), THREE, {}),
    "lstm": (box(3), MIXED, {"net.memory": "lstm"}),
    "linear": (box(3), MIXED, {"net.memory": "linear"}),
    "gru behind a narrowing layer": (box(300), box(2), {"net.memory": "gru"}),
    "stacked frames and memory": (
        ordered(eye=pixels(36, 36), room=THREE, speed=box(2)),
        THREE,
        {"net.frame_stack": 3, "net.memory": "gru", "net.features": 16},
    ),
    "clipping": (
        ordered(a=box(3), b=box(2, low=3, high=9, dtype=np.uint8), c=THREE, d=box(2, dtype=np.float16)),
        box(2),
        {"out_of_bounds": "clip"},
    ),
}


def every_operator(xp, x):
    """x: [batch, 4, 4, 3]. Each result is kept whole, so that no later operator can hide a mistake in it."""
    rng = np.random.default_rng(0)

    def weights(*shape):
        return rng.standard_normal(shape).astype(np.float32) / 4

    image = xp.conv2d(xp.pad(x, ((0, 0), (1, 0), (0, 1), (0, 0))), weights(2, 2, 3, 5))
    y = xp.transpose(image, (0, 3, 1, 2))[:, 2:, 2].reshape(-1, 12)
    table = y.reshape(-1, 4, 3)
    halves = xp.floor(y * 8) / 2
    wide = xp.concatenate([image.reshape(-1, 80)] * 4, 1)
    scores = table @ xp.transpose(xp.tanh(table), (0, 2, 1))
    odds = xp.exp(scores - scores.max(2, keepdims=True))
    blocks = xp.transpose(xp.transpose(table, (1, 0, 2)) @ weights(4, 3, 2), (1, 0, 2))
    results = [
        *(xp.relu(y), xp.cos(y), xp.sign(halves), xp.log(1 + xp.abs(y)), xp.sqrt(y * y), -(-1 - y)),
        *(xp.rint(halves), xp.astype(y * 3, np.int32), xp.astype(halves, bool), y - (y - 2) / (3 * (y * y + 1))),
        xp.where(y > 0, xp.where(y < 0.5, y, 7), xp.minimum(xp.maximum(y, -0.5), weights(12))),
        xp.where(np.arange(12) % 3 == 0, y, -y),
        xp.take(table, np.array([3, 0, 0, 2, 1]), 1) + xp.take(y, np.array([5, 11, 5]), 1)[:, None],
        *(xp.cumsum(table, 1), table.sum(2), xp.equal(halves.argmax(1)[:, None], np.arange(12))),
        halves.reshape(-1, 4, 3).argmax(1),
        xp.relu(wide.dot(weights(320, 6)) + weights(6)),
        xp.scatter_sum(xp.astype(xp.abs(xp.tanh(y)) * 4.9, np.int32), y, 5),
        *((odds / odds.sum(2, keepdims=True)) @ table, blocks),
    ]
    return xp.concatenate([xp.astype(each, np.float32).reshape(-1, math.prod(each.shape)) for each in results], 1)
