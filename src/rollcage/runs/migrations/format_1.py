"""From format 1 to format 2."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.nets.inputs import Inputs
from rollcage.runs.migrations.stored import Stored
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


def upgrade(stored: Stored) -> None:
    _name_moments(stored)
    _count_by_matches(stored.content)


def _count_by_matches(content: dict[str, Any]) -> None:
    """Format 1 counted episodes. With several agents in a match, its means could favour one seat."""
    details = content["details"]
    if "tally" not in details:
        return
    game = content["game"]
    if len(game["agents"]) == 1 or game["endless"]:
        details["tally"]["longest_match"] = int(max(details["tally"]["lengths"], default=0))
    elif not content["config"]["eval"]["every"]:
        details["best_score"] = None


def _name_moments(stored: Stored) -> None:
    """Format 1 kept each optimiser moment as one vector, in the order of the sorted parameter names."""
    for name, arrays in stored.training.items():
        policy = stored.content["policies"][name]
        if policy["kind"] == "dreamer":
            _name_dreamers_moments(stored.policies[name], arrays)
            stored.content["details"]["learners"][name]["replay"] |= _replay_types(policy)
        else:
            _name_ppos_moments(stored.policies[name], arrays)


def _name_ppos_moments(policy: Arrays, training: Arrays) -> None:
    not_trained = ("encoder.stats.", "world.stats.", "returns.", "adam.")
    params = {name: array for name, array in (policy | training).items() if not name.startswith(not_trained)}
    for moment in ("adam.mu", "adam.nu"):
        training |= _split(moment, training.pop(moment), params, padded_to=1)


def _name_dreamers_moments(policy: Arrays, training: Arrays) -> None:
    not_trained = ("optimiser.", "slow_critic", "return_range")
    params = {name: array for name, array in (policy | training).items() if not name.startswith(not_trained)}
    critic = {name: array for name, array in params.items() if name.startswith("critic.")}
    for moment in ("optimiser.squares", "optimiser.momentum"):
        training |= _split(moment, training.pop(moment), params, padded_to=64)
    training |= _split("slow_critic", training.pop("slow_critic"), critic, padded_to=64)


def _split(prefix: str, vector: np.ndarray, params: Arrays, padded_to: int) -> Arrays:
    parts = {}
    start = 0
    for name in sorted(params):
        like = params[name]
        parts[f"{prefix}/{name}"] = vector.ravel()[start : start + like.size].reshape(like.shape)
        start += math.ceil(like.size / padded_to) * padded_to
    return parts


def _replay_types(policy: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 left the fields of replay's records to be worked out from the policy."""
    role = Role.from_json(policy["role"])
    codec = ActionCodec(role.action)
    size = policy["design"]["size"]
    row = [
        ["before", "<i8", []],
        ["seat", "<i4", []],
        ["reward", "<f4", []],
        ["action", "<f4", [codec.width]],
        ["first", "|b1", []],
        ["last", "|b1", []],
        ["terminal", "|b1", []],
        ["mask", "|b1", [codec.mask_width]],
    ]
    for index, item in enumerate(Inputs.from_json(policy["design"]["inputs"], role.observation).items):
        dtype = np.dtype(np.float32) if item.leaf.dtype == np.float64 else item.leaf.dtype
        row.append([f"obs{index}", dtype.newbyteorder("<").str, list(item.shape)])
    latent = [["deter", "<f2", [size["deter"]]], ["classes", "|u1", [size["latents"]]]]
    return {"row": row, "latent": latent}
