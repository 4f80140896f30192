"""All that the checks read."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rollcage.data.replay.hindsight import DESIRED
from rollcage.diagnosis.counts import PlayCounts
from rollcage.diagnosis.curve import LearningCurve
from rollcage.probing.analysis import RandomResult
from rollcage.probing.statistics import SampleStats
from rollcage.runs.diagnosis import Finding, Level
from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from rollcage.settings.tree import Settings
from rollcage.spaces.game import GameSpec

RIVALS = "its agents may be rivals"


class EpisodeResult(NamedTuple):
    """Of one episode."""

    kind: Literal["win", "failure", "truncation"]
    total_reward: float
    length: int


@dataclass
class DiagnosisState:
    """Of one game, or one stage of a curriculum. A checkpoint stores it."""

    counts: PlayCounts = field(default_factory=PlayCounts)
    random: RandomResult | None = None  # until it has been played
    curve: LearningCurve = field(default_factory=LearningCurve)
    # The first returns, which can stand in for random play's.
    untrained: SampleStats = field(default_factory=SampleStats)
    results: list[EpisodeResult] = field(default_factory=list)  # the latest, in a game whose steps cost
    has_improved: bool = False  # surely, at some time
    # Why the return can't measure progress, if it can't.
    unmeasured: str = ""
    warned: list[str] = field(default_factory=list)  # the names of the warnings that stand


@dataclass(frozen=True)
class RunFacts:
    """What the checks must allow for."""

    algo: str = DEFAULT_ALGORITHM
    total_steps: int | None = None  # None where there is no training, and no more play will come
    total_seconds: float | None = None
    is_over: bool = False
    is_early_stage: bool = False  # of a curriculum, which may well be trivial
    has_help: bool = False  # to find a reward that chance doesn't
    frames: float = 1  # of the past, that the policy can see
    can_have_memory: bool = True
    # By metric: the entropy below which a policy has all but stopped exploring.
    entropy_floors: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, settings: Settings, spec: GameSpec, total_steps: int | None) -> "RunFacts":
        traits = ALGORITHMS[settings.algo]
        has_memory = traits.memory == "always" or settings.net.memory != "none"
        has_goals = traits.has_hindsight and any(DESIRED in role.observation.by_name for role in spec.roles)
        return cls(
            settings.algo,
            total_steps,
            settings.stop.seconds,
            is_early_stage=len(settings.curriculum) > 1,
            has_help=bool(settings.curiosity or settings.data or has_goals),
            frames=math.inf if has_memory else settings.net.frame_stack,
            can_have_memory=traits.memory != "never",
        )

    @property
    def memory_flags(self) -> str:
        return "--set net.memory=linear" if self.can_have_memory else "--algo ppo --set net.memory=linear"


def finding(level: Level, topic: str, name: str, problem: str, seen: str, remedy: str) -> Finding:
    return Finding(level, topic, f"{problem}\n  {seen}\n  {remedy}", name)
