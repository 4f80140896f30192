"""One small run of each kind. To store them for a new format: `PYTHONPATH=tests python -m formats.stored VERSION`."""

import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np

import rollcage
from rollcage.runs.checkpoints import Checkpoints

FIXTURES = Path(__file__).parent / "fixtures"
COCKPIT = "dreamer.arcade:Cockpit"  # by module, so that no path is stored
SMALL_NET = {"hidden": [4], "features": 4, "memory_size": 4}
SHORT = {"rollout": 8, "epochs": 1, "lr": 0.02}
SHORT_REPLAY = {"start_steps": 32, "batch": 8, "rollout": 8, "lr": 0.02}
KINDS = {
    "ppo": {"env": "games:Dial", "net": SMALL_NET | {"memory": "gru", "frame_stack": 2}, "ppo": SHORT},
    "pixels": {"env": COCKPIT, "net": SMALL_NET | {"memory": "lstm"}, "ppo": SHORT},
    "agents": {
        "env": "agents.team_games:Meet",
        "lineup": [{"seats": {"right": "past"}}, {"seats": {"right": "random"}}],
        "policies": {"past": {"kind": "past", "every": 32, "keep": 2}},
        "net": SMALL_NET,
        "ppo": SHORT | {"central_critic": True},
    },
    "sac": {
        "env": "off_policy.goal_games:Archer",
        "algo": "sac",
        "net": {"hidden": [4]},
        "sac": SHORT_REPLAY,
    },
    "dqn": {
        "env": "off_policy.goal_games:Echo",
        "algo": "dqn",
        "net": {"hidden": [4], "frame_stack": 2},
        "dqn": SHORT_REPLAY,
    },
    "own": {
        "env": COCKPIT,
        "net": SMALL_NET | {"encoders": {"picture": "core.encoders:Pooled", "turn": "core.encoders:Gated"}},
        "ppo": SHORT,
    },
    "alphazero": {
        "env": "opponents.turn_games:Race",
        "algo": "alphazero",
        "net": {"hidden": [4]},
        "alphazero": {"rollout": 8, "batch": 8, "play_simulations": 16},
    },
    "cards": {"env": "opponents.turn_games:HighCard", "net": SMALL_NET, "ppo": SHORT},
    "dreamer": {
        "env": COCKPIT,
        "algo": "dreamer",
        "device": "cpu",
        "dreamer": {"batch": 8, "length": 8, "imagined": 8, "horizon": 3, "rollout": 8, "train_ratio": 15, "lr": 2e-3},
    },
}


def behaviour(run):
    """What a run folder does and holds, as numbers that JSON can carry."""
    with tempfile.TemporaryDirectory() as folder:
        rollcage.evaluate(run, episodes=4, record=folder)
        played = list(rollcage.read_episodes(folder))
    return {"played": [flat(episode.actions) for episode in played], "recorded": recorded(run)}


def recorded(run):
    return [flat([episode.observations, episode.actions, episode.rewards]) for episode in rollcage.read_episodes(run)]


def flat(value):
    if isinstance(value, dict | list):
        return [number for part in (value.values() if isinstance(value, dict) else value) for number in flat(part)]
    return np.ravel(value).tolist() if value.size < 100 else [float(value.mean())]


def coarsen(run, best):
    """Large tensors keep only their signs and mean size, so that they take a few kilobytes when zipped."""
    checkpoints = Checkpoints(run)
    checkpoint = checkpoints.load(best, for_training=True)
    for arrays in [*(policy.arrays for policy in checkpoint.policies.values()), *checkpoint.training.values()]:
        for name, array in arrays.items():
            if array.dtype.kind == "f" and array.size > 256:
                arrays[name] = (np.sign(array) * np.abs(array).mean()).astype(array.dtype)
    checkpoints.save(checkpoint, best=best)


def store(kind, version):
    with tempfile.TemporaryDirectory() as folder:
        run = rollcage.train(steps=128, out=folder, envs=4, workers=0, record=True, quiet=True, **KINDS[kind]).path
        for best in (False, True):
            coarsen(run, best)
        (run / "expected.json").write_text(json.dumps(behaviour(run)))
        with zipfile.ZipFile(FIXTURES / f"{kind}-{version}.zip", "x", zipfile.ZIP_LZMA) as archive:
            for path in sorted(run.rglob("*")):
                if path.is_file() and path.parent.name not in ("tensorboard", "pictures"):
                    archive.write(path, path.relative_to(run))


if __name__ == "__main__":
    os.chdir(FIXTURES.anchor)  # a run stores the folder that it was started from
    for kind in sys.argv[2:] or KINDS:
        store(kind, int(sys.argv[1]))
