"""Pointers and stretched pictures are exported as they act."""

import numpy as np
import pytest
from core.test_transfer import made_up
from export.rig import box, export_and_run, ordered, pixels
from gymnasium import spaces

from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec


@pytest.mark.parametrize("target", [".onnx", ".h", ".mjs"])
@pytest.mark.parametrize("algo", ["ppo", pytest.param("dreamer", marks=pytest.mark.slow)])
def test_a_policy_that_picks_from_a_list_and_reads_tiles(algo, target, tmp_path):
    observation = ordered(hand=spaces.Sequence(box(2)), tiles=pixels(20, 36))
    role = compile_role(observation, ordered(card=spaces.Discrete(5), keep=spaces.MultiBinary(3), stake=box(1)))
    policy = made_up(role, {"algo": algo} | ({"net": {"features": 4}} if algo == "ppo" else {}))
    policy.arrays["encoder.stats.2.mean"] = np.float32([100])
    policy.arrays["encoder.stats.2.scale"] = np.float32([9])
    Checkpoints(tmp_path).save(Checkpoint(1, GameSpec.of("gymnasium", {"agent": role}), {}, {"main": policy}, ["main"]))
    export_and_run(tmp_path, target)
