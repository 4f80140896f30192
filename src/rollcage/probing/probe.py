"""Play a few random steps in the first instance, so that a broken game is refused before anything is compiled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rollcage.probing.look_alikes import look_alikes
from rollcage.probing.random_play import PlayBudget, RandomPlay
from rollcage.probing.stages import try_later_stages
from rollcage.probing.turns import probe_turns
from rollcage.rollouts.game import OpenGame
from rollcage.rollouts.growth import Outgrown
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.spaces.game import GameSpec
from rollcage.workers.messages import GameInfo
from rollcage.workers.supervisor import WaitOptions
from rollcage.workers.tape import Tape

_TICKS = 4  # in a rollout
_FIRST_STEPS = PlayBudget(ticks=16, seconds=2.0)
_TIMED_RESETS = PlayBudget(ticks=4, seconds=0.4)
_SHORTEST_WAIT = 3e-4  # seconds per tick; a quicker game gains nothing from more workers than cores
_IDLE_SHARE = 0.3  # of its time, that a game which waits spends on our core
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
    # Groups of agents, by index, that a shared policy must be told apart.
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


def probe_game(game: OpenGame) -> ProbeResult:
    """It settles how many slots the game's lists get, whether its episodes are seeded, and what it hides."""
    if game.source.real_time and not ALGORITHMS[game.settings.algo].searches:
        return _without_playing(game.spec, game.source.real_time)
    while True:
        try:
            return _probe(game)
        except Outgrown as outgrown:
            game.spec = outgrown.grown(game.spec)


def _without_playing(spec: GameSpec, rate: float) -> ProbeResult:
    """A live game would run on unplayed while the learner is compiled. Its agents might look alike, for all we know."""
    roles = () if spec.endless or spec.spare_seats else range(len(spec.roles))
    alike = tuple(frozenset(spec.seats(role)) for role in roles)
    return ProbeResult(1 / rate, waits=True, loads=True, game_info=GameInfo(dialect=spec.api), look_alikes=alike)


def _probe(game: OpenGame) -> ProbeResult:
    play = RandomPlay.probing(game, _TICKS, strict=True, can_be_outgrown=True)
    game_info = GameInfo()
    tapes = []
    for rollout in play.within(_FIRST_STEPS):
        game_info |= rollout.tape.game_info
        if rollout.tape.ticks_played.any():
            tapes.append(rollout.tape)
    seconds_per_tick = min(tape.timing.game / int(tape.ticks_played.max()) for tape in tapes)
    seconds_per_step = min((tape.timing.game - tape.timing.resetting) / int(tape.ticks_played.max()) for tape in tapes)
    waits = seconds_per_tick > _SHORTEST_WAIT and _waits(play, tapes)
    reset = _settle_seeding(game, game_info.last_reset, seconds_per_step)
    loads = reset >= max(_LOADING_SECONDS, _LOADING_TICKS * seconds_per_tick)
    spec = game.spec
    # A batch holds values for many copies, and a game that is seeded at its launch would go on differently.
    if not (loads or spec.batch or spec.endless or spec.seeded_at_launch):
        try_later_stages(game)
    result = ProbeResult(seconds_per_tick, waits, loads, game_info, look_alikes(game, tapes))
    return _with_turns_tried(game, result)


def _with_turns_tried(game: OpenGame, result: ProbeResult) -> ProbeResult:
    spec = game.spec
    for_search = ALGORITHMS[game.settings.algo].searches
    if not for_search and (result.loads or not spec.turn_based or len(spec.agents) < 2):
        return result
    found = probe_turns(game, result.spare_steps(spec), for_search)
    game.spec = replace(spec, search=found.search)
    if game.settings.hidden_information is None:
        game.settings = game.settings.model_copy(update={"hidden_information": found.is_hidden})
    return replace(result, look_alikes=(frozenset(spec.seats(0)),)) if found.has_one_view else result


def _waits(play: RandomPlay, tapes: Sequence[Tape]) -> bool:
    """Every rollout so far must agree: on a busy machine, any one of them may look like waiting."""
    if not all(tape.timing.cpu < _IDLE_SHARE * tape.timing.game for tape in tapes):
        return False
    if sum(tape.timing.game for tape in tapes) >= _CPU_CLOCK_SECONDS:
        return True
    play.wait = WaitOptions()
    seconds = cpu_seconds = 0.0
    for rollout in play.within(PlayBudget()):
        if rollout.tape.ticks_played.any():
            seconds += rollout.tape.timing.game
            cpu_seconds += rollout.tape.timing.cpu
        if seconds > _CPU_CLOCK_SECONDS:
            break
    return cpu_seconds < _IDLE_SHARE * seconds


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
    play = RandomPlay.probing(game, ticks=1, strict=False, longest_match=1, seeds_matches=is_seeded)
    quickest = math.inf
    for rollout in play.within(_TIMED_RESETS):
        quickest = min(quickest, rollout.tape.timing.resetting)
        if quickest < slow:
            break
    return quickest
