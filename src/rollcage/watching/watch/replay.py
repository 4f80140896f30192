"""Pictures for a recorded episode. A recording has none, so the game plays the match again, from its seed."""

from collections.abc import Iterator, Sequence

import numpy as np

from rollcage.data.episodes.reading import StoredEpisode
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays
from rollcage.watching.live import LiveGame
from rollcage.watching.views import Json
from rollcage.watching.watch.script_actor import ScriptActor
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating


def recorded_actions(stored: StoredEpisode) -> np.ndarray:
    """[step, row]"""
    steps = len(stored.rows["reward"]) - bool(stored.ending)
    taken = {leaf: stored.rows[column.name][:steps] for leaf, column in stored.columns.actions.items()}
    return ActionCodec(stored.columns.role.action).encode(taken)


def recorded_observation(stored: StoredEpisode, step: int) -> Arrays:
    return {leaf: stored.rows[column.name][step] for leaf, column in stored.columns.observations.items()}


def replayed_pictures(
    live: LiveGame, shown: StoredEpisode, match: Sequence[StoredEpisode], seed: int | None
) -> Iterator[Json]:
    """One for each step of the episode `shown`, for as long as the game gives the observations that were recorded."""
    spec = live.spec
    agent = spec.agents.index(shown.agent)
    scripts = [[row for each in match if each.agent == name for row in recorded_actions(each)] for name in spec.agents]
    players = tuple(
        Player(name, role, ScriptActor(spec.roles[role], script))
        for name, role, script in zip(spec.agents, spec.role_of, scripts, strict=True)
    )
    job = Job(spec, players, ticks=1, inputs=(None,) * len(spec.roles), first_seed=seed)
    seating = Seating(odds=1.0, players=tuple((index,) for index in range(len(players))))
    live.begin(job, RolloutRequest((seating,)), always=[agent])
    ticks = iter(range(sum(map(len, scripts))))  # each has at least one decision
    for step in range(len(shown.rows["reward"])):
        while agent not in live.now.agents and not live.now.ending:
            if next(ticks, None) is None or not live.step():
                return
        seen = live.now.agents.get(agent)
        if not seen or not live.now.picture or not _agree(recorded_observation(shown, step), seen.obs):
            return
        yield live.now.picture
        if live.now.ending or not live.step():
            return


def _agree(recorded: Arrays, seen: Arrays) -> bool:
    """Nearly, because real actions are rounded on their way back into a row."""
    return all(
        leaf in seen and seen[leaf].shape == values.shape and np.allclose(seen[leaf], values, rtol=1e-4, atol=1e-4)
        for leaf, values in recorded.items()
    )
