"""A learner on several devices, which are virtual CPUs here. Each count of them needs a process of its own."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy
from helpers import HERE, lines

import rollcage

PPO = {"rollout": 16, "minibatch": 64, "epochs": 2}
REPLAY = {"start_steps": 64, "updates_per_step": 0.1, "batch": 64}
CASES = {
    "ppo": {"env": "games:Dial", "ppo": PPO},
    "uneven": {"env": "games:Remember", "net": {"memory": "gru"}, "ppo": PPO | {"minibatch": 40, "sequence": 4}},
    "pixels": {"env": "games:Picture", "net": {"features": 16}, "ppo": PPO},
    "sac": {"env": "Pendulum-v1", "algo": "sac", "sac": REPLAY},
    "dqn": {"env": "games:Remember", "algo": "dqn", "net": {"memory": "linear"}, "dqn": REPLAY},
    "dreamer": {"env": "games:Signal", "algo": "dreamer", "dreamer": {"batch": 8, "length": 8, "train_ratio": 2}},
    "alphazero": {
        "env": "opponents.turn_games:Race",
        "algo": "alphazero",
        "alphazero": {"rollout": 8, "batch": 64, "reuse": 1},
    },
    "bc": {"algo": "bc", "bc": {"epochs": 2}},
}


def train(case, out):
    """Prints the arithmetic that one device does in the update, by XLA's own count."""
    from rollcage.device import compiling, namespace, selection

    selection.on_one_cpu = namespace.on_cpu = lambda: False  # so that the update takes the form that GPUs run
    compile_for_device = compiling.compile_for_device
    flops = {}

    def counting(function, **options):
        compiled = compile_for_device(function, **options)

        def call(*arguments):
            if function not in flops:
                flops[function] = compiled.lower(*arguments).compile().cost_analysis()["flops"]
            return compiled(*arguments)

        return call

    compiling.compile_for_device = counting
    settings = CASES[case] | {"workers": 0, "quiet": True}
    if case == "bc":
        played = rollcage.train("games:Dial", steps=1024, out=f"{out}-played", record=True, workers=0, ppo={"lr": 0})
        flops.clear()
        rollcage.train(data=played.path, out=out, **settings)
    else:
        rollcage.train(steps=192, envs=4, out=out, **settings)
    print(json.dumps(sum(flops.values())))


def trained_on(devices, case, folder):
    out = folder / str(devices)
    variables = {"JAX_PLATFORMS": "cpu", "JAX_NUM_CPU_DEVICES": str(devices)}
    command = [sys.executable, "-m", "core.test_sharding", case, out]
    flops = json.loads(subprocess.check_output(command, env=os.environ | variables, cwd=HERE))
    weights = safetensors.numpy.load_file(max((out / "checkpoints").glob("0*")) / "policies.safetensors")
    losses = {name: value for name, value in lines(out / "metrics.jsonl")[-1].items() if name.endswith("loss")}
    return flops, weights, losses


@pytest.mark.integration
@pytest.mark.parametrize("case", CASES)
def test_four_devices_share_the_work_and_learn_what_one_does(case, tmp_path):
    whole, expected_weights, expected_losses = trained_on(1, case, tmp_path)
    part, weights, losses = trained_on(4, case, tmp_path)
    assert expected_losses and losses == pytest.approx(expected_losses, rel=1e-3, abs=1e-5)
    for name, array in weights.items():
        np.testing.assert_allclose(array, expected_weights[name], atol=1e-4, err_msg=name)
    assert part < 0.5 * whole


if __name__ == "__main__":
    train(*sys.argv[1:])
