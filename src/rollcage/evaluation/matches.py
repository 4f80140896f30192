"""Play a set number of whole matches, and sum them up."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from rollcage.console.messages import QUIET, Console
from rollcage.console.progress import Working
from rollcage.console.text import in_natural_order
from rollcage.envs.buffers import SUCCESS_KEY
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary, Match
from rollcage.runs.shares import mean_interval, share_interval
from rollcage.spaces.game import GameSpec
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import RolloutRequest
from rollcage.workers.supervisor import WaitOptions

# Greedy play can stall for good where sampling never did, so a match is cut at many times the longest in training.
_TIMES_LONGEST = 10
_SHORTEST_CUT = 5_000
_CUT_IF_UNKNOWN = 50_000
NO_LABEL = "(none)"


@dataclass(frozen=True)
class Group:
    """The matches that share a value in `info`. The intervals are 95% ones."""

    episodes: int
    mean_return: float
    return_interval: tuple[float, float] | None
    """None for under ten matches."""
    is_success: float | None
    success_interval: tuple[float, float] | None
    info: dict[str, float]


@dataclass(frozen=True)
class Evaluation:
    """The scores of some whole matches."""

    episodes: int
    mean_return: float
    returns: list[float]
    """One per match: the mean over the episodes of the run's own policies, or of all agents if those sat out."""
    mean_length: float
    by_agent: dict[str, float]
    by_policy: dict[str, float]
    info: dict[str, float]
    """Means of the numbers in each episode's last `info`, and of tracked keys."""
    faults: int
    cut: int = 0
    """Matches that showed no sign of ending, and count with what they had earned."""
    stage: int | None = None
    """Of the run's curriculum, from 0."""
    by: dict[str, Group] | None = None
    """For each value of the `info` key that was asked for."""


@dataclass(frozen=True)
class Matches:
    """What `play_matches` played."""

    matches: list[Match]  # each with the episodes of all its rounds
    steps: int


def longest_match(time_limit: int | None, longest_in_training: int) -> int | None:
    """The ticks after which evaluation cuts a match. `longest_in_training` is 0 if none is known."""
    if time_limit:
        return None
    return max(_SHORTEST_CUT, _TIMES_LONGEST * longest_in_training) if longest_in_training else _CUT_IF_UNKNOWN


def play_matches(
    rollouts: Rollouts,
    request: RolloutRequest,
    count: int,
    events: EventLog,
    wait: WaitOptions,
    watchers: Iterable[Callable[[Rollout], None]] = (),
    copies: int | None = None,
    console: Console = QUIET,
) -> Matches:
    """Play `count` whole matches, in the first `copies` or in all.

    `wait` is strict, if at all, for the first rollout only.
    A match that a fault cuts short is played again, and a copy that keeps failing hands its quota to the others.
    """
    quotas = _Quotas(rollouts.job.spec, copies or rollouts.copies, count)
    rounds = defaultdict[int, list[EpisodeSummary]](list)
    matches: list[tuple[_Place, Match]] = []
    steps = 0
    with Working("Evaluating", console) as working:
        while not quotas.are_met:
            try:
                rollout = rollouts.next(replace(request, quota=quotas.by_copy()), wait)
            except GaveUp as error:
                if not quotas.hand_over(rollouts.copies_of(error.instances)):
                    raise
                continue
            wait = replace(wait, strict=False)
            for watch in watchers:
                watch(rollout)
            for match in rollout.matches:
                rounds[match.id] += match.episodes
                if match.is_over:
                    whole = replace(match, episodes=rounds.pop(match.id))
                    place = _Place(match.copy, whole.episodes[0].agent if rollouts.job.spec.endless else "")
                    if quotas.take(place):
                        matches.append((place, whole))
            quotas.pass_on(rollout.vacant)
            steps += rollout.steps
            working.detail = f"{len(matches):,} of {count:,} matches | {steps:,} steps"
            if any(match.is_cut for match in rollout.matches):
                events.warn(
                    "An evaluation match showed no sign of ending, so it was cut, and counts with what it had earned. "
                    "--set time_limit=N chooses the length."
                )
    return Matches([match for _, match in sorted(matches, key=lambda pair: pair[0]) if match.episodes], steps)


class _Place(NamedTuple):
    """Where matches are played: a copy or, in an endless game, one agent of a copy."""

    copy: int
    agent: str


class _Quotas:
    """The matches that each place has left to play. They are dealt out ahead, so that short ones aren't favoured."""

    def __init__(self, spec: GameSpec, copies: int, count: int) -> None:
        self._copies = copies
        self._policy_of = dict(zip(spec.agents, spec.policy_names or (), strict=False))
        agents = spec.agents if spec.endless else ("",)
        if spec.teams:  # in turns, so that a few matches cover every policy and team
            turns = defaultdict[object, Iterator[int]](itertools.count)
            kinds = dict(zip(agents, zip(self._policy_of.values(), spec.teams, strict=True), strict=True))
            agents = tuple(sorted(agents, key=lambda agent: next(turns[kinds[agent]])))
        self._left = {_Place(copy, agent): 0 for agent in agents for copy in range(copies)}
        self._deal(count)

    @property
    def are_met(self) -> bool:
        return not any(self._left.values())

    def by_copy(self) -> dict[int, int]:
        totals = dict.fromkeys(range(self._copies), 0)
        for place, left in self._left.items():
            totals[place.copy] += left
        return totals

    def take(self, place: _Place) -> bool:
        """Whether a match that has ended there counts."""
        if not self._left.get(place):
            return False
        self._left[place] -= 1
        return True

    def hand_over(self, failing: Collection[int]) -> bool:
        """Give these copies' matches to the others. False if that can't help."""
        owed = sum(self._left.pop(place) for place in list(self._left) if place.copy in failing)
        self._deal(owed)
        return bool(owed and self._left)

    def pass_on(self, vacant: Collection[tuple[int, str]]) -> None:
        """The matches of an empty seat go to others of its policy in its copy or, once all else is played, to any."""
        for copy in {copy for copy, _ in vacant}:
            places = [place for place in self._left if place.copy == copy]
            taken = [place for place in places if place not in vacant]
            is_idle = not any(self._left[place] for place in taken)
            for place in (each for each in places if each in vacant and self._left[each]):
                alike = [each for each in taken if self._policy_of[each.agent] == self._policy_of[place.agent]]
                if heirs := alike or (taken if is_idle else []):
                    self._deal(self._left[place], sorted(heirs, key=self._left.__getitem__))
                    self._left[place] = 0

    def _deal(self, count: int, places: Sequence[_Place] = ()) -> None:
        for place in itertools.islice(itertools.cycle(places or list(self._left)), count):
            self._left[place] += 1


def split_by_label(played: Matches, spec: GameSpec, own: Collection[str]) -> dict[str, Group]:
    by_label = defaultdict[str, list[Match]](list)
    for match in played.matches:
        labels = (episode.label for episode in sorted(match.episodes, key=lambda each: each.policy not in own))
        by_label[next(filter(None, labels), NO_LABEL)].append(match)
    groups = {}
    for label in sorted(by_label, key=in_natural_order):
        scores = summarise(Matches(by_label[label], 0), spec, own, faults=0)
        count = scores.episodes
        success = scores.info.get(SUCCESS_KEY)
        interval = share_interval(success * count, count) if success is not None and 0 <= success <= 1 else None
        groups[label] = Group(count, scores.mean_return, mean_interval(scores.returns), success, interval, scores.info)
    return groups


def summarise(played: Matches, spec: GameSpec, own: Iterable[str], faults: int, agent: str | None = None) -> Evaluation:
    """A match is scored by the episodes of the `own` policies or, if one is named, by those of that agent."""
    matches = [match.episodes for match in played.matches]
    own = set(own)
    every = [episode for match in matches for episode in match]

    def counts(episode: EpisodeSummary) -> bool:
        return episode.policy in own if agent is None else episode.agent == agent

    scored = [list(filter(counts, match)) or match for match in matches]
    returns = [fmean(episode.total_reward for episode in match) for match in scored]

    def means(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
        groups = defaultdict(list)
        for name, value in pairs:
            groups[name].append(value)
        return {name: fmean(values) for name, values in sorted(groups.items())}

    by_agent = means((episode.agent, episode.total_reward) for episode in every)
    return Evaluation(
        episodes=len(matches),
        mean_return=fmean(returns),
        returns=returns,
        mean_length=fmean(episode.length for episode in every),
        by_agent={name: by_agent[name] for name in spec.agents if name in by_agent},
        by_policy=means((episode.policy, episode.total_reward) for episode in every),
        info=means(pair for match in scored for episode in match for pair in episode.info.items()),
        faults=faults,
        cut=sum(match.is_cut for match in played.matches),
    )
