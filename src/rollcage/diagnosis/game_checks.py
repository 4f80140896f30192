"""Checks of the game: its rewards, observations, actions and endings."""

from collections.abc import Iterator

from rollcage.console.text import number
from rollcage.diagnosis.counts import TINY_REWARD
from rollcage.diagnosis.state import DiagnosisState, RunFacts, finding
from rollcage.probing.analysis import FEWEST_STEPS
from rollcage.runs.diagnosis import Finding, Level

_HUGE_REWARD = 1e4
_FEWEST_IN_TRAINING = 2000  # where more will come, so there is no hurry
_FEWEST_UNUSUAL_REWARDS = 10
_FEWEST_UNPAID_EPISODES = 10
_ONE_STEP_EPISODES = 100
_LONG_EPISODE = 2000  # ticks
_ENDLESS_EPISODE = 10_000
_TIMES_LONGEST = 20
_FEWEST_TRUNCATIONS = 30
_MOST_NAMED = 8
_FEWEST_LATE = 20  # steps
_MOST_LATE = 0.05
_SCALE_REMEDY = "Scale it so that a good step or a win pays about 1. A run that has begun keeps the old scale."
FAILING_REMEDY = "Make failing cost more than all the steps that it saves, or pay for progress and drop the step cost."


def game_findings(state: DiagnosisState, facts: RunFacts) -> list[Finding]:
    if state.counts.steps < FEWEST_STEPS:
        return [*_no_ending(state, facts), *_late_steps(state, facts)]
    checks = (
        _flat_reward,
        _reward_scale,
        _observations,
        _tile_maps,
        _actions,
        _idle_parts,
        _one_step,
        _no_ending,
        _truncations,
        _failing_pays,
        _memory,
        _late_steps,
    )
    return [found for check in checks for found in check(state, facts)]


def _late_steps(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    counts = state.counts
    if counts.late_steps >= max(_FEWEST_LATE, _MOST_LATE * counts.steps):
        problem = "Play can't keep to real_time, so an action lasts longer at some times than at others."
        seen = f"{counts.late_steps / counts.steps:.0%} of {counts.steps:,} steps began over half a step late."
        remedy = "Lower real_time or --envs, make step() quicker, or close other programs."
        yield finding("warning", "speed", "late-steps", problem, seen, remedy)


def _has_waited_for_reward(state: DiagnosisState, facts: RunFacts) -> bool:
    """A sparse reward is no flaw, as long as it is found in good time."""
    total = facts.total_steps
    if total is None:
        return state.counts.episodes >= _FEWEST_UNPAID_EPISODES or state.counts.steps >= _FEWEST_IN_TRAINING
    patience = total / 2 if facts.has_help else min(total / 2, max(50_000, total / 10))
    return state.curve.steps >= max(patience, 5000)


def _flat_reward(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    counts = state.counts
    if not counts.return_is_constant or (counts.largest_reward and 0 < counts.episodes < 5):
        return
    level: Level = "warning" if _has_waited_for_reward(state, facts) else "note"
    out_of_reach = "If it is only out of reach, add a curriculum, a shaping reward (shaping.key) or demonstrations."
    if not facts.has_help:
        out_of_reach += " Or try --set curiosity=true, which needs no change to the game."
    if not counts.highest_reward:
        remedy = f"Check that step() returns it. {out_of_reach}"
        seen = f"It was 0 on all {counts.steps:,} steps so far."
        yield finding(level, "reward", "reward-never-paid", "No reward has been paid.", seen, remedy)
        return
    if facts.total_steps is None and counts.highest_reward < 0 and not counts.has_terminated:
        level = "note"  # a cost for each step until a goal, which chance hasn't reached
    lengths = f", and every episode lasted {counts.longest:,}" if counts.episodes else ""
    seen = f"It was {number(counts.highest_reward)} on all {counts.steps:,} steps so far{lengths}."
    remedy = f"Pay more for good play than for bad. If there is a goal, nothing has reached it. {out_of_reach}"
    yield finding(level, "reward", "reward-constant", "The reward never varies.", seen, remedy)


def _reward_scale(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    counts = state.counts
    if state.random and state.random.usual_reward >= _HUGE_REWARD:
        seen = f"Its usual size is {number(state.random.usual_reward)}."
    elif 0 < counts.largest_reward <= TINY_REWARD and not counts.return_is_constant:
        if not _has_waited_for_reward(state, facts):
            return
        seen = f"The largest in {counts.steps:,} steps was {number(counts.largest_reward)}."
    else:
        return
    yield finding("warning", "reward", "reward-out-of-scale", "The reward is out of scale.", seen, _SCALE_REMEDY)


def _observations(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    fewest = FEWEST_STEPS if facts.total_steps is None else _FEWEST_IN_TRAINING
    observations = state.counts.observations
    # An easy stage may need no eyes, and neither may one kind of agent, such as one that only passes on a goal.
    may_be_meant = facts.is_early_stage or any(observed.changes_in_play for observed in observations.values())
    level: Level = "note" if may_be_meant and "no-better-than-random" not in state.warned else "warning"
    for observed in observations.values():
        whose = f", for '{observed.agent}'" if len(observations) > 1 else ""
        if not observed.ever_differs and observed.rows >= fewest:
            seen = f"It was the same on all {observed.rows:,} steps{whose}, so the policy is blind."
            remedy = "Build it from the game's state in both reset() and step()."
            yield finding(level, "observation", "observation-stuck", "The observation never changes.", seen, remedy)
            return
        if not observed.changes_in_play and observed.moves >= fewest:
            problem = "The observation changes only at a reset."
            seen = f"None of {observed.moves:,} steps changed it{whose}."
            remedy = "Build it again in step(), after the move. Check too that the action does move something."
            yield finding(level, "observation", "observation-not-updated", problem, seen, remedy)
            return
    if facts.total_steps is None and state.random and (parts := state.random.still_parts):
        seen = f"In {state.random.steps:,} random steps: {_some(parts)}"
        remedy = "That is fine if only good play would change it."
        problem = "Part of the observation never changed."
        yield finding("note", "observation", "observation-partly-stuck", problem, seen, remedy)


def _tile_maps(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    if state.random and (names := state.random.tile_maps):
        problem = "What may be a map of tile numbers is read as a picture."
        seen = f"Few values occur in {_some(names)} In a picture, two that differ by 1 look the same."
        remedy = "If they are tiles, number them from 0 to at most 31, or give each kind a channel of its own."
        level: Level = "warning" if "no-better-than-random" in state.warned else "note"  # it may be a small palette
        yield finding(level, "observation", "observation-read-as-picture", problem, seen, remedy)


def _actions(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    random = state.random
    if not random or random.effect == "some" or random.steps < FEWEST_STEPS or state.has_improved:
        return
    remedy = "Check that step() reads the action, and that its type and range are what the game expects."
    if random.effect == "none":
        # A rare reward might be all that the actions decide.
        has_shown_rewards = random.unusual_rewards >= _FEWEST_UNUSUAL_REWARDS
        is_flat = state.counts.return_is_constant and _has_waited_for_reward(state, facts)
        if has_shown_rewards or is_flat or "no-better-than-random" in state.warned:
            seen = f"From one seed, other actions gave the very same {random.steps:,} observations and rewards."
            yield finding("warning", "action", "actions-without-effect", "The actions have no effect.", seen, remedy)
        return
    is_stuck = {"no-better-than-random", "reward-never-paid", "reward-constant"} & set(state.warned)
    if random.steps >= _FEWEST_IN_TRAINING and (is_stuck or facts.total_steps is None):
        seen = f"In {random.steps:,} random steps, they had no link to the next observations or rewards."
        level: Level = "note" if facts.total_steps is None else "warning"
        yield finding(level, "action", "actions-without-effect", "The actions seem to have no effect.", seen, remedy)


def _idle_parts(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    random = state.random
    if random and random.idle_parts and random.steps >= FEWEST_STEPS:
        seen = f"From one seed, other values gave the very same {random.steps:,} steps: {_some(random.idle_parts)}"
        remedy = "That is fine if it matters only where good play leads."
        yield finding("note", "action", "action-partly-idle", "Part of the action had no effect.", seen, remedy)


def _some(parts: list[str]) -> str:
    return ", ".join(parts[:_MOST_NAMED]) + ("…" if len(parts) > _MOST_NAMED else ".")


def _one_step(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    """A policy that has learned to end at once is another matter."""
    counts = state.counts
    is_certain = counts.times_out_at_once or "episodes-of-one-step" in state.warned
    is_learned = state.has_improved and counts.longest > 1 and not is_certain
    if counts.one_step_streak < _ONE_STEP_EPISODES or facts.is_early_stage or is_learned:
        return
    seen = f"The last {counts.one_step_streak:,} all did"
    seen += f", though an earlier one lasted {counts.longest:,}." if counts.longest > 1 else "."
    remedy = "Clear the clock and the game-over flag in reset(). If the game really is one choice, ignore this."
    yield finding("warning", "episodes", "episodes-of-one-step", "Episodes end after one step.", seen, remedy)


def _no_ending(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    counts = state.counts
    ticks = counts.ticks_since_ending
    is_last_look = facts.total_steps is None or facts.is_over
    patience = max(_LONG_EPISODE if is_last_look else _ENDLESS_EPISODE, _TIMES_LONGEST * counts.longest)
    is_too_short_to_tell = facts.total_steps is None and not counts.episodes
    if ticks < patience and not is_too_short_to_tell:
        return
    problem = "Episodes have stopped ending." if counts.episodes else "No episode has ended."
    seen = f"Each copy has played {ticks:,} steps without an ending, so there is no new return to show."
    remedy = "Have the game end them, as step() does with terminated or truncated, or --set time_limit=N."
    if facts.total_steps is None:
        remedy += " If they are only long, raise --seconds."
    yield finding("warning" if ticks >= patience else "note", "episodes", "episodes-never-end", problem, seen, remedy)


def _truncations(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    counts = state.counts
    remedy = "Return terminated when the game is won or lost, and truncated only when time is up."
    level: Level = "note"
    for role in counts.truncations:
        lengths = role.lengths
        span = f"after {lengths.shortest:,} to {lengths.longest:,} steps"
        is_mostly_early = lengths.count >= _FEWEST_TRUNCATIONS and role.at_longest < lengths.count / 2
        if role.losses + role.unclear >= _FEWEST_TRUNCATIONS:
            seen = f"{role.losses + role.unclear:,} came where play never goes on, and truncations came {span}."
            if role.losses >= role.unclear:
                problem = "Losses are reported as truncations, and are learned as terminations."
            else:
                problem = "Play decides when episodes are truncated, and they are learned as if they went on."
                level = "note" if counts.has_terminated else "warning"  # a game that uses both flags may mean it
        elif is_mostly_early and not counts.has_terminated:
            problem = "Truncations may be losses, which would then cost nothing."
            seen = f"None of {counts.episodes:,} episodes terminated, and they were truncated {span}."
            remedy += " If a clock or chance decides them, ignore this."
            level = "warning" if "no-better-than-random" in state.warned else "note"
        else:
            continue
        yield finding(level, "episodes", "ending-as-truncation", problem, seen, remedy)
        return


def _failing_pays(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    random = state.random
    if random and random.failing_pays and not state.unmeasured:
        failing, others = map(number, random.failing_pays)
        seen = f"At random, episodes that ended badly returned {failing} on average, and all the others {others}."
        yield finding("warning", "reward", "ending-pays", "Failing pays better than playing on.", seen, FAILING_REMEDY)


def _memory(state: DiagnosisState, facts: RunFacts) -> Iterator[Finding]:
    random = state.random
    if not random:
        return
    if random.cue_lag >= facts.frames:
        problem = "The game needs memory, and the policy has none."
        if facts.frames > 1:
            problem = "The game needs more memory than the stacked frames give."
        seen = f"The right action depends on what was seen up to {random.cue_lag:,} steps ago, not on what is seen now."
        remedy = f"Put that in the observation, or train again with {facts.memory_flags}."
        yield finding("warning", "observation", "needs-memory", problem, seen, remedy)
    elif random.hides_motion and facts.frames == 1:
        level: Level = "warning" if "no-better-than-random" in state.warned else "note"
        seen = "Its last change predicts its next one ten times better than the observation itself does."
        remedy = "Add velocities to it, or train again with --set net.frame_stack=4."
        yield finding(level, "observation", "needs-stacked-frames", "The observation hides motion.", seen, remedy)
