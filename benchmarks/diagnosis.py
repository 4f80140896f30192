"""Count the flaws that are named, and the false alarms: `python benchmarks/diagnosis.py [--seeds N] [NAME...]`.

Each game is checked and trained once for each seed. A flaw is named if training ends with its finding standing.
A false alarm is any warning that `check` or training ever gives of a healthy game, even one that is later withdrawn.
A game whose package isn't installed is skipped, and so are the long runs unless they are named or `--long` is given.
"""

import argparse
import contextlib
import importlib.util
import io
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest import mock

import rollcage
from rollcage.diagnosis.monitor import Monitor
from rollcage.runs.jsonl import read_lines
from rollcage.training.hooks.diagnosis import Diagnosing
from rollcage.training.trainer import Trainer

ROOT = Path(__file__).parents[1]


@dataclass
class Case:
    env: str
    flaw: str = ""  # the name of the finding that it should draw
    steps: int | None = 40_000  # None leaves it to the example's own file
    settings: dict[str, Any] = field(default_factory=dict)
    needs: str = "gymnasium"
    is_long: bool = False


def own(name: str) -> str:
    return f"{ROOT / 'tests/diagnosis/flawed_games.py'}:{name}"


def at(path: str) -> str:
    return str(ROOT / path)


LSTM = {"net": {"memory": "lstm"}}
DQN = {"algo": "dqn"}
SAC = {"algo": "sac"}
DREAMER = {"algo": "dreamer"}
STAGES = [{"set": {"limit": 24}, "until": {"steps": 30_000}}, {"set": {"limit": 2}}]  # the return falls by half
COURIER = f"godot:{ROOT / 'examples/godot'}"
BROKEN = {
    "unpaid": Case(own("Unpaid"), "reward-never-paid"),
    "flat-fee": Case(own("FlatFee"), "reward-constant"),
    "millions": Case(own("PaysMillions"), "reward-out-of-scale"),
    "dust": Case(own("PaysDust"), "reward-out-of-scale"),
    "blind": Case(own("Blind"), "observation-stuck"),
    "stale-view": Case(own("StaleView"), "observation-not-updated"),
    "adrift": Case(own("Adrift"), "actions-without-effect"),
    "adrift-unseeded": Case(own("AdriftUnseeded"), "actions-without-effect", 60_000),
    "stuck-clock": Case(own("StuckClock"), "episodes-of-one-step"),
    "always-over": Case(own("AlwaysOver"), "episodes-of-one-step"),
    "endless": Case(own("Endless"), "episodes-never-end"),
    "cheap-wreck": Case(own("CheapWreck"), "ending-pays"),
    "mean-pier": Case(own("MeanPier"), "ending-pays", 60_000),
    "far-pier": Case(own("FarPier"), "ending-pays", 60_000),
    "ashore": Case(own("Ashore"), "ending-as-truncation"),
    "ashore-for-a-fee": Case(own("AshoreForAFee"), "ending-as-truncation"),
    "noisy-view": Case(own("NoisyView"), "no-better-than-random", 60_000),
    "password": Case(own("Password"), "needs-memory"),
    "no-speeds": Case(own("pole_without_speeds"), "needs-stacked-frames"),
    "huge-lr": Case("CartPole-v1", "exploration-died", 60_000, {"ppo": {"lr": 1.0, "entropy": 0}}),
    "forgetful": Case(own("Forgetful"), "collapse", 60_000),
    "stale-list": Case(own("StaleBuoys"), "observation-not-updated", 20_000),
    "adrift-fleet": Case(own("AdriftFleet"), "actions-without-effect"),
    "unpaid-batch": Case(own("unpaid_poles"), "reward-never-paid", 100_000),
    "noisy-view-dqn": Case(own("NoisyView"), "no-better-than-random", 12_000, DQN),
    "loose-pendulum-sac": Case(own("loose_pendulum"), "actions-without-effect", 3000, SAC),
    "blind-dreamer": Case(own("Blind"), "observation-stuck", 2000, DREAMER, is_long=True),
}
HEALTHY = {
    "ferry": Case(own("Ferry")),
    "slow-rudder": Case(own("SlowRudder"), steps=60_000),
    "gusty": Case(own("Gusty")),
    "toll": Case(own("Toll")),
    "reef": Case(own("Reef")),
    "leaky": Case(own("Leaky"), steps=60_000),
    "tide": Case(own("Tide")),
    "spare-lever": Case(own("SpareLever")),
    "password-lstm": Case(own("Password"), steps=60_000, settings=LSTM),
    "list": Case(own("Buoys"), steps=30_000),
    "fleet": Case(own("Fleet"), steps=60_000),
    "race": Case(own("Race"), steps=60_000),
    "two-roles": Case(own("FerryAndSignaller"), steps=60_000),
    "ferry-dqn": Case(own("Ferry"), steps=12_000, settings=DQN),
    "stages": Case(own("Ferry"), steps=60_000, settings={"curriculum": STAGES}),
    "instant": Case(at("benchmarks/games.py:Instant"), steps=60_000),
    "cartpole": Case("CartPole-v1", steps=100_000),
    "cartpole-batched": Case("CartPole-v1", steps=200_000, settings={"batched": True}),
    "cartpole-gymnax": Case("gymnax:make", "", 200_000, {"env_args": {"env_id": "CartPole-v1"}}, "gymnax"),
    "acrobot": Case("Acrobot-v1", steps=300_000),
    "pendulum": Case("Pendulum-v1", steps=400_000),
    "burns": Case(at("benchmarks/games.py:Burns"), steps=30_000, is_long=True),
    "cartpole-dqn": Case("CartPole-v1", steps=50_000, settings=DQN, is_long=True),
    "pendulum-sac": Case("Pendulum-v1", steps=15_000, settings=SAC, is_long=True),
    "lunar-lander": Case("LunarLander-v3", steps=1_000_000, needs="Box2D", is_long=True),
    "hopper": Case("Hopper-v5", steps=1_000_000, needs="mujoco", is_long=True),
    "door-key": Case("minigrid:MiniGrid-DoorKey-5x5-v0", steps=100_000, needs="minigrid", is_long=True),
    "repeat-previous": Case("popgym:popgym-RepeatPreviousEasy-v0", "", 200_000, LSTM, "popgym", is_long=True),
    "minatar": Case(
        "minatar.gym:BaseEnv", "", 300_000, {"env_args": {"game": "breakout"}, "time_limit": 10_000}, "minatar", True
    ),
    "breakout": Case(at("benchmarks/games.py:breakout"), steps=2_000_000, needs="ale_py", is_long=True),
    "pendulum-dreamer": Case("Pendulum-v1", steps=14_000, settings=DREAMER, is_long=True),
    "balance-dreamer": Case(
        "dm_control.suite:load",
        steps=50_000,
        settings={
            "algo": "dreamer",
            "action_repeat": 2,
            "env_args": {"domain_name": "cartpole", "task_name": "balance"},
        },
        needs="dm_control",
        is_long=True,
    ),
    "orchard": Case(at("examples/screenshot_game/game.py:Orchard"), steps=150_000, needs="PIL", is_long=True),
    "crowd": Case(at("examples/crowd/game.py:Crowd"), steps=100_000, is_long=True),
    "connect-four": Case(at("examples/connect_four/self_play.yaml"), steps=None, needs="pettingzoo", is_long=True),
    "overcooked": Case(at("examples/overcooked/self_play.yaml"), steps=None, needs="overcooked_ai_py", is_long=True),
    "courier": Case(COURIER, steps=100_000, settings={"envs": 1}, is_long=True),
}


# All that training does for the sake of diagnosis.
DIAGNOSING = [
    (Diagnosing, "before_rollout"),
    (Monitor, "watch"),
    (Monitor, "look"),
    (Monitor, "dump"),
]


@contextlib.contextmanager
def cpu_seconds(methods: list[tuple[type, str]]) -> Iterator[Counter[str]]:
    """Of this process, in each of the methods. One that another of them calls counts towards the caller."""
    seconds = Counter[str]()
    depth = 0

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            nonlocal depth
            depth += 1
            began = time.process_time()
            try:
                return method(*args, **kwargs)
            finally:
                depth -= 1
                if not depth:
                    seconds[method.__name__] += time.process_time() - began

        return call

    with contextlib.ExitStack() as patches:
        for owner, name in methods:
            patches.enter_context(mock.patch.object(owner, name, timed(getattr(owner, name))))
        yield seconds


def warnings_of(findings: list[Any]) -> set[str]:
    return {finding.name for finding in findings if finding.name and finding.level == "warning"}


def try_case(case: Case, seed: int, trains: bool, counts: Counter[str]) -> str:
    settings = {"workers": 0, "seed": seed} | case.settings
    checked = rollcage.check(case.env, **settings)
    assert checked.ok, checked.findings
    warned = warnings_of(checked.findings)
    line = f"check: {sorted(warned)}"
    standing = {finding.name for finding in checked.findings}
    if trains:
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.redirect_stderr(io.StringIO()),
            cpu_seconds([(Trainer, "run")]) as training,
            cpu_seconds(DIAGNOSING) as diagnosing,
        ):
            run = rollcage.train(case.env, steps=case.steps, out=folder, quiet=True, **settings)
            events = [event for event in read_lines(run.path / "events.jsonl") if event["event"] == "finding"]
        warned |= {event["name"] for event in events if event["level"] == "warning"}
        standing = {finding.name for finding in run.findings}
        shown = [f"{event['name']} ({event['level']}) at {event['steps']:,}" for event in events]
        line += f"; train: {shown}; return {run.mean_return}, at random {run.random_return}"
        line += f"; cost {diagnosing.total() / training.total():.1%} of {training.total():.1f} CPU s"
    is_right = case.flaw in standing if case.flaw else not warned
    outcome = ("named" if is_right else "MISSED") if case.flaw else ("quiet" if is_right else "FALSE ALARM")
    counts[outcome] += 1
    return f"{outcome}; {line}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--check-only", action="store_true", help="Don't train.")
    options = parser.parse_args()
    cases = BROKEN | HEALTHY
    counts = Counter[str]()
    for name in options.names or [name for name, case in cases.items() if options.long or not case.is_long]:
        if not importlib.util.find_spec(cases[name].needs):
            print(f"{name}: skipped, for want of {cases[name].needs}")
            continue
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            print(f"{name}, seed {seed}: {try_case(cases[name], seed, not options.check_only, counts)}", flush=True)
    print(f"Flaws named: {counts['named']} of {counts['named'] + counts['MISSED']}")
    print(f"False alarms: {counts['FALSE ALARM']} in {counts['quiet'] + counts['FALSE ALARM']}")


if __name__ == "__main__":
    main()
