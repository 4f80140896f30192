"""The one way to open a game, for training, cloning, evaluation and `check`."""

import contextlib
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, RollcageError, brief
from rollcage.rollouts.bounds import BoundsWatch
from rollcage.rollouts.rollouts import Rollouts
from rollcage.runs.events import EventLog
from rollcage.settings.curriculum import with_draws
from rollcage.settings.tree import Settings
from rollcage.signals import StopRequest
from rollcage.spaces.fitting import resize_game
from rollcage.spaces.game import GameSpec
from rollcage.workers.backend import Backend
from rollcage.workers.calls import GameCalls, NoSuchName
from rollcage.workers.capacity import Capacity
from rollcage.workers.devices import jax_limited_to
from rollcage.workers.inline import InlineBackend
from rollcage.workers.messages import Job, LevelFilter
from rollcage.workers.pool import Pool
from rollcage.workers.process import ProcessBackend
from rollcage.workers.supervisor import Supervisor

# Seeds for each purpose are kept apart, so that evaluation never replays a training episode.
TRAINING, EVALUATION, PROBE, BASELINE, ACTING, RATING, HELD_OUT = range(7)

_LIKE_A_NUMBER = re.compile(r"[+-]?\.?\d[\d.,_ eE+-]*")
_MOST_WAITING_WORKERS = 64
_MOST_AHEAD = 8  # workers that start before the game is known
_SMALLEST_BATCH = 4  # copies that we give a worker of its own
_MOST_SEATS_PER_DEFAULT_COPY = 4  # a game with more agents gets fewer copies


@dataclass
class OpenGame:
    """A game whose first instance is built, and the workers that can play it."""

    source: Source
    spec: GameSpec
    max_instances: int | None
    settings: Settings
    events: EventLog
    supervisor: Supervisor
    levels: LevelFilter | None = None  # for every job that has none of its own
    _left_bounds: set[tuple[int, str]] = field(default_factory=set)

    @cached_property
    def calls(self) -> GameCalls:
        return GameCalls(self.supervisor)

    @property
    def faults(self) -> int:
        """Survived since it was opened."""
        return self.supervisor.faults

    @property
    def capacity(self) -> Capacity:
        return self.supervisor.backend.capacity()

    @property
    def cores(self) -> int:
        return self.supervisor.backend.cores()

    @property
    def is_one_live_game(self) -> bool:
        """Nobody has said that it can have copies, and no trial could show whether two would play the same game."""
        return bool(self.source.real_time) and not (self.max_instances or self.settings.envs)

    def hold_out(self, names: Sequence[str]) -> None:
        """Later jobs pass over these levels."""
        if names and (self.spec.batch or self.spec.endless):
            problem = f"held_out begins a match again until it is in another level, which {self.source.label} can't do."
            raise InputError(f"{problem}\n  Give the game its training levels in env_args, and others to `eval --set`.")
        self.levels = LevelFilter(frozenset(names), are_wanted=False) if names else None

    def check_level_seeds(self) -> None:
        spec = self.spec
        need = "level_seeds needs a seed for each episode"
        if spec.batch or spec.endless or spec.seeded_at_launch:
            raise InputError(f"{need}, and {self.source.label} takes one only at its launch.\n  Leave it out.")
        if self.settings.seed_episodes is False:
            raise InputError(f"{need}.\n  Set seed_episodes=true.")
        if self.settings.held_out:
            raise InputError("level_seeds holds out every other seed already.\n  Leave out held_out.")

    def make_room(self, capacity: int) -> None:
        """For lists of that many items, in later jobs."""
        self.spec = resize_game(self.spec, max(capacity, self.spec.capacity))

    def set_attributes(self, values: Mapping[str, Any]) -> None:
        """Each copy gets them before its next episode. A range is written as in a curriculum."""
        self.calls.set_attributes(with_draws(values))
        if self.events.replays:
            self.events.replays.note_attributes(values)

    def rollouts(self, job: Job, copies: int, workers: int, seed: Sequence[int], next_match: int = 0) -> Rollouts:
        """Begin a job, which ends the one before. Instances that are built already only begin new matches.

        Batches of a fixed size may hold more than `copies` between them.
        """
        size = self.copies_per_instance(copies, workers)
        return self._start(replace(job, copies_per_instance=size), math.ceil(copies / size), workers, seed, next_match)

    def probe_rollouts(self, job: Job, instances: int = 1, workers: int = 1) -> Rollouts:
        """The same for a short try, in instances like the one that is built."""
        job = replace(job, copies_per_instance=self.spec.copies_as_built)
        return self._start(job, instances, workers, seed=(PROBE, self.settings.seed))

    def scanned(self) -> "OpenGame":
        """The same JAX game once more, whose rollouts are compiled calls on the learner's device."""
        from rollcage.workers.scanned import ScanningCollector

        limits = self.settings.faults.model_copy(update={"patience": 0})  # there is no server to wait for
        supervisor = Supervisor(
            self.source, InlineBackend(ScanningCollector), limits, self.events, self.supervisor.stop
        )
        supervisor.attributes = self.supervisor.attributes
        return replace(self, supervisor=supervisor)

    def copies_per_instance(self, copies: int, workers: int) -> int:
        """Where we choose the size of a batch, each worker gets one, as far as they come out equal."""
        if not self._is_resizable:
            return self.spec.copies_as_built
        most = min(max(1, workers), self.max_instances or copies)
        return copies // next(count for count in range(most, 0, -1) if copies % count == 0)

    def choose_copies(self, wanted: int | None, default: int) -> int:
        if self._is_resizable:
            return wanted or default
        size = self.spec.copies_as_built
        most = self.max_instances and self.max_instances * size
        default = 1 if self.is_one_live_game else default
        if wanted is None:
            by_seats = max(1, _MOST_SEATS_PER_DEFAULT_COPY * default // self.spec.present_at_once)
            return max(1, min(default, by_seats, most or default) // size) * size
        label = self.source.label
        if most and wanted > most:
            problem = f"{label} can exist only {self.max_instances} time(s) at once, but envs is {wanted}."
            raise InputError(f"{problem}\n  Use --envs {most}.")
        if wanted % size:
            problem = f"Each batch of {label} holds {size} copies, but envs is {wanted}."
            raise InputError(f"{problem}\n  Use a multiple of {size}, or give it a `num_envs` argument for us to fill.")
        return wanted

    def choose_workers(self, wanted: int | None, copies: int, waits: bool) -> int:
        """One per core, or one per instance if the game mostly `waits`. 0 keeps the copies in this process."""
        room, limited_by = self.capacity
        if not room:
            return 0
        if self.source.real_time:  # one instance's reset must not hold up another
            return min(room, math.ceil(copies / self.copies_per_instance(copies, wanted or 1)))
        if wanted is None:
            return self._default_workers(copies, room, waits)
        workers = min(wanted, copies // self.copies_per_instance(copies, wanted))
        if workers > room:
            raise InputError(f"This machine can't run {wanted:,} workers within {limited_by}.\n  Use --workers {room}.")
        return workers

    @property
    def _is_resizable(self) -> bool:
        return self.spec.batch is not None and self.spec.batch.is_resizable

    def _default_workers(self, copies: int, room: int, waits: bool) -> int:
        most = min(room, _MOST_WAITING_WORKERS if waits else self.cores)
        if self.spec.batch and self._is_resizable:
            is_whole = self.spec.batch.is_threaded and not self.settings.ray
            most = 1 if is_whole else min(most, math.ceil(copies / _SMALLEST_BATCH))
        instances = math.ceil(copies / self.copies_per_instance(copies, most))
        per_worker = math.ceil(instances / most)
        return math.ceil(instances / per_worker)  # no more than it takes: the fullest worker sets the pace

    def _start(self, job: Job, instances: int, workers: int, seed: Sequence[int], next_match: int = 0) -> Rollouts:
        seeds_matches = job.seeds_matches and self.settings.seed_episodes is not False
        job = replace(job, seeds_matches=seeds_matches, levels=job.levels or self.levels)
        if self.source.real_time:
            job = replace(job, waits_for_resets=False)
            workers = min(instances, self.capacity.workers)
        self.supervisor.start(job, instances, workers, seed)
        bounds = BoundsWatch(job, self.settings.out_of_bounds, self.source.label, self._left_bounds)
        copies = instances * job.copies_per_instance
        drops_items = self.settings.max_items is not None
        return Rollouts(Pool(self.supervisor), job, copies, self.events, bounds, next_match, drops_items)


@contextlib.contextmanager
def open_game(
    source: Source,
    settings: Settings,
    events: EventLog,
    stop: StopRequest | None = None,
    meanwhile: Callable[[], object] | None = None,
    attributes: Mapping[str, Any] | None = None,
) -> Iterator[OpenGame]:
    """`meanwhile` is called while workers start. `attributes` stand in for the first stage's."""
    stop = StopRequest() if stop is None else stop
    with (
        jax_limited_to(settings.device),
        contextlib.closing(
            Supervisor(source, _backend_for(source, settings), settings.faults, events, stop)
        ) as supervisor,
    ):
        if meanwhile:
            supervisor.start_ahead(_likely_workers(settings, supervisor.backend))
            meanwhile()
        built = supervisor.describe(settings.seed)
        game = OpenGame(source, built.spec, built.max_copies, settings, events, supervisor)
        if attributes is None:
            _check_curriculum(game)
            attributes = settings.curriculum[0].set if settings.curriculum else {}
        game.set_attributes(attributes)
        yield game


def _likely_workers(settings: Settings, backend: Backend) -> int:
    """Before the game is known. A cluster's are left until they are needed."""
    if settings.ray:
        return 0
    most = min(backend.cores(), backend.capacity().workers, _MOST_AHEAD)
    return min(most, settings.workers or settings.envs or most)


def _check_curriculum(game: OpenGame) -> None:
    """A mistake in a late stage should show now, not in an hour."""
    for number, stage in enumerate(game.settings.curriculum):
        try:
            game.calls.require_settable(with_draws(stage.set))
        except NoSuchName as error:
            remedy = "A stage sets attributes that the game or a wrapper has as soon as it is built."
            raise InputError(f"Stage {number} of the curriculum can't be set: {error}\n  {remedy}") from None
        for name, value in stage.set.items():
            if isinstance(value, str) and _LIKE_A_NUMBER.fullmatch(value) and _holds_a_number(game, name):
                problem = (
                    f"Stage {number} of the curriculum sets '{name}' to the text {brief(value)}, but it is a number."
                )
                raise InputError(f"{problem}\n  Write it without quotes, and with a point for decimals.")


def _holds_a_number(game: OpenGame, name: str) -> bool:
    with contextlib.suppress(RollcageError):  # an engine can't be asked
        return isinstance(game.calls.call_one(name), Real)
    return False


def _backend_for(source: Source, settings: Settings) -> Backend:
    if source.is_instance and (settings.ray or settings.workers):
        raise InputError(
            "An environment that is already built stays in this process.\n  Pass its class to use workers."
        )
    if settings.ray:
        from rollcage.workers.ray.backend import RayBackend

        return RayBackend(settings.ray)
    return InlineBackend() if source.is_instance or settings.workers == 0 else ProcessBackend()
