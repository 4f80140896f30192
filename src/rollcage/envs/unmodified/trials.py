"""In a worker: show that a game's keys reach it, how soon, and that it can be restarted."""

import math
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollcage.envs.unmodified.controls import name_of
from rollcage.envs.unmodified.file import Box
from rollcage.envs.unmodified.game import UnmodifiedGame
from rollcage.envs.unmodified.window import Pointer, View

MOMENTS = np.array([1, 2, 3, 4, 6, 8, 10, 12, 16, 20]) / 60  # seconds after a press, at which the picture is taken
LONGEST_EPISODE = 60.0  # seconds of the game's time
_CELLS = 24, 18
_REST = 0.3  # seconds
_TRIES = 10  # of each key, and half as many again of none
_MOST_KEYS = 12
_SHUFFLES = 1000
_FALSE_ALARMS = 0.01
_RESTARTS = 2

Beat = Callable[[], None]


class Restart(NamedTuple):
    """After one episode of random play."""

    steps: int
    has_ended: bool
    before: dict[str, float]  # the readings
    after: dict[str, float]
    seconds: float
    was_launched: bool
    why_launched: str


class Trials(NamedTuple):
    """What they showed."""

    delays: dict[str, float | None]  # by key: the seconds within which it showed, if it did
    ever_changes: bool  # the picture
    at_start: dict[str, float]  # the readings
    restarts: list[Restart]
    unreadable: dict[str, float]  # by reading: the share of steps
    problems: dict[str, str]  # by reading: its last error
    look_seconds: float  # of a capture and its readings
    step_seconds: float
    blocked: list[str]  # hosts that its page asked for


def run_trials(game: UnmodifiedGame, beat: Beat) -> Trials:
    rng = np.random.default_rng(0)
    _, at_start = game.reset()
    delays, ever_changes = _try_keys(game, rng, beat)
    unreadable = Counter[str]()
    restarts = [_play_and_restart(game, rng, unreadable, beat) for _ in range(_RESTARTS)]
    steps = sum(each.steps for each in restarts)
    shares = {name: unreadable[name] / steps for name in game.file.readings}
    window = game.window
    problems = game.operator.readings.problems
    looking = _time_looks(game)
    return Trials(
        delays, ever_changes, at_start, restarts, shares, problems, looking, window.step_seconds, window.blocked
    )


def first_effect(pressed: np.ndarray, idle: np.ndarray, rng: np.random.Generator) -> int | None:
    """The first moment at which [try, moment, feature] arrays surely differ, by a permutation test over them all."""
    both = np.concatenate([pressed, idle]).astype(np.float64)
    both = (both - both.mean(axis=0)) / np.maximum(both.std(axis=0), 1e-9)
    is_pressed = np.arange(len(both)) < len(pressed)
    shuffled = rng.permuted(np.tile(is_pressed, (_SHUFFLES, 1)), axis=1)
    by_chance = np.abs(shuffled @ both.reshape(len(both), -1)).max(axis=1)
    is_sure = np.abs(both[is_pressed].sum(axis=0)).max(axis=1) > np.quantile(by_chance, 1 - _FALSE_ALARMS) + 1e-6
    return int(is_sure.argmax()) if is_sure.any() else None


def _try_keys(game: UnmodifiedGame, rng: np.random.Generator, beat: Beat) -> tuple[dict[str, float | None], bool]:
    """Chance decides when each is held, so a difference is the key's doing, whatever else moves in the picture."""
    controls = game.controls
    chords = list(dict.fromkeys(chord for group in controls.groups for chord in group if chord))[:_MOST_KEYS]
    inputs: dict[str, tuple[frozenset[str], Pointer | None]] = {name_of(chord): (chord, None) for chord in chords}
    _, resting = controls.decode([0] * len(controls.groups) + [len(options) // 2 for options in controls.axes])
    if resting:
        inputs["the mouse"] = frozenset(), controls.decode([0] * len(controls.counts))[1]
    order = rng.permutation([*inputs] * _TRIES + [""] * (3 * _TRIES // 2)).tolist()
    films = []
    for name in order:
        beat()
        game.window.send(frozenset(game.file.taps), resting)
        game.window.wait(_REST / 2)
        game.window.send(frozenset())
        game.window.wait(_REST / 2)
        if game.is_over():
            game.reset()
        films.append(_film(game, *inputs.get(name, (frozenset(), None))))
    by_name = {
        name: np.array([film for film, each in zip(films, order, strict=True) if each == name]) for name in order
    }
    moments = {name: first_effect(by_name[name], by_name[""], rng) for name in inputs}
    return {name: None if each is None else float(MOMENTS[each]) for name, each in moments.items()}, bool(np.any(films))


def _film(game: UnmodifiedGame, keys: frozenset[str], pointer: Pointer | None) -> np.ndarray:
    """[moment, feature]: how each cell has changed, and how much each row and column has, wherever the player is."""
    window = game.window
    view = View(Box(0, 0, *window.size), _CELLS, is_grey=False)

    def picture() -> np.ndarray:
        return np.asarray(window.look(view, {}).picture, np.float32)

    first = picture()
    window.send(keys, pointer)
    began = window.now()
    features = []
    for moment in MOMENTS:
        window.wait(max(0.0, began + moment - window.now()))
        change = picture() - first
        size = np.abs(change).sum(axis=2)
        features.append(np.concatenate([change.sum(axis=2).ravel(), size.ravel(), size.sum(axis=0), size.sum(axis=1)]))
    window.send(frozenset())
    return np.sign(features) * np.sqrt(np.abs(features))  # so that one flash doesn't outweigh the rest


def _play_and_restart(game: UnmodifiedGame, rng: np.random.Generator, unreadable: Counter[str], beat: Beat) -> Restart:
    longest = LONGEST_EPISODE if game.file.ending else LONGEST_EPISODE / 20
    steps = 0
    has_ended = False
    info: dict[str, float] = {}
    while not has_ended and steps * game.window.step_seconds < longest:
        beat()
        _, _, has_ended, is_cut, info = game.step(rng.integers(game.controls.counts))
        unreadable.update(name for name, seen in game.operator.readings.seen.items() if np.isnan(seen).all())
        steps += 1
        if is_cut:
            game.reset()
    launches = game.launches
    game.why_launched = ""
    began = time.monotonic()
    _, after = game.reset()
    return Restart(steps, has_ended, info, after, time.monotonic() - began, game.launches > launches, game.why_launched)


def _time_looks(game: UnmodifiedGame) -> float:
    quickest = math.inf
    for _ in range(10):
        game.window.tick()
        began = time.perf_counter()
        game.operator.look()
        quickest = min(quickest, time.perf_counter() - began)
    return quickest
