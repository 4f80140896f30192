"""Train and score several seeds: `python benchmarks/scores.py ENV STEPS [--seeds N] [--set KEY=VALUE]...`."""

import argparse
import statistics
import tempfile

import rollcage
from rollcage.settings.loading import parse_assignments

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("env")
    parser.add_argument("steps", type=float)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--set", action="append", default=[])
    arguments = parser.parse_args()
    scores = []
    for seed in range(arguments.seeds):
        with tempfile.TemporaryDirectory() as folder:
            settings = parse_assignments(arguments.set)
            run = rollcage.train(
                arguments.env, steps=int(arguments.steps), out=folder, seed=seed, quiet=True, **settings
            )
            scores.append(rollcage.evaluate(run, episodes=arguments.episodes).mean_return)
        print(f"seed {seed}: {scores[-1]:.4g} (last 100 training episodes: {run.mean_return:.4g})", flush=True)
    print(
        f"{arguments.env} {' '.join(arguments.set)}: {statistics.fmean(scores):.4g} ± {statistics.pstdev(scores):.3g}"
    )
