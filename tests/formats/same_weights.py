"""Check that a change leaves seeded runs as they were: `make same-weights BASE=COMMIT`.

Both sides run on this machine, through the public API alone, because another CPU would round differently.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import safetensors.numpy
from formats.stored import FIXTURES, KINDS

import rollcage

TESTS = Path(__file__).parents[1]
STEPS = 512
SELF_PLAY = {
    "env": "pettingzoo.classic.tictactoe_v3:env",
    "lineup": [{"seats": {"player_1": "main", "player_2": "past"}}, {"seats": {"*": "main"}}],
    "policies": {"past": {"kind": "past", "every": 128, "keep": 3}},
    "eval": {"every": 256, "episodes": 4},
    "ppo": {"rollout": 16, "epochs": 2},
}
CASES = KINDS | {
    "self-play": SELF_PLAY,
    "workers": {"env": "CartPole-v1", "workers": 2, "ppo": {"rollout": 32, "overlap": True}},
}
CLONES = {"ppo": {"memory": "gru", "frame_stack": 3}, "pixels": {"features": 8}}


def run_cases(out, base):
    """Train each case, resume what `base` trained and what was released, and clone from `base`'s episodes."""
    for name, settings in CASES.items():
        options = {"envs": 4, "workers": 0, "record": True, "quiet": True} | settings
        rollcage.train(steps=STEPS, out=out / name, **options)
        rollcage.resume(shutil.copytree(base / name, out / f"{name}-resumed"), steps=2 * STEPS, quiet=True)
    for fixture in FIXTURES.glob("*.zip"):
        zipfile.ZipFile(fixture).extractall(out / f"{fixture.stem}-stored")
        rollcage.resume(out / f"{fixture.stem}-stored", steps=STEPS, quiet=True)
    for name, net in CLONES.items():
        rollcage.train(algo="bc", data=base / name, out=out / f"{name}-clone", net=net, bc={"epochs": 30}, quiet=True)


def outcome(run):
    """The weights of the latest and the best checkpoint, and what the run reported and recorded."""
    found = {}
    for label, pattern in (("latest", "0*"), ("best", "best-*")):
        for checkpoint in sorted((run / "checkpoints").glob(pattern))[-1:]:
            tensors = safetensors.numpy.load_file(checkpoint / "policies.safetensors")
            found |= {f"{label} {name}": array for name, array in tensors.items()}
    reports = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    for key in ("steps", "episodes", "mean_return", "mean_length", "eval/mean_return"):
        found[key] = np.array([reports[-1].get(key) or 0.0])
    if (run / "episodes").exists():
        episodes = rollcage.read_episodes(run)
        found["recording"] = np.array([(each.match, len(each.rewards), each.total_reward) for each in episodes])
    return found


def differences(ours, theirs):
    return [name for name in sorted({*ours, *theirs}) if not is_same(ours.get(name), theirs.get(name))]


def is_same(ours, theirs):
    """Sums in float64 may round differently, far below what the float32 weights can show."""
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return np.allclose(ours, theirs, rtol=1e-12, atol=0) if ours.dtype == np.float64 else np.array_equal(ours, theirs)


def run_side(source, out, base):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (source, TESTS)))}
    command = [sys.executable, "-m", "formats.same_weights", "--run", out, base]
    subprocess.run(command, env=environment, cwd=TESTS, check=True)


def compare(commit, folder):
    base = folder / "base"
    if not base.exists():
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=TESTS.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        run_side(folder / "src", base, base)
    ours = Path(tempfile.mkdtemp(dir=folder))
    run_side(TESTS.parent / "src", ours, base)
    are_same = True
    for run in sorted(base.iterdir()):
        different = differences(outcome(ours / run.name), outcome(run))
        print(f"{run.name}: {'differs in ' + ', '.join(different[:4]) if different else 'identical'}")
        are_same = are_same and not different
    return are_same


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--keep", type=Path, help="An existing folder for the runs. The commit's are then made once.")
    parser.add_argument("--run", nargs=2, type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.run:
        run_cases(*arguments.run)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(not compare(arguments.commit, (arguments.keep or Path(scratch)).resolve()))
