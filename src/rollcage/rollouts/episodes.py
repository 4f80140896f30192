"""Add up the return and length of each episode that a game brings to its end."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.envs.buffers import LABEL
from rollcage.runs.matches import EpisodeSummary
from rollcage.workers.messages import Job


class EpisodeTracker:
    """Keeps the running totals of each seat's open episode, from chunk to chunk."""

    def __init__(self, job: Job, copies: int) -> None:
        spec = job.spec
        self._policies = [player.name for player in job.players]
        # Each of these has an entry per role.
        self._agents = [[spec.agents[agent] for agent in spec.seats(role)] for role in range(len(spec.roles))]
        self._returns = [np.zeros(copies * len(agents)) for agents in self._agents]

    def read(self, chunks: Sequence[Chunk]) -> list[EpisodeSummary]:
        """Abandoned episodes are left out: their returns would be too low."""
        return [episode for chunk in chunks if len(chunk.pieces) for episode in self._read(chunk)]

    def _read(self, chunk: Chunk) -> list[EpisodeSummary]:
        pieces = chunk.pieces
        open_returns = self._returns[chunk.role]
        returns = np.add.reduceat(chunk.reward.T.ravel(), pieces.seat * len(chunk.reward) + pieces.start)
        returns += np.where(pieces.is_new, 0, open_returns[pieces.seat])
        goes_on = ~pieces.is_over
        open_returns[pieces.seat[goes_on]] = returns[goes_on]

        chosen = np.flatnonzero(pieces.is_over)
        chosen = chosen[np.argsort(pieces.end[chosen], kind="stable")]
        over = pieces[chosen]
        agents = self._agents[chunk.role]
        columns = (
            over.end,
            over.seat,
            chunk.player[over.last_rows],
            chunk.match[over.last_rows],
            returns[chosen],
            over.episode_length,
            over.terminated,
            chunk.reward[over.last_rows],
        )
        rows = zip(*(column.tolist() for column in columns), strict=True)
        episodes = [
            EpisodeSummary(
                agent=agents[seat % len(agents)],
                policy=self._policies[player],
                copy=seat // len(agents),
                match=match,
                total_reward=total,
                length=length,
                terminated=terminated,
                info=chunk.numbers.get((time, seat)) or {},
                last_reward=last_reward,
                player=player,
            )
            for time, seat, player, match, total, length, terminated, last_reward in rows
        ]
        for episode in episodes if chunk.numbers else ():
            if LABEL in episode.info:
                episode.info = dict(episode.info)
                episode.label = cast(str | None, episode.info.pop(LABEL))
        return episodes
