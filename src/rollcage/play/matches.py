"""Play a set number of whole matches, and sum them up."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

from rollcage.collect.job import Order, Seating
from rollcage.collect.ledger import EpisodeSummary
from rollcage.play.notices import Notices
from rollcage.play.stream import Played, Stream
from rollcage.spaces.spec import Arrays, GameSpec
from rollcage.workers.health import GaveUp

_LONG_MATCH = 50_000  # ticks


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


def play_matches(
    stream: Stream,
    lineup: tuple[Seating, ...],
    count: int,
    notices: Notices,
    watchers: Iterable[Callable[[Played], None]] = (),
    weights: dict[int, Arrays] | None = None,
) -> list[list[EpisodeSummary]]:
    """The episodes of `count` whole matches.

    A match that a fault cuts short is played again, and a copy that keeps failing hands its quota to the others.
    """
    spec, copies = stream.job.spec, stream.copies
    # In an endless game each agent plays matches of its own, so each gets a quota.
    places = [(copy, agent) for agent in (spec.agents if spec.endless else [""]) for copy in range(copies)]
    quota = {place: len(range(index, count, len(places))) for index, place in enumerate(places)}
    under_way, matches, idle_ticks = defaultdict[int, list[EpisodeSummary]](list), [], 0
    while any(quota.values()):
        left = Counter[int]()
        for (copy, _), remaining in quota.items():
            left[copy] += remaining
        try:
            played = stream.next(Order(lineup, weights or {}, {copy: left[copy] for copy in range(copies)}))
        except GaveUp as error:
            owed = sum(quota.pop(place) for place in list(quota) if place[0] in error.copies)
            if not owed or not quota:
                raise
            for place in itertools.islice(itertools.cycle(list(quota)), owed):
                quota[place] += 1
            continue
        stream.pool.strict, weights = False, None
        for watch in watchers:
            watch(played)
        for episode in played.episodes:
            under_way[episode.match].append(episode)
        for copy, match in played.rollout.finished:
            ended = under_way.pop(match, [])
            place = copy, ended[0].agent if spec.endless else ""
            if quota.get(place):
                matches.append((place, ended))
                quota[place] -= 1
        idle_ticks = 0 if played.rollout.finished else idle_ticks + stream.job.ticks
        if idle_ticks > _LONG_MATCH:
            notices.warn(f"No match has ended in {_LONG_MATCH:,} steps. If they never do, --set time_limit=N.")
    return [ended for _, ended in sorted(matches, key=lambda match: match[0]) if ended]


def summarise(
    matches: list[list[EpisodeSummary]], spec: GameSpec, own: Iterable[str], faults: int, agent: str | None = None
) -> Evaluation:
    """A match is scored by the episodes of the `own` policies or, if one is named, by those of that agent."""
    own, every = set(own), [episode for match in matches for episode in match]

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
    )
