"""Choose a run's copies, workers and rollouts, and refuse a run that can't fit in memory."""

from dataclasses import replace
from typing import Any

from rollcage.algos.interface import Algorithm, Footprint, Plan
from rollcage.errors import InputError
from rollcage.nets.inputs import Inputs
from rollcage.probing.probe import ProbeResult
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import OpenGame
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.tree import Settings, SizedSettings
from rollcage.spaces.game import GameSpec
from rollcage.workers.capacity import memory_limit
from rollcage.workers.tape import layout_of, size_of

_LAST_ACTIONS = 2
_LEAST_REPLAY_MB = 16
_BYTES_PER_NUMBER = 4
_COPIES_OF_WEIGHTS = 6  # the weights, two moments and a gradient, and what an update makes beside them


def plan_run(algo: Algorithm, settings: Settings, game: OpenGame, probe: ProbeResult, on_gpu: bool) -> Plan:
    """Unless `envs` is set, there are fewer copies where memory is short."""
    spec = game.spec
    if settings.last_actions and spec.search:
        raise InputError("A search can't show its network the last actions.\n  Leave out last_actions.")
    copies = game.choose_copies(settings.envs, algo.default_copies(settings, spec))
    wait_for_resets = not probe.loads if settings.wait_for_resets is None else settings.wait_for_resets
    while True:
        # A copy that is loading would hold up any others in its worker.
        workers = game.choose_workers(settings.workers, copies, probe.waits or not wait_for_resets)
        chosen: dict[str, Any] = {
            "env": game.source.name,
            "envs": copies,
            "workers": workers,
            "wait_for_resets": wait_for_resets,
        }
        if spec.spare_seats:
            chosen["max_agents"] = len(spec.agents)
        plan = algo.plan(SizedSettings.model_construct(**dict(settings) | chosen), spec, on_gpu)
        if settings.real_time:
            plan = _in_real_time(plan, spec)
        if settings.workers is None and can_scan(plan, spec):
            plan = plan.with_settings(workers=0)
        try:
            check_memory(_footprints(algo, plan, spec), rollout_bytes(algo, plan, spec))
        except InputError:
            fewer = game.choose_copies(None, max(1, copies // 2))
            if settings.envs or fewer == copies:
                raise
            copies = fewer
        else:
            return _with_replay_that_fits(plan, spec)


def can_scan(plan: Plan, spec: GameSpec) -> bool:
    """Whether one compiled call can play a whole rollout, which needs no workers. It keeps no infos."""
    settings = plan.settings
    is_alone = len(spec.agents) == 1 and not settings.lineup and not plan.global_state and not spec.search
    needs_infos = settings.record.enabled or settings.track or settings.shaping.key
    needs_workers = settings.ray or settings.real_time or settings.last_actions
    return bool(spec.batch and spec.batch.is_jax and is_alone and not needs_infos and not needs_workers)


def _in_real_time(plan: Plan, spec: GameSpec) -> Plan:
    settings = plan.settings
    if not settings.workers:
        problem = "With real_time, the game plays on in a worker while this process learns."
        raise InputError(f"{problem}\n  Pass its class or name instead of an instance, and leave out workers=0.")
    if settings.last_actions is None and not (spec.turn_based or spec.search):
        plan = plan.with_settings(last_actions=_LAST_ACTIONS)
    return replace(plan, overlap=False)  # workers play on anyway, and would only get older weights


def rollout_bytes(algo: Algorithm, plan: Plan, spec: GameSpec) -> int:
    inputs: tuple[Inputs | None, ...] = (None,) * len(spec.roles)
    if not plan.settings.record.enabled:  # a recording keeps images at their full size
        inputs = tuple(algo.inputs(plan, role) for role in spec.roles)
    job = replace(random_job(spec, plan.ticks)[0], inputs=inputs)
    return size_of(layout_of(job, plan.settings.envs))


def check_memory(learners: list[Footprint], rollout: int = 0) -> None:
    """The estimate is low on purpose: whatever might fit is tried."""
    weights = sum(each.weights for each in learners)
    for_weights = weights * _COPIES_OF_WEIGHTS * _BYTES_PER_NUMBER
    for_steps = rollout + max(each.batch for each in learners) * _BYTES_PER_NUMBER
    limit = memory_limit()
    if for_weights + for_steps <= limit:
        return
    needed = for_weights + for_steps
    problem = f"This run needs over {needed / 1e9:,.1f} GB of memory, and there is {limit / 1e9:,.1f} GB."
    if for_weights > for_steps:
        raise InputError(f"{problem}\n  Its networks have {weights:,} weights. Lower {learners[0].weight_settings}.")
    raise InputError(f"{problem}\n  Most of that holds the steps of one update. Lower {learners[0].batch_settings}.")


def _with_replay_that_fits(plan: Plan, spec: GameSpec) -> Plan:
    """All replays together get at most half of the memory. The rest of their rows are read from disk."""
    if not ALGORITHMS[plan.settings.algo].replays:
        return plan
    settings = plan.settings
    own = plan.own
    learning = sum(policy.kind == "learning" for policy in settings.policies.values())
    replays = max(learning, len(spec.roles)) * (2 if settings.data else 1)  # demonstrations have their own
    fitting = max(_LEAST_REPLAY_MB, memory_limit() // 2 // replays // 2**20)
    own = own.model_copy(update={"replay_memory_mb": min(own.replay_memory_mb, fitting)})
    return plan.with_settings(**{settings.algo: own})


def _footprints(algo: Algorithm, plan: Plan, spec: GameSpec) -> list[Footprint]:
    return [
        algo.memory(plan, role, plan.settings.envs * len(spec.seats(index))) for index, role in enumerate(spec.roles)
    ]
