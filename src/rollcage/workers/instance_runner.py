"""One built game inside a collector."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from rollcage.envs.buffers import LEVEL_KEY, Columns
from rollcage.envs.generators import PrivateGenerators, Seeder
from rollcage.envs.instance import Instance
from rollcage.errors import Mismatch
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import name_some
from rollcage.workers.attributes import Assigner, Attributes
from rollcage.workers.messages import Job, LevelFilter, Seating
from rollcage.workers.role_runner import RoleRunner
from rollcage.workers.searching import SearchedGame

_MOST_RESETS = 10_000  # to find a level in


class InstanceRunner:
    """An instance, the matches of its copies, and the generator that draws their players and their noise."""

    def __init__(self, index: int, game: Instance, launch_seed: int) -> None:
        self.index = index
        self.game = game
        self.copies = game.spec.copies_as_built
        self.columns: list[Columns] = []  # by role
        self.latest_seed = launch_seed  # that the game was given
        self._launch_seed = launch_seed
        self._match_seeds: list[np.ndarray] = []  # for each agent, a [copy] view of `MatchSeed`s

    def start(
        self,
        job: Job,
        slot: int,
        roles: list[RoleRunner],
        seed: int,
        seatings: Sequence[Seating],
        attributes: Attributes,
        seeder: Seeder,
        beat: Callable[[], None],
    ) -> None:
        """Begin anew, as the collector's `slot`th instance. A search calls `beat` for each move that it tries."""
        self.span = slice(slot * self.copies, (slot + 1) * self.copies)  # among the collector's copies
        self.columns = [role.columns_of(self.span) for role in roles]
        self.fresh = True  # it has begun anew since the last rollout
        self.rng = np.random.default_rng([seed, 1])
        self.matches = np.zeros(self.copies, np.int64)
        self.match_began = np.zeros(self.copies, np.int64)
        self.self_begun = 0  # matches that the game began with no `begin_matches`
        self._spec = job.spec
        self._roles = roles
        self._seated = _by_agent(job.spec, [role.seated[role.columns_of(self.span).span] for role in roles])
        self._began = _by_agent(job.spec, [each.buffers.began[each.span] for each in self.columns])
        self._playing = _by_agent(job.spec, [each.buffers.playing[each.span] for each in self.columns])
        self._fixed_seatings: Sequence[Seating] | None = None
        is_endless = job.spec.endless
        self._assigner = Assigner(
            self.game.access, len(self._began) if is_endless else self.copies, seed, not is_endless
        )
        self.game.sit(job.spec, self.columns)
        for role, own in zip(roles, self.columns, strict=True):
            for seat in _seats_in(own):
                role.labels.pop(seat, None)

        self._seeds = random.Random(seed) if job.seeds_matches and not (job.spec.batch or job.spec.endless) else None
        self._level_seeds = range(job.level_seeds or 0)
        self.favoured_seeds: Sequence[int] = ()
        if job.level_seeds:
            seed %= job.level_seeds
        self.latest_seed = seed
        self._count_from(seed)
        self._is_counting = (job.keeps_seeds or job.spec.seeded_at_launch) and not job.spec.endless
        self._seeder = seeder
        self._takes_seeds = self.game.takes_seeds

        seeder.seed(self.game.spaces, seed)
        seeder.watch(self.game.spaces)
        self.step: Callable[[], int] = self.game.step
        self.restart: Callable[[], None] = self._restart
        reset = self.game.reset
        self._searched = (
            SearchedGame(self.game, job, self.columns[0], roles[0].turns, beat) if job.searches_by else None
        )
        if self._searched:
            self.step = self._searched.step
            self._searched.note_reset(seed)
        if job.shares_no_generators:
            generators = PrivateGenerators(self.game.environment)
            self.step = partial(generators.call, self.step)
            self.restart = partial(generators.call, self.restart)
            reset = partial(generators.call, reset)
        self.begin_matches(np.arange(self.copies), seatings, attributes)
        if len(seatings) == 1 and all(len(candidates) == 1 for candidates in seatings[0].players):
            self._fixed_seatings = seatings
        with self._assigner.kept_by_reset():
            reset(seed)
        if job.levels:
            self._pass_over_levels(job.levels, self.restart, beat)
            self.restart = partial(self._restart_in_a_level, job.levels, self.restart, beat)
        if job.spec.endless:
            self.count_new_episodes()
            self.assign_ahead(attributes)

    @property
    def clock(self) -> int:
        """Ticks since the job began."""
        return self.columns[0].buffers.clock

    def plays_by_itself(self, seatings: Sequence[Seating], attributes: Attributes) -> bool:
        """Whether its matches can follow each other with no `begin_matches` and no `restart`."""
        is_plain = self.game.restarts_itself and self._spec.is_solo_batch and self.copies > 1
        return is_plain and seatings == self._fixed_seatings and not (attributes.values or self._is_counting)

    def begin_matches(self, copies: np.ndarray, seatings: Sequence[Seating], attributes: Attributes) -> None:
        self.matches[copies] += 1
        self.match_began[copies] = self.clock
        if self._is_counting:
            for seeds in self._match_seeds:
                seeds[copies, 1] += 1
        self._seat_players(seatings, copies, range(len(self._seated)))
        if attributes.values:
            self._assigner.assign(attributes, np.arange(len(self._began)) if self._spec.endless else copies)

    def count_new_episodes(self) -> None:
        """In an endless game, each is a match of its own."""
        for each in self.columns:
            each.buffers.match_seed[each.span, 1] += each.buffers.began[each.span] == self.clock

    def assign_ahead(self, attributes: Attributes) -> None:
        """An endless game begins episodes by itself, so each agent is given its next one's values in advance."""
        self._assigner.assign(attributes, np.flatnonzero(np.concatenate(self._began) == self.clock))
        self._assigner.assign(attributes, np.arange(len(self._began)), draws=False)

    def reseat_new_episodes(self, seatings: Sequence[Seating]) -> None:
        """In an endless game, each is a match of its own."""
        if seatings == self._fixed_seatings:
            return
        is_new = np.array(self._began) == self.clock
        for agent in np.flatnonzero(is_new.any(axis=1)).tolist():
            self._seat_players(seatings, np.flatnonzero(is_new[agent]), [agent])

    def match_lengths(self) -> np.ndarray:
        """So far, for each copy."""
        if self._spec.endless:
            return self.clock - np.min(self._began, axis=0, where=np.array(self._playing), initial=self.clock)
        if self._spec.is_solo_batch:  # a copy may have waited for its match to begin
            return self.clock - np.maximum(self.match_began, self._began[0])
        return self.clock - self.match_began

    def first_of(self, role: int, refusals: list[tuple[int, Mismatch]]) -> Mismatch | None:
        """The first that is of one of its own seats, and names that."""
        span = self.columns[role].span
        for column, error in refusals:
            if span.start <= column < span.stop:
                return type(error)(self._owner_of(role, column - span.start) + error.problem, error.remedy)
        return None

    def place(self, in_reset: bool) -> str:
        """Where it stands, for a message."""
        if self.copies > 1:
            return f"after {self.matches.sum() + self.self_begun - self.copies:,} episodes"
        step = "the reset" if in_reset else f"step {self.clock - self.match_began[0]}"
        return f"{step} of episode {self.matches[0]}"

    def close(self) -> None:
        with contextlib.suppress(Exception, SystemExit):  # it may be closing because it is broken
            self.game.close()

    def _restart(self) -> None:
        seed = self._next_seed() if self._seeds else None
        if self._searched:
            self._searched.note_reset(seed)
        if self._assigner.is_watching and not self._spec.batch:
            with self._assigner.kept_by_reset():
                self.game.restart(seed)
        else:
            self.game.restart(seed)
        if self._spec.endless:  # which was cut
            self.count_new_episodes()

    def _restart_in_a_level(self, levels: LevelFilter, restart: Callable[[], None], beat: Callable[[], None]) -> None:
        restart()
        self._pass_over_levels(levels, restart, beat)

    def _pass_over_levels(self, levels: LevelFilter, restart: Callable[[], None], beat: Callable[[], None]) -> None:
        seats = [(role, seat) for role, own in zip(self._roles, self.columns, strict=True) for seat in _seats_in(own)]
        for _ in range(_MOST_RESETS):
            named = [role.labels[seat] for role, seat in seats if seat in role.labels]
            if not named:
                problem = "held_out needs the level of each match, and the info of reset() has none."
                raise Mismatch(problem, f"Return it there, as info['{LEVEL_KEY}'].")
            if levels.admits(named[0]):
                return
            for role, seat in seats:
                role.labels.pop(seat, None)
            beat()
            restart()
        which = "one of" if levels.are_wanted else "a level besides"
        problem = (
            f"{_MOST_RESETS:,} resets didn't give {which} {name_some(sorted(levels.names))}; the last gave {named[0]}."
        )
        raise Mismatch(problem, "Name some of the game's levels in held_out, and leave some to train on.")

    def _next_seed(self) -> int | None:
        """None for a game that a seed would change nothing in."""
        assert self._seeds
        if (int(self.matches[0]) - 1).bit_count() == 1:  # ever more seldom
            self._seeder.look()
        choices = self.favoured_seeds or self._level_seeds
        seed = self._seeds.choice(choices) if choices else self._seeds.getrandbits(31)
        if self._seeder.is_needed:
            self._seeder.seed(self.game.spaces, seed)
        elif not self._takes_seeds:
            if choices:
                problem = "level_seeds chooses no level, so the gap means nothing: the game's reset() takes no seed."
                self.columns[0].buffers.warn(problem, f"{problem} Take one there, and generate the level from it.")
            return None
        self.latest_seed = seed
        for seeds in self._match_seeds if self._is_counting else ():
            seeds[0] = seed, 0
        return seed

    def _count_from(self, seed: int) -> None:
        """A game that is seeded only at its launch goes on counting from there."""
        spec = self._spec
        earlier = self._match_seeds
        self._match_seeds = _by_agent(spec, [each.buffers.match_seed[each.span] for each in self.columns])
        for agent, seeds in enumerate(self._match_seeds):
            is_going_on = spec.seeded_at_launch and len(earlier) == len(self._match_seeds)
            seeds[:] = earlier[agent] if is_going_on else (self._launch_seed if spec.seeded_at_launch else seed, -1)

    def _seat_players(self, seatings: Sequence[Seating], copies: np.ndarray, agents: Iterable[int]) -> None:
        """Draw a seating for each copy, and give these agents' seats to its players."""
        if seatings == self._fixed_seatings:
            return
        self._fixed_seatings = None
        drawn = np.zeros(len(copies), np.int64)
        if len(seatings) > 1:
            odds = np.cumsum([each.odds for each in seatings])
            drawn = np.searchsorted(odds, self.rng.random(len(copies)) * odds[-1], side="right")
        for index in set(drawn.tolist()):
            chosen = copies[drawn == index]
            for agent in agents:
                players = np.array(seatings[index].players[agent])
                if len(players) > 1:
                    players = players[self.rng.integers(len(players), size=len(chosen))]
                self._seated[agent][chosen] = players
        for role in self._roles:
            role.note_new_seating()

    def _owner_of(self, role: int, seat: int) -> str:
        agents = self._spec.seats(role)
        copy, place = divmod(seat, len(agents))
        row = f"Row {copy}: " if self.copies > 1 else ""
        return row + (f"Agent '{self._spec.agents[agents[place]]}': " if len(self._spec.agents) > 1 else "")


def _seats_in(columns: Columns) -> range:
    return range(columns.span.start, columns.span.stop)


def _by_agent(spec: GameSpec, by_role: list[np.ndarray]) -> list[np.ndarray]:
    """Each role's [copy × seat, ...] array, as a [copy, ...] view for each agent."""
    counts = Counter(spec.role_of)
    views = [
        iter(array.reshape(-1, counts[role], *array.shape[1:]).swapaxes(0, 1)) for role, array in enumerate(by_role)
    ]
    return [next(views[role]) for role in spec.role_of]
