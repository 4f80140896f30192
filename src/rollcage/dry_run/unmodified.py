"""What `check` finds of a `screen:` or `browser:` game: its keys, its readings and its restarts."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import cast

from rollcage.console.messages import say
from rollcage.console.text import counted, number
from rollcage.envs.instance import Instance
from rollcage.envs.unmodified.game import UnmodifiedGame
from rollcage.envs.unmodified.trials import LONGEST_EPISODE, MOMENTS, Restart, Trials, run_trials
from rollcage.errors import RunError
from rollcage.rollouts.game import OpenGame
from rollcage.runs.diagnosis import Finding

_OFTEN_UNREADABLE = 0.25


def try_unmodified(game: OpenGame, last_actions: int) -> Iterator[Finding]:
    say("Trying each key, and then two restarts. That can take a few minutes.")
    faults = game.settings.faults
    game.supervisor.set_deadlines(faults.launch_timeout, faults.launch_timeout)  # a restart counts as a step here
    trials: Trials | None = game.calls.simulate(_in_worker, math.inf)
    game.supervisor.set_deadlines(faults.step_timeout, faults.reset_timeout or 4 * faults.step_timeout)
    if trials is None:
        raise RunError("The game failed while its keys were being tried.")
    yield from _keys(trials, last_actions)
    yield from _readings(trials)
    yield from map(_restart, trials.restarts)
    yield from _kept_readings(trials)
    if trials.blocked:
        problem = f"The page asked for {', '.join(trials.blocked)}, and was refused."
        yield Finding("note", "hosts", f"{problem} If the game needs one, list it in `allow`.")


def _in_worker(instance: Instance, beat: Callable[[], None]) -> Trials:
    return run_trials(cast(UnmodifiedGame, instance.environment), beat)


def _keys(trials: Trials, last_actions: int) -> Iterator[Finding]:
    shown = {name: delay for name, delay in trials.delays.items() if delay is not None}
    if not trials.ever_changes:
        remedy = "See in `rollcage setup` whether `start` leaves it in play, and whether it takes these keys."
        yield Finding("error", "keys", f"The picture never changed, with keys or without.\n  {remedy}")
    elif unseen := [name for name in trials.delays if name not in shown]:
        problem = f"Holding {' or '.join(unseen)} for {MOMENTS[-1]:.1f} s made no sure difference to the picture."
        remedy = "That is fine for a key that works only at times. Otherwise try it in `rollcage setup`."
        yield Finding("warning", "keys", f"{problem}\n  {remedy}")
    if shown:
        yield Finding("note", "keys", f"The picture answers to {', '.join(shown)}.")
        delay = min(shown.values())
        steps = math.ceil(delay / trials.step_seconds - 1e-6)
        yield Finding("note", "delay", f"A key shows within {1000 * delay:.0f} ms, or {counted(steps, 'step')}.")
        if steps > last_actions + 1:
            problem = f"The policy can't see all the actions that have yet to show.\n  --set last_actions={steps}"
            yield Finding("warning", "delay", problem)


def _readings(trials: Trials) -> Iterator[Finding]:
    yield Finding("note", "readings", f"A picture with its readings takes {1000 * trials.look_seconds:.1f} ms.")
    for name, share in trials.unreadable.items():
        if share > _OFTEN_UNREADABLE:
            cause = f" ({trials.problems[name]})" if name in trials.problems else ""
            remedy = "Watch it in `rollcage setup`. Digits need all ten labelled, in the right colour."
            yield Finding("warning", "readings", f"'{name}' was unreadable on {share:.0%} of steps{cause}.\n  {remedy}")


def _restart(restart: Restart) -> Finding:
    way = "launched again" if restart.was_launched else "restarted"
    done = f"It was {way} in {restart.seconds:.1f} s, from {_spelt(restart.before)} to {_spelt(restart.after)}."
    if restart.why_launched:
        return Finding("warning", "restart", f"The restart script failed. {restart.why_launched}\n  {done}")
    if not restart.has_ended:
        problem = f"No ending was seen in {counted(restart.steps, 'step')} of random play. {done}"
        remedy = f"If a game should end within {LONGEST_EPISODE:g} s, check the ending. If it has none, set time_limit."
        return Finding("warning", "restart", f"{problem}\n  {remedy}")
    return Finding("note", "restart", f"Random play ended after {counted(restart.steps, 'step')}. {done}")


def _kept_readings(trials: Trials) -> Iterator[Finding]:
    for name, first in trials.at_start.items():
        if all(each.has_ended and each.after.get(name) == each.before.get(name) != first for each in trials.restarts):
            remedy = "Unless it is a record, `restart` may stop short of a new game. Try it in `rollcage setup`."
            yield Finding("warning", "restart", f"'{name}' kept its value through both restarts.\n  {remedy}")


def _spelt(readings: Mapping[str, float]) -> str:
    return "(" + (", ".join(f"{name} {number(value)}" for name, value in readings.items()) or "no readings") + ")"
