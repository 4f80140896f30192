"""Find out whether policies should play greedily or sample, by playing both ways on the same seeds."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple, Self

from rollcage.console.text import counted, number
from rollcage.evaluation.matches import Matches, play_matches
from rollcage.probing.probe import ProbeResult
from rollcage.probing.statistics import SampleStats, z_of_t
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.events import EventLog
from rollcage.runs.state import Score
from rollcage.spaces.game import GameSpec
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import WaitOptions

RIVALS = "It samples its actions, as a rival could exploit a policy that always does the same."
_FEWEST_PAIRS = 8
_PAIRS_FOR_SCORE = 32
_STEPS_FOR_SCORE = 8000
_MOST_PAIRS = 128
_TIMES_LONGEST = 3  # a match that lasts this many times the longest in training has stalled
_SHORTEST_CUT = 16  # ticks
_MOST_TICKS = 64  # of a rollout
_LARGE_SHARE = 0.2  # of the score
_LIKELY = 1.0  # standard errors
_CLEAR = 2.0
_BEYOND_DOUBT = 3.5


class Played(NamedTuple):
    """One match, for the policies that are being judged."""

    score: float
    terminated: bool
    is_cut: bool


@dataclass(frozen=True)
class Budget:
    """What a comparison may cost, and what a match is known to."""

    copies: int  # that play
    places: int  # matches that are played at once
    steps_per_tick: float  # of one match
    usual_ticks: float
    longest_ticks: int  # 0 if no match has ended
    reset_ticks: float = 0.0
    steps: float = 0.0  # that it may take
    wants_score: bool = False  # so it plays on for a while, even when the way is plain

    @classmethod
    def of(cls, spec: GameSpec, probe: ProbeResult, copies: int, lengths: Sequence[float], longest_ticks: int) -> Self:
        """With no steps to spend yet. `lengths` are of recent episodes."""
        turns = spec.present_at_once // spec.deciding_at_once
        if not spec.batch:  # whose copies can only step together
            copies = min(copies, math.ceil(_FEWEST_PAIRS / (len(spec.agents) if spec.endless else 1)))
        return cls(
            copies=copies,
            places=copies * (len(spec.agents) if spec.endless else 1),
            steps_per_tick=1 if spec.endless else spec.deciding_at_once,
            usual_ticks=fmean(lengths) * turns if lengths else 0.0,
            longest_ticks=longest_ticks if lengths else 0,
            reset_ticks=probe.reset_ticks,
        )

    def for_score(self, steps: float) -> Self:
        return replace(self, steps=steps, wants_score=True)

    def stretched_to(self, most_steps: float) -> Self:
        """With what it takes to play whole matches, if that is no more than these."""
        needed = 2 * self.first_pairs * self.steps_per_tick * (math.ceil(self.usual_ticks) + self.reset_ticks + 1)
        return replace(self, steps=needed) if self.steps < needed <= most_steps else self

    @property
    def first_pairs(self) -> int:
        return math.ceil(_FEWEST_PAIRS / self.places) * self.places

    @property
    def affords_whole_matches(self) -> bool:
        return self.longest_ticks > 0 and self.affordable_ticks >= self.usual_ticks

    @property
    def affordable_ticks(self) -> int:
        """Of each match in the first round."""
        return int(self.steps / (2 * self.first_pairs * self.steps_per_tick) - self.reset_ticks)

    @property
    def cut(self) -> int:
        """The ticks after which a match counts with what it has earned."""
        if not self.affords_whole_matches:
            return self.affordable_ticks
        return min(self.stall_ticks, max(self.affordable_ticks, math.ceil(2 * self.usual_ticks)))

    @property
    def stall_ticks(self) -> int:
        return _TIMES_LONGEST * self.longest_ticks

    @property
    def can_play(self) -> bool:
        return self.affords_whole_matches or self.affordable_ticks >= _SHORTEST_CUT


@dataclass(frozen=True)
class Comparison:
    """The same matches, played both ways."""

    greedy: Sequence[Played] = ()
    sampled: Sequence[Played] = ()
    cut: int = 0  # ticks
    stall_ticks: int = 0
    steps: int = 0  # that it took
    was_sampling: bool = False  # as the policies that these were trained from had been found to need

    @property
    def deterministic(self) -> bool:
        return not (self.greedy_stalls or self.lead_of_sampling >= _CLEAR or self._is_greedy_too_risky)

    @property
    def lead_of_sampling(self) -> float:
        """A paired test, as a z-score."""
        gaps = SampleStats.of([sampled.score - greedy.score for greedy, sampled in self._pairs])
        size = fmean(abs(match.score) for match in self.greedy) if self.greedy else 0.0
        if gaps.count < 2 or abs(gaps.mean) <= 1e-6 * size:
            return 0.0
        t = gaps.mean / math.sqrt(gaps.squared_error) if gaps.squares else gaps.mean * math.inf
        return z_of_t(t, gaps.count - 1)

    @property
    def greedy_stalls(self) -> bool:
        """It runs out of time, for no gain, in matches that sampling brings to an end."""
        stalls = [greedy for greedy, sampled in self._pairs if _is_outdone(greedy, sampled)]
        if self.cut == self.stall_ticks and any(greedy.is_cut for greedy in stalls):  # it might never have ended
            return True
        reverse = sum(_is_outdone(sampled, greedy) for greedy, sampled in self._pairs)
        return len(stalls) - reverse >= _CLEAR * math.sqrt(len(stalls) + reverse) > 0

    @property
    def is_telling(self) -> bool:
        """Matches that were mostly cut short say nothing for greedy play, unless it clearly led in them."""
        has_ended = 2 * sum(match.is_cut for match in self.sampled) < len(self.sampled)
        return has_ended or not self.deterministic or self.lead_of_sampling <= -_CLEAR

    @property
    def is_settled(self) -> bool:
        return self.greedy_stalls or not 0 < self.lead_of_sampling < _BEYOND_DOUBT

    @property
    def score(self) -> Score | None:
        """Of the better way. None unless its matches were played to their ends."""
        matches = self.greedy if self.deterministic else self.sampled
        if not matches or any(match.is_cut for match in matches):
            return None
        moments = SampleStats.of([match.score for match in matches])
        return Score(moments.mean, math.sqrt(moments.squared_error), moments.count)

    def __str__(self) -> str:
        greedy, sampled = (number(fmean(match.score for match in way)) for way in (self.greedy, self.sampled))
        played = counted(len(self.greedy), "match", "matches")
        if not self.score:
            played += f", cut at {self.cut:,} steps"
        if self.deterministic:
            scores = f"{sampled} sampled and {greedy} greedy"
            return f"It plays greedily, as sampling isn't clearly better: {scores}, over {played}."
        reason = "scores less" if self.lead_of_sampling > 0 else "isn't clearly better"
        reason = "stalls" if self.greedy_stalls else reason
        return f"It samples its actions, as greedy play {reason}: {greedy} greedy and {sampled} sampled, over {played}."

    @property
    def _is_greedy_too_risky(self) -> bool:
        """Where only a few matches could be afforded, a doubt must not cost much of what was trained."""
        lead = self.lead_of_sampling
        if len(self.greedy) >= _PAIRS_FOR_SCORE or not lead:
            return False
        greedy, sampled = (fmean(match.score for match in way) for way in (self.greedy, self.sampled))
        is_large = lead >= _LIKELY and sampled - greedy > _LARGE_SHARE * abs(sampled)
        return is_large or (self.was_sampling and lead > -_CLEAR)

    @property
    def _pairs(self) -> list[tuple[Played, Played]]:
        return list(zip(self.greedy, self.sampled, strict=True))


def compare(
    start: Callable[[Job, int], Rollouts],
    job: Job,
    own: Collection[str],
    request: RolloutRequest,
    budget: Budget,
    wait: WaitOptions,
    on_sampled: Callable[[Rollout], None] = lambda _: None,
) -> Comparison:
    """Of the `own` players. `start` begins a job with the seeds of a numbered round.

    Each round doubles the matches, until there is no doubt or no budget left.
    """
    job = replace(job, ticks=min(job.ticks, _MOST_TICKS), longest_match=budget.cut, can_be_outgrown=False)
    comparison = Comparison(cut=budget.cut, stall_ticks=budget.stall_ticks)
    count = budget.first_pairs
    silent = EventLog(say=lambda _: None)
    while True:
        ways = []
        steps = comparison.steps
        for is_greedy in (True, False):
            players = tuple(replace(each, greedy=is_greedy) if each.name in own else each for each in job.players)
            rollouts = start(replace(job, players=players), len(comparison.greedy))
            watchers = () if is_greedy else (on_sampled,)
            matches = play_matches(rollouts, request, count, silent, wait, watchers, budget.copies)
            steps += matches.steps + round(count * budget.reset_ticks * budget.steps_per_tick)
            ways.append(_played(matches, own))
        pairs = [(greedy, sampled) for greedy, sampled in zip(*ways, strict=False) if greedy and sampled]
        comparison = replace(
            comparison,
            greedy=[*comparison.greedy, *(greedy for greedy, _ in pairs)],
            sampled=[*comparison.sampled, *(sampled for _, sampled in pairs)],
            steps=steps,
        )
        count = len(comparison.greedy)
        is_score_rough = budget.wants_score and (count < _PAIRS_FOR_SCORE or steps < _STEPS_FOR_SCORE)
        is_enough = comparison.is_settled and not is_score_rough
        if is_enough or not pairs or 2 * count > _MOST_PAIRS or 2 * steps > budget.steps:
            return comparison


def _played(matches: Matches, own: Collection[str]) -> list[Played | None]:
    """None for a match that the policies sat out."""
    played: list[Played | None] = []
    for match in matches.matches:
        scores = [episode.total_reward for episode in match.episodes if episode.policy in own]
        terminated = all(episode.terminated for episode in match.episodes)
        played.append(Played(fmean(scores), terminated, match.is_cut) if scores else None)
    return played


def _is_outdone(match: Played, other: Played) -> bool:
    return other.terminated and not match.terminated and other.score >= match.score
