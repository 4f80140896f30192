"""Run the checks beside training: keep their counts and curve, say what those show, and store that in the run."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from rollcage.console.messages import Console, say
from rollcage.diagnosis.counts import PlayCounter
from rollcage.diagnosis.curve import CurveBlock
from rollcage.diagnosis.game_checks import game_findings
from rollcage.diagnosis.learning_checks import is_improving, learning_findings
from rollcage.diagnosis.state import DiagnosisState, EpisodeResult, RunFacts
from rollcage.probing.analysis import FEWEST_STEPS, Endings, RandomResult
from rollcage.probing.statistics import FirstMatches, SampleStats, z_above
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.diagnosis import Diagnosis, Finding, write_diagnosis
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary
from rollcage.runs.stats import RunStats
from rollcage.spaces.game import GameSpec

# The checks are made whenever the run has grown by this share, and by this many steps.
_GROWTH = 0.1
_FEWEST_NEW_STEPS = 500
_UNTRAINED_MATCHES = 20
_RESULTS = 300
_SILENT_SECONDS = 3.0
_STORED = TypeAdapter(DiagnosisState)


def diagnose(state: DiagnosisState, facts: RunFacts) -> list[Finding]:
    """Every check. It notes in the state what later looks must know."""
    state.has_improved = state.has_improved or is_improving(state)
    found = learning_findings(state, facts)
    state.warned += [each.name for each in found]  # some of the game's checks need these to be sure
    found = game_findings(state, facts) + found
    state.warned = [each.name for each in found if each.level == "warning"]
    return found


class Monitor:
    """Of one run. It never stops the run."""

    def __init__(
        self, run: Path, spec: GameSpec, facts: RunFacts, stats: RunStats, events: EventLog, console: Console
    ) -> None:
        self.diagnosis = Diagnosis()
        self._run = run
        self._spec = spec
        self._facts = facts
        self._stats = stats
        self._events = events
        self._console = console
        self._shown: set[tuple[str, str]] = set()  # names and levels
        self._is_written = False
        self.begin(starts_untrained=True)

    def begin(self, starts_untrained: bool, saved: Mapping[str, Any] | None = None) -> None:
        """The game has changed, or the run is being resumed with what `dump` gave."""
        self.state = _STORED.validate_python(saved) if saved else DiagnosisState()
        self._untrained = FirstMatches() if starts_untrained and not saved else None  # while they are gathered
        self._counter = PlayCounter(self._spec, self.state.counts)
        self.needs_random_play = True  # even with a saved result: the game's code may have been mended since
        self._looked_at = 0  # steps of the curve
        self._silent_until: float | None = None

    def set_stage(self, stage: int, stages: int) -> None:
        self.diagnosis = replace(self.diagnosis, findings=[], stage=stage, stages=stages)
        self._facts = replace(self._facts, is_early_stage=stage < stages - 1)
        self._is_written = False

    def dump(self) -> dict[str, Any]:
        return _STORED.dump_python(self.state, mode="json")

    def watch_random(self, rollout: Rollout) -> None:
        self._counter.add(rollout)
        self._silent_until = self._silent_until or time.monotonic() + _SILENT_SECONDS
        if time.monotonic() > self._silent_until:
            self._silent_until = math.inf
            self._console.tell("Playing at random first, to have a score to compare with.")

    def take_random(self, result: RandomResult, unmeasured: str) -> None:
        """`unmeasured` is why the return can't measure progress, if it can't."""
        self.needs_random_play = False
        earlier = self.state.random
        if earlier and _are_of_different_games(earlier.returns, result.returns):
            self.state = DiagnosisState(self.state.counts)
        elif earlier and earlier.returns.count > result.returns.count:  # the surer of two baselines
            result = replace(result, returns=earlier.returns)
        if not self.state.random or (self.state.warned and result.steps >= FEWEST_STEPS):
            self.state.random = result
            self.state.unmeasured = unmeasured
        self.look()

    def watch(self, rollout: Rollout, scores: Sequence[float], metrics: Mapping[str, float]) -> None:
        """After each update. `scores` are of the matches that the rollout ended."""
        self._counter.add(rollout)
        random = self.state.random
        failures = 0
        if random and random.endings.step_reward < 0:
            failures = sum(map(random.endings.is_failure, rollout.episodes))
            latest = [_result_of(episode, random.endings) for episode in rollout.episodes[-_RESULTS:]]
            self.state.results = (self.state.results + latest)[-_RESULTS:]
        known = (name for name in self._facts.entropy_floors if math.isfinite(metrics.get(name, math.nan)))
        entropy = {name: float(metrics[name]) for name in known}
        curve = self.state.curve
        unfinished = rollout.steps - sum([episode.length for episode in rollout.episodes])
        returns = SampleStats.of(scores)
        curve.add(CurveBlock(rollout.steps, 1, returns, len(rollout.episodes), failures, entropy, unfinished))
        curve.copies = len(rollout.tape.ticks_played)
        self._note_untrained()
        if curve.steps - self._looked_at >= max(_GROWTH * self._looked_at, _FEWEST_NEW_STEPS):
            self.look()

    def look(self, is_over: bool = False) -> None:
        self._looked_at = self.state.curve.steps
        findings = diagnose(self.state, replace(self._facts, total_steps=self._likely_steps(), is_over=is_over))
        for found in findings:
            self._show(found)
        names = {found.name for found in findings}
        for earlier in self.diagnosis.findings:
            if earlier.level == "warning" and earlier.name not in names:
                self._withdraw(earlier)
        random = self.state.random
        random_return = random.returns.mean if random and random.returns.count else None
        before = self.diagnosis
        self.diagnosis = replace(before, findings=findings, random_return=random_return)
        # Their counts change at every look, which isn't worth a synced write.
        has_changed = _kinds(before) != _kinds(self.diagnosis) or before.random_return != random_return
        if has_changed or not self._is_written or (is_over and findings):
            write_diagnosis(self._run, self.diagnosis)
            self._is_written = True

    def _note_untrained(self) -> None:
        if not self._untrained:
            return
        self._untrained.add(self._stats.new_scores)
        self.state.untrained = self._untrained.returns(self.state.curve.copies)
        is_late = self.state.curve.steps >= self._likely_steps() / 4
        if is_late or self.state.untrained.count >= _UNTRAINED_MATCHES:
            self._untrained = None

    def _likely_steps(self) -> int:
        """A run that is limited in time may come nowhere near its steps."""
        steps = self._facts.total_steps or 0
        seconds = self._facts.total_seconds
        if not seconds or not self._stats.steps or not self._stats.seconds:
            return steps
        return min(steps, round(self._stats.steps * seconds / self._stats.seconds))

    def _show(self, found: Finding) -> None:
        if (found.name, found.level) in self._shown:
            return
        self._shown.add((found.name, found.level))
        self._events.event("finding", level=found.level, topic=found.topic, name=found.name, message=found.message)
        if found.level == "warning":
            say(f"Warning: {found.message}")
        else:
            self._console.tell(f"Note: {found.message}")

    def _withdraw(self, found: Finding) -> None:
        if (found.name, "withdrawn") not in self._shown:
            self._shown.add((found.name, "withdrawn"))
            self._events.event("finding withdrawn", name=found.name)
            self._console.tell(f"No longer so: {found.message.splitlines()[0]}")


def _result_of(episode: EpisodeSummary, endings: Endings) -> EpisodeResult:
    if endings.is_failure(episode):
        return EpisodeResult("failure", episode.total_reward, episode.length)
    return EpisodeResult("win" if episode.terminated else "truncation", episode.total_reward, episode.length)


def _are_of_different_games(before: SampleStats, now: SampleStats) -> bool:
    """Random play scores differently, or on another scale."""
    low, high = sorted([before.variance, now.variance])
    return abs(z_above(before, now)) > 3 or 0 < 1000 * low < high


def _kinds(diagnosis: Diagnosis) -> list[tuple[str, str]]:
    return [(found.name, found.level) for found in diagnosis.findings]
