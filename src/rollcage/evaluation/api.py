"""Play saved policies: scores, cross-play tables, recordings and videos."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rollcage.console.messages import Console
from rollcage.envs.buffers import LEVEL_KEY
from rollcage.errors import InputError
from rollcage.evaluation.evaluator import Evaluator, PathLike, game_of_run, open_evaluator
from rollcage.evaluation.matches import NO_LABEL, Evaluation, split_by_label, summarise
from rollcage.evaluation.video import Video, render_mode_for
from rollcage.lineup.guests import StoredLineup
from rollcage.rollouts.growth import Outgrown
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.events import EventLog
from rollcage.runs.folder import RunFolder


def evaluate(
    run: PathLike,
    env: Any = None,
    episodes: int = 10,
    *,
    seed: int = 0,
    best: bool = False,
    stage: int | None = None,
    sample: bool | None = None,
    level: float = 1.0,
    by: str | None = None,
    seats: Mapping[str, Any] | None = None,
    record: PathLike | None = None,
    video: PathLike | None = None,
    render: bool = False,
    quiet: bool = False,
    **settings: Any,
) -> Evaluation:
    """Play whole matches with a run's latest checkpoint.

    Args:
        run: The run's folder, or one of its checkpoints'.
        env: The game, if it isn't the run's own or can't be found from the run.
        episodes: How many matches. Each copy has a quota, so that short ones aren't favoured.
        seed: Seeds the games and any sampling.
        best: Play the best checkpoint instead.
        stage: Which stage of the curriculum to play. By default, the one that the checkpoint was trained on.
        sample: True samples actions, and False takes the likeliest. By default, each policy acts as it is stored to.
        level: How well the run's policies play, from 0, a beginner, to 1, full strength.
        by: A key of `info`, such as "level", to split the scores by. A run that held levels out is split by level.
        seats: Agent names or patterns to who plays them instead: another run's folder, one of this run's policies,
            "random", or a function or its `file.py:name`.
        record: A new folder to save the episodes in.
        video: An MP4 or GIF file to write, of one copy playing every match.
        render: Open the game's window.
        quiet: Don't show progress.
        **settings: Changes to how the game is run, such as `env_args`, `envs`, `workers` or `time_limit`.
    """
    render_mode = render_mode_for(video, render)
    events = EventLog()
    to_open = game_of_run(run, env, seed, best, settings, events, stage=stage).with_source(render_mode=render_mode)
    to_open = replace(to_open, level=level)
    key = by or (LEVEL_KEY if to_open.settings.held_out else None)

    def play(evaluator: Evaluator, outputs: contextlib.ExitStack) -> Evaluation:
        stored = evaluator.lineup(seats or {})
        job = replace(
            evaluator.job(stored, sample),
            keep_infos=bool(record),
            label_key=key,
            render="window" if render else "frames" if video else None,
        )
        stored_ways = [each.deterministic for name in stored.own for each in stored.weights.get(name, ())]
        if sample is False and not all(stored_ways):
            events.warn("This policy may play far worse greedily. It is stored to play as --sample does.")
        watchers: list[Callable[[Rollout], None]] = []
        if record:
            recorder = outputs.enter_context(evaluator.recorder(Path(record), job))
            watchers.append(lambda rollout: recorder.write(rollout.chunks))
        if video:
            watchers.append(outputs.enter_context(Video(Path(video), job.spec)).add)
        matches = evaluator.play(job, stored, watchers, Console(quiet))
        groups = split_by_label(matches, job.spec, stored.own) if key else None
        if by and groups and groups.keys() == {NO_LABEL}:
            raise InputError(
                f"No episode had a name or a number in info['{by}'].\n  Return one from reset() or step()."
            )
        return replace(summarise(matches, job.spec, stored.own, evaluator.game.faults), stage=to_open.stage, by=groups)

    with open_evaluator(to_open, episodes, events) as evaluator:
        while True:
            try:
                with contextlib.ExitStack() as outputs:
                    return play(evaluator, outputs)
            except Outgrown as outgrown:
                if record:  # which can't be begun again
                    raise
                evaluator.game.spec = outgrown.grown(evaluator.game.spec)


def cross_play(
    runs: Sequence[PathLike],
    env: Any = None,
    episodes: int = 10,
    *,
    seed: int = 0,
    best: bool = False,
    stage: int | None = None,
    sample: bool | None = None,
    quiet: bool = False,
    **settings: Any,
) -> list[list[Evaluation]]:
    """Seat every run with every other. Row r, column c has run r as the first agent and run c as all the others.

    Each cell's `mean_return` is the first agent's. The game and its settings are the first run's, and every cell
    plays the same seeds. The other arguments are those of `evaluate`.
    """
    if isinstance(runs, str | os.PathLike) or not runs:
        raise InputError("Cross-play needs a list of runs.\n  Pass their folders, such as ['runs/a', 'runs/b'].")
    paths = [Path(RunFolder.find(run)) for run in runs]
    events = EventLog()
    to_open = game_of_run(paths[0], env, seed, best, settings, events, stage=stage)
    with open_evaluator(to_open, episodes, events) as evaluator:
        game = evaluator.game
        first = game.spec.agents[0]
        if len(game.spec.agents) < 2:
            problem = f"Cross-play needs several agents, but {game.source.label} has one."
            raise InputError(f"{problem}\n  Evaluate each run by itself.")

        def score(stored: StoredLineup) -> Evaluation:
            earlier_faults = game.faults
            matches = evaluator.play(evaluator.job(stored, sample), stored, console=Console(quiet))
            return replace(summarise(matches, game.spec, (), game.faults - earlier_faults, first), stage=to_open.stage)

        # All are seated before any plays, so that a run that doesn't fit is refused at once.
        table = [[evaluator.lineup({first: row, "*": column}) for column in paths] for row in paths]
        return [[score(stored) for stored in row] for row in table]
