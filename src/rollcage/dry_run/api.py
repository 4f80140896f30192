"""`rollcage check`: play a game at random through the boundary that training uses, and say what was found."""

from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from rollcage.algos.interface import algorithm
from rollcage.console.text import number
from rollcage.diagnosis.counts import PlayCounter
from rollcage.diagnosis.monitor import diagnose
from rollcage.diagnosis.state import RIVALS, DiagnosisState, RunFacts
from rollcage.dry_run.forecast import Needs, Throughput, advice, forecast
from rollcage.dry_run.preparation import DryRun, open_dry_run, plan_dry_run
from rollcage.envs.faults import Fault
from rollcage.envs.loading.names import split_game_file
from rollcage.envs.loading.source import source_for
from rollcage.envs.routes import Route
from rollcage.errors import InputError, RollcageError, shortened
from rollcage.lineup.lineup import Lineup
from rollcage.probing.analysis import RandomAnalysis
from rollcage.probing.independence import OWN_PORT_REMEDY, IndependenceProbe
from rollcage.probing.probe import ProbeResult
from rollcage.probing.random_play import PlayBudget, RandomPlay, random_job
from rollcage.probing.rivalry import Rivalry
from rollcage.rollouts.game import PROBE, OpenGame
from rollcage.runs.config import for_new_run
from rollcage.runs.diagnosis import Finding, Level
from rollcage.runs.events import LONGEST_WARNING, EventLog
from rollcage.runs.matches import EpisodeSummary
from rollcage.settings.tree import Settings
from rollcage.spaces.search import SearchTraits
from rollcage.training.api import take_episodes
from rollcage.training.opening import probe_with_room
from rollcage.workers.health import PROGRESS_STEPS
from rollcage.workers.messages import GameInfo
from rollcage.workers.supervisor import WaitOptions

# Play goes on until it has had this many episodes and a reward, unless it reaches these ticks or its time is up.
_EPISODES = 10
_MOST_TICKS = 50_000
_ROLLOUT_SECONDS = 0.25
_FEWEST_FAULTS = 3  # before their rate says anything


@dataclass(frozen=True)
class CheckResult:
    """What `check` found. `ok` means that nothing is an error."""

    ok: bool
    findings: list[Finding] = field(default_factory=list)


def check(env: Any, seconds: float = 20.0, **settings: Any) -> CheckResult:
    """Play whole episodes at random, for at most about `seconds`, and report on the game.

    `env` and `settings` are as for `train`.
    """
    if not seconds > 0:
        raise InputError(f"Can't play for {seconds} seconds.\n  Give a positive time.")
    episodes = take_episodes(settings)
    env, resolved = for_new_run(env, settings)
    source = source_for(env, resolved)
    findings = _Findings()
    try:
        with open_dry_run(source, resolved, episodes, findings) as run:
            _examine(run, findings, seconds)
    except RollcageError as error:
        findings.fail(error)
    found = findings.in_order()
    return CheckResult(all(finding.level != "error" for finding in found), found)


class _Findings(EventLog):
    """Gathers findings. Warnings and faults become findings too, instead of being printed."""

    def __init__(self) -> None:
        super().__init__()
        self._found: list[Finding] = []

    def add(self, level: Level, topic: str, message: str, name: str = "") -> None:
        if (finding := Finding(level, topic, message, name)) not in self._found or topic in ("network", "restart"):
            self._found.append(finding)

    def add_repairs(self, game_info: GameInfo) -> None:
        for repair in game_info.repairs:
            self.add("repair", "repair", repair)

    def warn(self, text: str) -> None:
        self.add("warning", "observation", shortened(text, LONGEST_WARNING))

    def fault(self, fault: Fault, game: str, route: Route | None = None) -> None:
        if not any(finding.message.startswith(fault.problem) for finding in self._found):
            # Training would survive it, so it is no error unless it keeps happening.
            self.add("warning", "fault", fault.describe(game))

    def fail(self, error: RollcageError) -> None:
        self._found = [each for each in self._found if each.topic != "fault" or each.message not in str(error)]
        self.add("error", "game", str(error))

    def in_order(self) -> list[Finding]:
        places = {"api": -1, "repair": 1, "observation": 2}
        return sorted(self._found, key=lambda finding: 3 if finding.name else places.get(finding.topic, 0))


def _examine(run: DryRun, findings: _Findings, seconds: float) -> None:
    game = run.game
    findings.add("note", "spec", str(game.spec))
    probe = probe_with_room(game, run.data)
    findings.add("note", "api", probe.game_info.dialect)
    findings.add_repairs(probe.game_info)
    plan = plan_dry_run(run, probe)
    copies = game.copies_per_instance(plan.settings.envs, plan.settings.workers)
    if split_game_file(game.source.name):
        from rollcage.dry_run.unmodified import try_unmodified

        for finding in try_unmodified(game, plan.settings.last_actions or 0):
            findings.add(finding.level, finding.topic, finding.message)
    played = _play(game, probe, copies, findings, seconds / 2)
    if game.settings.hidden_information:
        findings.add("note", "information", "Agents have secrets, so PPO will keep its play hard to exploit.")
    elif game.spec.search:
        findings.add("note", "search", _describe_search(game.spec.search))
    if probe.loads and not game.source.real_time:
        findings.add("note", "resets", "They are slow, so a copy that is loading will hold up no other.")
    _check_seeding_and_copies(game, probe, plan.settings, copies, played.repeats, findings)
    for role in game.spec.roles:
        findings.add("note", "network", algorithm(plan.settings.algo).describe(plan, role))
    forecasts = forecast(game, probe, played.throughput)
    findings.add("note", "forecast", "\n".join(map(str, forecasts)))
    findings.add("note", "advice", advice(forecasts, played.needs))


class _Played(NamedTuple):
    """What random play in one instance showed, beyond its findings."""

    throughput: Throughput
    needs: Needs
    repeats: bool  # unless a replay differed


def _play(game: OpenGame, probe: ProbeResult, copies: int, findings: _Findings, seconds: float) -> _Played:
    job, request = random_job(game.spec, ticks=int(np.clip(_ROLLOUT_SECONDS / probe.seconds_per_tick, 4, 128)))
    start = partial(game.rollouts, copies=copies, workers=1, seed=(PROBE, game.settings.seed))
    earlier_faults = game.faults
    job = replace(job, shaping_key=game.settings.shaping.key, plays_on=bool(game.source.real_time))
    play = RandomPlay(start, job, request, WaitOptions(strict=True))
    analysis = RandomAnalysis(play)
    rivalry = Rivalry(game.spec)
    state = DiagnosisState()
    counter = PlayCounter(game.spec, state.counts)
    game_seconds = 0.0
    is_masked = False
    for rollout in play.within(PlayBudget(_MOST_TICKS, seconds)):
        analysis.add(rollout)
        rivalry.watch(rollout)
        counter.add(rollout)
        findings.add_repairs(rollout.tape.game_info)
        game_seconds += rollout.tape.timing.game
        is_masked = is_masked or not all(chunk.mask.all() for chunk in rollout.chunks)
        has_doubts = len(analysis.episodes) < _EPISODES or state.counts.return_is_constant or rivalry.needs_matches
        if analysis.is_enough and not has_doubts:
            break
    faults = game.faults - earlier_faults

    can_replay = not (faults or game.spec.seeded_at_launch or game.source.real_time)
    state.random = analysis.conclude(can_replay)
    repeats = not can_replay or analysis.repeats()
    if can_replay and state.random.effect == "some":
        state.random = replace(state.random, idle_parts=analysis.idle_parts(seconds / 2))
    if len(game.spec.agents) > 1 and not rivalry.is_ruled_out:
        state.unmeasured = RIVALS

    throughput = Throughput(max(game_seconds / play.ticks, 1e-7), max(play.steps, 1) / play.ticks, copies, probe.waits)
    findings.add("note", "speed", str(throughput))
    if is_masked:
        findings.add("note", "masks", "The game restricts its actions.")
    if game.faults >= _FEWEST_FAULTS:
        _describe_faults(faults, play.ticks, len(analysis.episodes), findings)
    _describe_episodes(analysis.episodes, findings)
    diagnosis = diagnose(state, RunFacts.of(game.settings, game.spec, total_steps=None))
    for finding in diagnosis:
        findings.add(finding.level, finding.topic, finding.message, finding.name)
    needs_memory = any(finding.name == "needs-memory" for finding in diagnosis)
    return _Played(throughput, Needs(_has_changing_rivals(game, rivalry), needs_memory), repeats)


def _describe_search(search: SearchTraits | str) -> str:
    if isinstance(search, str):
        return f"It can't be searched: {search}."
    ways = {"hooks": "get_state() and set_state()", "attributes": "copying its attributes", "replay": "replay, slowly"}
    return f"Nothing is seen to be hidden, and its state is restored by {ways[search.way]}."


def _has_changing_rivals(game: OpenGame, rivalry: Rivalry) -> bool | None:
    policies = Lineup(game.spec, game.settings.policies, game.settings.lineup).policies.values()
    changing = {agent for each in policies if each.settings.kind in ("learning", "past") for agent in each.agents}
    if len(changing) < 2 or rivalry.is_ruled_out:
        return False
    return True if rivalry.is_shown else None


def _describe_faults(faults: int, ticks: int, episodes: int, findings: _Findings) -> None:
    if faults > episodes and ticks < faults * PROGRESS_STEPS:
        problem = f"The game failed {faults} times in {ticks:,} steps, and ended {episodes} episodes."
        outlook = "Training would be slow." if episodes else "Training would give up."
        remedy = "Mend the fault; if some moves are illegal, give an action_mask."
        findings.add("warning" if episodes else "error", "faults", f"{problem} {outlook}\n  {remedy}")


def _describe_episodes(episodes: list[EpisodeSummary], findings: _Findings) -> None:
    if episodes:
        length = number(fmean(each.length for each in episodes))
        total = number(fmean(each.total_reward for each in episodes))
        findings.add("note", "episodes", f"{len(episodes)} played at random: mean length {length}, mean return {total}")


def _check_seeding_and_copies(
    game: OpenGame, probe: ProbeResult, planned: Settings, per_instance: int, episodes_repeat: bool, findings: _Findings
) -> None:
    if game.source.real_time:
        findings.add("note", "seeding", "It goes by the clock, so its runs won't repeat.")
        return
    if game.spec.seeded_at_launch:
        findings.add("note", "seeding", f"A {game.spec.api} game is seeded once, at its launch.")
        return
    independence = IndependenceProbe(game, probe.seconds_per_tick, strict=True)
    remedy = "Runs may not repeat exactly. Seed every generator in reset(seed=…) or seed()."
    if not independence.repeats:
        findings.add("warning", "seeding", f"One seed gave different play. {remedy}")
    elif not episodes_repeat:
        findings.add("warning", "seeding", f"One seed gave the same first steps, and then different play. {remedy}")
    elif not planned.wait_for_resets and (planned.workers or 0) > 1:
        findings.add("note", "seeding", "It takes its seed, but runs repeat only with --set wait_for_resets=true.")
    else:
        findings.add("note", "seeding", "One seed gives the same play twice.")

    if planned.envs == per_instance:
        findings.add("note", "copies", f"There is only ever one {'batch' if game.spec.batch else 'copy'}.")
        return
    try:
        verdict = independence.keep_apart(copies=2, workers=1 if planned.workers else 0)
        instances = (planned.envs or 1) // per_instance
        if verdict.warning and instances > game.capacity.workers:  # there is no room for a worker each
            verdict = independence.keep_apart(instances, planned.workers or 0)
    except InputError as error:
        findings.add("error" if planned.faults.check_copies else "warning", "copies", str(error))
        return
    if verdict.warning:
        findings.add("warning", "copies", verdict.warning)
    elif verdict.has_failed:
        findings.add("warning", "copies", f"A copy failed when there were two. {OWN_PORT_REMEDY}")
    elif independence.repeats:
        findings.add("note", "copies", "Two copies don't disturb each other.")
    else:
        doubt = "Without seeding, there is no telling whether copies share one game."
        findings.add("warning", "copies", f"{doubt} {OWN_PORT_REMEDY}")
