"""Guess how long a run of each algorithm would take and how much memory it would need, and advise one."""

import contextlib
import math
from dataclasses import dataclass

from rollcage.algos.interface import algorithm
from rollcage.console.text import counted, duration, number
from rollcage.data.replay.hindsight import DESIRED
from rollcage.errors import InputError
from rollcage.probing.probe import ProbeResult
from rollcage.rollouts.game import OpenGame
from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from rollcage.training.sizing import plan_run, rollout_bytes

# Rough costs on one laptop core.
_MULTIPLICATIONS_PER_SECOND = 2e10
_SECONDS_PER_ROW = 5e-7
_ACTING_SECONDS = 1.5e-5
_TRYING_COST = 2.0  # of a step in a search, which is also restored and saved
_TRAINER_BYTES = 4e8
_WORKER_BYTES = 6e7

_CLEAR_GAIN = 1.5  # PPO goes wrong least often, so another must promise to be this many times sooner


@dataclass(frozen=True)
class Throughput:
    """Of one instance, played at random."""

    seconds_per_tick: float
    steps_per_tick: float
    copies: int
    waits: bool

    def __str__(self) -> str:
        where = "one copy" if self.copies == 1 else f"a batch of {self.copies:,}"
        rate = f"{number(self.steps_per_tick / self.seconds_per_tick)} steps per second in {where}"
        return f"{rate}, mostly waiting" if self.waits else rate


@dataclass(frozen=True)
class Forecast:
    """Of one algorithm's run."""

    algo: str
    steps: int
    copies: int
    seconds_per_step: float
    memory: float
    worth: float  # how many of PPO's steps teach as much as one of its own
    is_measured_narrowly: bool  # its saving of steps, which is known only for vectors and without memory
    sees_pictures: bool  # images or grids

    @property
    def seconds_to_learn(self) -> float:
        """As much as PPO does from one step."""
        return self.seconds_per_step / self.worth

    def __str__(self) -> str:
        run = f"--algo {self.algo}: {self.steps:,} steps on {counted(self.copies, 'copy', 'copies')}"
        return f"{run} take roughly {duration(self.steps * self.seconds_per_step)} and {self.memory / 1e9:.1f} GB"


@dataclass(frozen=True)
class Needs:
    """What random play showed that rules an algorithm out, however quick it is."""

    has_rivals: bool | None = False  # that learn, or change, during the run. None if there is no telling
    memory: bool = False  # which the settings don't give


def forecast(game: OpenGame, probe: ProbeResult, throughput: Throughput) -> list[Forecast]:
    """For each algorithm that can train on the game. Memory is without the game's own, and without replay."""
    forecasts = []
    for name, traits in ALGORITHMS.items():
        if traits.plays:
            with contextlib.suppress(InputError):
                forecasts.append(_forecast_of(name, game, probe, throughput))
    return forecasts


def advice(forecasts: list[Forecast], needs: Needs) -> str:
    searching = next((each for each in forecasts if ALGORITHMS[each.algo].searches), None)
    if searching and needs.has_rivals is not False:
        reason = "its agents take turns, see everything and can be searched, which makes a far stronger opponent"
        return f"Use --algo {searching.algo}: {reason}."
    forecasts = [each for each in forecasts if each is not searching]
    if needs.has_rivals is not False:
        rivals = "are rivals" if needs.has_rivals else "may be rivals"
        return f"Use PPO, the default: its agents {rivals}, and stored steps go stale as a rival learns."
    default = next((each for each in forecasts if each.algo == DEFAULT_ALGORITHM), None)
    suited = [each for each in forecasts if not (each.is_measured_narrowly and (needs.memory or each.sees_pictures))]
    best = min(suited or forecasts, key=lambda each: each.seconds_to_learn / (_CLEAR_GAIN if each is default else 1))
    if best is default and needs.memory:
        return "Use PPO, the default, with --set net.memory=linear."
    if best is default:
        return "Use PPO, the default: no other is likely to be much sooner on this game."
    if default is None:
        return f"Use --algo {best.algo}."
    gain = default.seconds_to_learn / best.seconds_to_learn
    return f"Use --algo {best.algo}: it needs fewer steps than PPO, and may learn about {gain:.0f} times sooner here."


def _forecast_of(name: str, game: OpenGame, probe: ProbeResult, throughput: Throughput) -> Forecast:
    algo = algorithm(name)
    own = getattr(game.settings, name)
    traits = ALGORITHMS[name]
    has_goals = any(DESIRED in role.observation.by_name for role in game.spec.roles)
    if traits.has_hindsight and has_goals and not game.calls.has("compute_reward"):
        own = own.model_copy(update={"hindsight": 0})
    plan = plan_run(algo, game.settings.model_copy(update={"algo": name, name: own}), game, probe, on_gpu=False)
    settings = plan.settings
    cost = max((algo.cost(plan, role) for role in game.spec.roles), key=lambda each: each.rows * each.learning)

    instances = settings.envs / throughput.copies
    tick = (1 + _TRYING_COST * cost.tried_steps) * throughput.seconds_per_tick * math.ceil(
        instances / max(settings.workers, 1)
    ) + _ACTING_SECONDS
    playing = tick / (instances * throughput.steps_per_tick) + cost.acting / _MULTIPLICATIONS_PER_SECOND
    learning = cost.rows * (_SECONDS_PER_ROW + cost.learning / _MULTIPLICATIONS_PER_SECOND)
    overlaps = plan.overlap and settings.workers > 0 and (throughput.waits or game.cores > settings.workers)
    seconds_per_step = max(playing, learning) if overlaps else playing + learning
    memory = _TRAINER_BYTES + settings.workers * _WORKER_BYTES + 3 * rollout_bytes(algo, plan, game.spec)
    sees_pictures = any(item.is_spatial for role in game.spec.roles for item in algo.inputs(plan, role).items)
    return Forecast(
        name,
        settings.steps,
        settings.envs,
        seconds_per_step,
        memory,
        cost.worth,
        traits.replays and traits.memory != "always",
        sees_pictures,
    )
