"""Runs and sweeps that are written, not trained."""

import contextlib
import json
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from gymnasium.spaces import Discrete

from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.state import RunState, SourceState
from rollcage.settings.yaml_io import read_yaml, to_yaml
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.sweep import runner
from rollcage.sweep.file import SweepFile
from rollcage.sweep.result import SweepResult

SPEC = GameSpec("Gymnasium", ("agent",), (compile_role(Discrete(2), Discrete(2)),), (0,))


def made_up(folder, returns=(0, 1, 2), columns=None, events=(), code="c0de", state=None, **settings):
    """A run whose reports are 100 steps, 100 episodes and a second apart. A column is a list, or one value for all."""
    folder.mkdir(parents=True, exist_ok=True)
    steps = 100 * len(returns)
    config = {"env": "Maze", "algo": "ppo", "seed": 0, "steps": steps or 100} | settings
    (folder / "config.yaml").write_text(to_yaml(config), "utf-8")
    records = [
        {"steps": 100 * (row + 1), "episodes": 100 * (row + 1), "seconds": row + 1, "mean_return": value}
        | {name: each[row] if isinstance(each, list) else each for name, each in (columns or {}).items()}
        for row, value in enumerate(returns)
    ]
    for name, rows in (("metrics", records), ("events", events)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    if code:
        saved = RunState(source=SourceState(code=code), **state or {})
        Checkpoints(folder).save(Checkpoint(steps, SPEC, {}, {}, [], saved))
    return folder


def seeds(folder, name, scores, **settings):
    """A run for each score, which climbs to it."""
    return [
        made_up(folder / f"{name}{seed}", [seed, score / 2, score], seed=seed, **settings)
        for seed, score in enumerate(scores)
    ]


def swept(folder, trials, options=""):
    """A sweep of `env_args.x`, run to its end. `trials` has, for each value, the arguments of `made_up` for each seed.

    A trial with an `error` fails with it. One without `returns` fails before its folder is made.
    """

    def start(command):
        verb, source, *rest = command.arguments
        path = Path(rest[1] if verb == "train" else source)
        config = read_yaml(Path(source) if verb == "train" else path / "config.yaml")
        trial = dict(trials[config["env_args"]["x"]][config["seed"]])
        error = trial.pop("error", "")
        command.log.write_text(error)
        if "returns" in trial:
            made_up(path, **config | trial)
        return SimpleNamespace(outcome=lambda: 1 if error else 0, stop=lambda: None)

    count = len(next(iter(trials.values())))
    text = f"env: maze.py:Maze\nsteps: 300\nenv_args.x: {{grid_search: {list(trials)}}}\n"
    (folder / "a.yaml").write_text(f"{text}sweep: {{parallel: 4, seeds: {count}, {options}}}")
    backend = contextlib.nullcontext(SimpleNamespace(cores=lambda: 4, start=start))
    with patch.multiple(runner, open_backend=lambda _: backend, _POLL_SECONDS=0):
        result = SweepResult(runner.run_sweep(SweepFile(folder / "a.yaml", {}), folder / "sweep"))
    result.write_files()
    return result


def ending_at(*scores):
    return [{"returns": [0, score / 2, score]} for score in scores]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def of_class(self, wanted):
        return [(name, attributes) for name, attributes in self.tags if attributes.get("class") == wanted]
