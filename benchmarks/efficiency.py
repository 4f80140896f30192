"""Steps that each algorithm needs, three seeds each: `python benchmarks/efficiency.py [TASK[/LEARNER[/SEED]]...]`.

Each run's episodes are kept in `runs/efficiency/`, and a run that is already there isn't repeated.
"""

import json
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from harness import HERE, PEERS_PYTHON, finish, start

import rollcage

SAVED, SEEDS, WINDOW = HERE.parent / "runs" / "efficiency", range(3), 20


@dataclass
class Task:
    settings: dict[str, Any]
    goal: float
    steps: dict[str, int]  # for each learner
    ends_at_goal: bool = False


BALANCE = {"domain_name": "cartpole", "task_name": "balance"}
FOR_DREAMER = {
    "pendulum": Task({"env": "Pendulum-v1"}, -250, {"dreamer": 14_000, "ppo": 100_000, "sb3": 200_000}),
    "balance": Task(
        {"env": "dm_control.suite:load", "env_args": BALANCE, "action_repeat": 2},
        600,
        {"dreamer": 50_000},
    ),
    "orchard": Task(
        {"env": f"{HERE.parent / 'examples/screenshot_game/game.py'}:Orchard"},
        4,
        {"dreamer": 30_000, "ppo": 150_000},
        ends_at_goal=True,
    ),
}


def race(env: str, goal: float, **steps: int) -> Task:
    return Task({"env": env}, goal, steps, ends_at_goal=True)


TASKS = FOR_DREAMER | {
    "sac-pendulum": race("Pendulum-v1", -200, sac=20_000, ppo=100_000),
    "sac-lander": race("LunarLanderContinuous-v3", 200, sac=100_000, ppo=1_000_000),
    "sac-hopper": race("Hopper-v5", 1500, sac=100_000, ppo=1_000_000),
    "dqn-cartpole": race("CartPole-v1", 400, dqn=100_000, ppo=100_000),
    "dqn-acrobot": race("Acrobot-v1", -100, dqn=100_000, ppo=300_000),
    "dqn-lander": race("LunarLander-v3", 200, dqn=200_000, ppo=1_000_000),
    "dqn-car": race("MountainCar-v0", -150, dqn=200_000, ppo=1_000_000),
}


class Log(rollcage.Callback):
    def __init__(self, enough: float) -> None:
        self.enough, self.episodes = enough, list[tuple[int, float]]()

    def on_episode(self, run: rollcage.Control, episode: rollcage.EpisodeSummary) -> None:
        self.episodes.append((run.steps, episode.total_reward))
        latest = [total for _, total in self.episodes[-WINDOW:]]
        if len(latest) == WINDOW and np.mean(latest) >= self.enough:
            run.stop()


def train(task: Task, learner: str, seed: int) -> list[tuple[int, float]]:
    """The step at which each training episode ended, and its return."""
    if learner == "sb3":
        command = [PEERS_PYTHON, "peer_episodes.py", task.settings["env"], task.steps[learner], seed]
        return json.loads(finish(start(command, None)))
    log = Log(task.goal if task.ends_at_goal else np.inf)
    with tempfile.TemporaryDirectory() as folder:
        steps = task.steps[learner]
        rollcage.train(algo=learner, steps=steps, out=folder, seed=seed, callbacks=[log], quiet=True, **task.settings)
    return log.episodes


def curve(name: str, learner: str, seed: int) -> tuple[np.ndarray, np.ndarray, float]:
    """Steps, the mean of the last `WINDOW` returns at each, and the run's seconds."""
    path = SAVED / f"{name}-{learner}-{seed}.json"
    if not path.exists():
        began, episodes = time.monotonic(), train(TASKS[name], learner, seed)
        SAVED.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"episodes": episodes, "seconds": time.monotonic() - began}))
    saved = json.loads(path.read_text())
    steps, returns = np.transpose(saved["episodes"])
    return steps[WINDOW - 1 :], np.convolve(returns, np.ones(WINDOW) / WINDOW, "valid"), saved["seconds"]


if __name__ == "__main__":
    for name, task in TASKS.items():
        for learner, seed in ((learner, seed) for learner in task.steps for seed in SEEDS):
            if any(f"{name}/{learner}/{seed}".startswith(wanted) for wanted in sys.argv[1:] or [""]):
                steps, means, seconds = curve(name, learner, seed)
                reached = f"after {steps[means >= task.goal][0]:,.0f} steps" if means.max() >= task.goal else "never"
                ending = f"{means[-1]:.4g} at {steps[-1]:,.0f}, in {seconds / 60:.1f} min"
                print(f"{name}/{learner}/{seed}: {task.goal:g} {reached}; {ending}", flush=True)
