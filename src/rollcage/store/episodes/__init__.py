"""Recorded episodes: writing them as Parquet, reading them back, and other tools' formats."""

from rollcage.store.episodes.episode import Episode
from rollcage.store.episodes.reading import read_episodes
from rollcage.store.episodes.recorder import Recorder

__all__ = ["Episode", "Recorder", "read_episodes"]
