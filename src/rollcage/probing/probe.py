"""Play a few random steps in the first instance, so that a broken game is refused before anything is compiled."""

import math
from dataclasses import dataclass, field, replace

from rollcage.probing.look_alikes import look_alikes
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import OpenGame
from rollcage.rollouts.rollouts import ListOutgrown
from rollcage.spaces.spec import GameSpec
from rollcage.workers.messages import GameInfo
from rollcage.workers.pool import WaitOptions
from rollcage.workers.tape import Tape

_TICKS = 4  # in a round
_ROUNDS = 4
_MOST_SECONDS = 2.0
_SHORTEST_WAIT = 3e-4  # seconds per tick; a quicker game gains nothing from more workers than cores
_LOADING_SECONDS = 0.1
_LOADING_TICKS = 10
_SLOW_SEEDING = 0.005  # seconds that a seed adds to a reset
_SPARE_SECONDS = 1.0
_MOST_SPARE_STEPS = 16_384
_CPU_CLOCK_SECONDS = 0.1  # Windows counts CPU time in steps of 15.6 ms, so a shorter span may read as none


@dataclass(frozen=True)
class ProbeResult:
    """What a game's first steps showed."""

    seconds_per_tick: float
    # It spends most of a step waiting, on a socket or another process, and leaves our core idle.
    waits: bool
    # A reset takes long enough to hold up the other copies.
    loads: bool
    game_info: GameInfo
    # Groups of agents, by index, that act at the same time and see the same.
    look_alikes: tuple[frozenset[int], ...] = ()

    @property
    def reset_ticks(self) -> float:
        """What a reset costs, where that matters."""
        return self.game_info.last_reset / self.seconds_per_tick if self.loads else 0.0

    def spare_steps(self, spec: GameSpec) -> float:
        """Steps of play that nobody would wait for."""
        if spec.seeded_at_launch:  # whose later play would then depend on the clock
            return 0.0
        steps_per_second = spec.deciding_at_once * spec.copies_as_built / self.seconds_per_tick
        coarse = 4 ** round(math.log(_SPARE_SECONDS * steps_per_second, 4))  # so that a busy machine seldom changes it
        return min(coarse, _MOST_SPARE_STEPS)


@dataclass
class _Round:
    """Sums over one or more rollouts."""

    ticks: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    resetting: float = 0.0  # a part of `seconds`
    game_info: GameInfo = field(default_factory=GameInfo)

    @property
    def is_mostly_idle(self) -> bool:
        return self.cpu_seconds < 0.3 * self.seconds


def probe_game(game: OpenGame) -> ProbeResult:
    """It settles how many slots the game's lists get, and whether its episodes are seeded."""
    while True:
        try:
            return _try(game)
        except ListOutgrown as outgrown:
            game.make_room(outgrown.capacity)


def _try(game: OpenGame) -> ProbeResult:
    job, request = random_job(game.spec, _TICKS)
    rollouts = game.probe_rollouts(replace(job, reads_whole_lists=True))
    tapes: list[Tape] = []

    def play(strict: bool, at_least: float = 0.0) -> _Round:
        total = _Round()
        while total.seconds <= at_least:
            tape = rollouts.next(request, WaitOptions(strict)).tape
            tapes.append(tape)
            total.game_info |= tape.game_info
            if ticks := int(tape.ticks_played.max()):
                total.ticks += ticks
                total.seconds += tape.timing.game
                total.cpu_seconds += tape.timing.cpu
                total.resetting += tape.timing.resetting
        return total

    rounds: list[_Round] = []
    game_info = GameInfo()
    while len(rounds) < _ROUNDS and sum(each.seconds for each in rounds) < _MOST_SECONDS:
        rounds.append(play(strict=True))
        game_info |= rounds[-1].game_info
    seconds_per_tick = min(each.seconds / each.ticks for each in rounds)
    # Every round must agree: on a busy machine, any one of them may look like waiting.
    waits = seconds_per_tick > _SHORTEST_WAIT and all(each.is_mostly_idle for each in rounds)
    if waits and sum(each.seconds for each in rounds) < _CPU_CLOCK_SECONDS:
        waits = play(strict=False, at_least=_CPU_CLOCK_SECONDS).is_mostly_idle
    seconds_per_step = min((each.seconds - each.resetting) / each.ticks for each in rounds)
    reset = _settle_seeding(game, game_info.last_reset, seconds_per_step)
    loads = reset >= max(_LOADING_SECONDS, _LOADING_TICKS * seconds_per_tick)
    return ProbeResult(seconds_per_tick, waits, loads, game_info, look_alikes(game.spec, tapes))


def _settle_seeding(game: OpenGame, first_reset: float, seconds_per_step: float) -> float:
    """Returns the seconds of a reset between episodes, or 0 if it is plainly short.

    The first reset may be slow for reasons of its own, so others are timed.
    """
    spec = game.spec
    slow = max(_SLOW_SEEDING, _LOADING_TICKS * seconds_per_step)
    if first_reset < slow or spec.batch or spec.endless:  # those two reset inside a step
        return 0.0
    seeded = _time_reset(game, slow, is_seeded=True)
    if seeded < slow or game.settings.seed_episodes is not None:
        return seeded
    unseeded = _time_reset(game, slow, is_seeded=False)
    if seeded < max(unseeded + slow, 2 * unseeded):
        return seeded
    game.settings = game.settings.model_copy(update={"seed_episodes": False})
    return unseeded


def _time_reset(game: OpenGame, slow: float, is_seeded: bool) -> float:
    """The quickest of a few, unless each takes long: on a busy machine, any one may be held up."""
    job, request = random_job(game.spec, ticks=1)
    rollouts = game.probe_rollouts(replace(job, longest_match=1, seeds_matches=is_seeded))
    seconds = [rollouts.next(request).tape.timing.resetting]
    while len(seconds) < _ROUNDS and slow <= min(seconds) and sum(seconds) < _LOADING_SECONDS * _ROUNDS:
        seconds.append(rollouts.next(request).tape.timing.resetting)
    return min(seconds)
