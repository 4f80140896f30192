"""Start a playtest from where a trained agent, or a recording, gets to."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from rollcage.errors import InputError, Mismatch
from rollcage.evaluation.evaluator import GameToOpen
from rollcage.lineup.guests import stored_lineup
from rollcage.spaces.game import GameSpec
from rollcage.workers.messages import Player

_MOST_EPISODES = 500


def players_of(to_open: GameToOpen, spec: GameSpec) -> list[Player]:
    """One for each agent. A policy that searches plays with its network alone."""
    assert to_open.checkpoint
    stored = stored_lineup(spec, to_open.settings, to_open.checkpoint, to_open.run, {}, to_open.best)
    weights = {name: [replace(each, search=None) for each in saved] for name, saved in stored.weights.items()}
    return stored.lineup.usual_players(stored.lineup.players(weights, sample=None))


def recorded_matches(folder: Path, spec: GameSpec) -> Iterator[tuple[int, list[np.ndarray]]]:
    """The seed of each that has its own, and each agent's actions."""
    from rollcage.data.episodes import read_episodes
    from rollcage.data.episodes.validation import EpisodeValidator

    validators = [EpisodeValidator(role) for role in spec.roles]
    matches = defaultdict[tuple[int, int | None], list[list[np.ndarray]]](lambda: [[] for _ in spec.agents])
    for episode in itertools.islice(read_episodes(folder, infos=False), _MOST_EPISODES):
        if episode.seed is None or episode.number:
            continue
        if episode.agent not in spec.agents:
            raise InputError(
                f"{folder} has an agent '{episode.agent}', and this game doesn't.\n  Name its own recording."
            )
        agent = spec.agents.index(episode.agent)
        try:
            matches[episode.seed, episode.match][agent].append(validators[spec.role_of[agent]].read(episode).actions)
        except Mismatch as mismatch:
            raise InputError(f"{folder} doesn't fit this game: {mismatch.problem}\n  Record it again.") from None
    if not matches:
        raise InputError(f"No match in {folder} has a seed of its own, so none can be played again.\n  Name a run.")
    for (seed, _), by_agent in matches.items():
        yield seed, [np.concatenate(each) if each else np.zeros((0, 0), np.float32) for each in by_agent]
