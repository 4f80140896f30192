"""A model on both of ONNX Runtime's JavaScript packages, which .ci/install-onnx-js installs."""

import json
import os

import numpy as np
import onnxruntime
import pytest
from export.rig import MIXED, box, output, program, saved_run

import rollcage

pytestmark = pytest.mark.slow

SCRIPT = """
const [runtime, file, noise] = process.argv.slice(1);
const ort = require(runtime);
(async () => {
  const session = await ort.InferenceSession.create(require("node:fs").readFileSync(file));
  const rows = JSON.parse(noise);
  const inputs = {
    obs: new ort.Tensor("float32", new Float32Array(rows.length * 3), [rows.length, 3]),
    agent: new ort.Tensor("int64", rows.map(() => 1), [rows.length]),
    noise: new ort.Tensor("float32", rows.flat(), [rows.length, rows[0].length]),
  };
  console.log(JSON.stringify(Array.from((await session.run(inputs))["action/turn"].data)));
})();
"""


@pytest.mark.parametrize("runtime", ["onnxruntime-node", "onnxruntime-web"])
def test_noise_makes_a_model_sample_as_it_does_in_python(runtime, tmp_path):
    packages = os.environ.get("ONNXRUNTIME_JS") or pytest.skip("set ONNXRUNTIME_JS to the folder with node_modules")
    run = saved_run(tmp_path, box(3), MIXED, agents=("left", "right"), deterministic=False)
    file = rollcage.export_policy(run, run / "a.onnx")
    noise = np.random.default_rng(0).random((8, 12), np.float32)
    noise[0] = 0
    printed = output(packages, program("node"), "-e", SCRIPT, runtime, file, json.dumps(noise.tolist())).stdout
    turns = np.reshape(json.loads(printed), (8, 2))
    inputs = {"obs": np.zeros((8, 3), np.float32), "agent": np.ones(8, np.int64), "noise": noise}
    np.testing.assert_allclose(turns, onnxruntime.InferenceSession(file).run(["action/turn"], inputs)[0], atol=1e-4)
    greedy, _ = rollcage.load(run).act(np.zeros(3), deterministic=True, agent="right")
    np.testing.assert_allclose(turns[0], greedy["turn"], atol=1e-4)
    assert len(np.unique(turns, axis=0)) > 4
