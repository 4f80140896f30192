"""Open a game, try it briefly, and decide how many copies and workers it gets."""

from collections.abc import Callable
from dataclasses import dataclass

from rollcage.collect.job import Job, Order, Player, Seating
from rollcage.collect.tape import COPIES
from rollcage.envs.source import Source, is_godot
from rollcage.errors import InputError
from rollcage.play.notices import Notices
from rollcage.play.stream import Stream
from rollcage.policies.scripted import RandomActor
from rollcage.settings.tree import Settings
from rollcage.spaces.spec import GameSpec
from rollcage.workers.host import InlineSite, Site
from rollcage.workers.pool import Pool
from rollcage.workers.process import ProcessSite

# Seeds for each purpose are kept apart, so that evaluation never replays a training episode.
TRAINING, EVALUATION, TRIAL = range(3)

_TRIAL_TICKS, _TRIAL_ROUNDS, _TRIAL_SECONDS = 4, 4, 2.0
_MOST_WAITING_WORKERS = 64


@dataclass(frozen=True)
class Pace:
    seconds_per_tick: float
    # It spends most of a step waiting, on a socket or another process, and leaves our core idle.
    waits: bool


def source_for(env: object, settings: Settings) -> Source:
    args, repeat = dict(settings.env_args), settings.action_repeat
    if isinstance(env, str) and is_godot(env) and repeat > 1:  # the engine repeats actions itself
        args, repeat = {"action_repeat": repeat} | args, 1
    return Source.of(env, args, repeat, settings.time_limit)


def open_pool(
    source: Source, settings: Settings, notices: Notices, should_stop: Callable[[], bool] = lambda: False
) -> Pool:
    site: Site
    if source.is_instance and (settings.ray or settings.workers):
        raise InputError(
            "An environment that is already built stays in this process.\n  Pass its class to use workers."
        )
    if settings.ray:
        from rollcage.workers.cluster import RaySite

        site = RaySite(settings.ray)
    else:
        site = InlineSite() if source.is_instance or settings.workers == 0 else ProcessSite()
    return Pool(source, site, settings.faults, notices.on_fault, notices.on_report, should_stop)


def random_play(spec: GameSpec, ticks: int) -> tuple[Job, Order]:
    players = tuple(Player("random", index, RandomActor(role)) for index, role in enumerate(spec.roles))
    lineup = (Seating(1.0, tuple((role,) for role in spec.role_of)),)
    return Job(spec, players, ticks, (None,) * len(players)), Order(lineup)


def try_game(pool: Pool, spec: GameSpec, settings: Settings, notices: Notices) -> Pace:
    """Play a few random steps in copy 0, so that a broken game is refused before anything is compiled."""
    job, order = random_play(spec, _TRIAL_TICKS)
    stream = Stream(pool, job, 1, 1, (TRIAL, settings.seed), notices, settings.out_of_bounds)
    rounds: list[tuple[float, float]] = []
    while len(rounds) < _TRIAL_ROUNDS and sum(wall for wall, _ in rounds) * _TRIAL_TICKS < _TRIAL_SECONDS:
        tape = stream.next(order).tape
        if (ticks := int(tape.fields[COPIES]["stop"].sum())) and tape.game_seconds:
            rounds.append((tape.game_seconds / ticks, tape.cpu_seconds / ticks))
    # Every round must agree: on a busy machine, any one of them may look like waiting.
    return Pace(min(rounds)[0], all(wall > 3e-4 and cpu < 0.3 * wall for wall, cpu in rounds))


def choose_copies(wanted: int | None, default: int, spec: GameSpec, most: int | None, game: str) -> int:
    if wanted is None:
        return min(default, max(1, 4 * default // len(spec.agents)), most or default)
    if most and wanted > most:
        raise InputError(f"{game} can exist only {most} time(s) at once, but envs is {wanted}.\n  Use --envs {most}.")
    return wanted


def choose_workers(wanted: int | None, copies: int, pace: Pace, pool: Pool) -> int:
    if isinstance(pool.site, InlineSite):
        return 0
    if wanted is not None:
        return min(wanted, copies)
    most = _MOST_WAITING_WORKERS if pace.waits else pool.site.cores()
    per_worker = -(-copies // most)
    return -(-copies // per_worker)  # no more than it takes: the fullest worker sets the pace
