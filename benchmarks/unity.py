"""Measure training on the real ML-Agents package: `python benchmarks/unity.py speed|csharp`.

`speed` needs $UNITY_RIG from .ci/install-unity and, to compare, $MLAGENTS_LEARN. `csharp` needs cc, and .NET or Mono.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

# Both trainers read this. The rest are their defaults, of which those that set the work are spelled out.
TRAINER_FILE = """
default_settings:
  trainer_type: ppo
  hyperparameters: {{batch_size: 1024, buffer_size: 10240, num_epoch: 3, learning_rate: 3.0e-4}}
  network_settings: {{hidden_units: 128, num_layers: 2, normalize: false}}
  max_steps: {steps}
  summary_freq: {reports}
"""
STEPS = {"Doors": 60_000, "Crowd": 300_000}
_REPORTS = 6


def speed(folder):
    """From the end of the first sixth of a run, so that starting and compiling are left out."""
    for scene, steps in STEPS.items():
        build = Path(os.environ["UNITY_RIG"], f"{scene}.x86_64")
        file = folder / f"{scene}.yaml"
        file.write_text(TRAINER_FILE.format(steps=steps, reports=steps // _REPORTS))
        ours = _ours(file, build, folder / scene, steps)
        if learn := os.environ.get("MLAGENTS_LEARN"):
            words = [learn, file, "--env", build, "--no-graphics", "--results-dir", folder, "--run-id", f"{scene}-ml"]
            said = subprocess.run(words, capture_output=True, text=True, check=False)
            reports = re.findall(r"Step: (\d+)\. Time Elapsed: ([\d.]+) s", said.stdout + said.stderr)
            theirs = (int(reports[-1][0]) - int(reports[0][0])) / (float(reports[-1][1]) - float(reports[0][1]))
            print(f"  mlagents-learn: {theirs:,.0f} steps a second, so ours is {ours / theirs:.1f}×")


def _ours(file, build, run, steps):
    words = ["train", file, "--env", f"unity:{build}", "--envs", "1", "--out", run]
    samples = []  # the steps so far, and the processor time of the game and of everything else
    with psutil.Popen([sys.executable, "-m", "rollcage", *words], stderr=subprocess.DEVNULL) as trainer:
        while trainer.poll() is None:
            time.sleep(0.2)
            reports = _reports(run)
            if reports and steps / _REPORTS <= reports[-1]["steps"] < 0.95 * steps:
                seconds = defaultdict(float)
                for each in (trainer, *trainer.children(recursive=True)):
                    seconds["--mlagents-port" in each.cmdline()] += sum(each.cpu_times()[:2])
                samples.append(seconds)
    first, *_, last = (each for each in _reports(run) if each["steps"] >= steps / _REPORTS)
    rate = (last["steps"] - first["steps"]) / (last["seconds"] - first["seconds"])
    game, ours = (samples[-1][is_game] - samples[0][is_game] for is_game in (True, False))
    print(f"{build.stem}: {rate:,.0f} steps a second, and {ours / (ours + game):.0%} of the processor time is ours")
    return rate


def _reports(run):
    path = run / "metrics.jsonl"
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def csharp(folder):
    """With a network like the tutorial's: two layers of 64."""
    import rollcage
    from rollcage.export.policy import write_export

    run = rollcage.train("CartPole-v1", steps=2000, out=folder / "run", workers=0, quiet=True)
    exports = [write_export(run, folder / name, "generic", None, False) for name in ("policy.h", "Policy.cs")]
    for export in exports:
        print(f"{export.runtime}: {export.cost}; {export.file.seconds / exports[0].file.seconds:.1f}× that of C")


if __name__ == "__main__":
    cases = {"speed": speed, "csharp": csharp}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=cases)
    with tempfile.TemporaryDirectory() as scratch:
        cases[parser.parse_args().case](Path(scratch))
