"""Change a recording that exists: find where to add to it, and remove episodes from it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rollcage.data.episodes.columns import files_in, numbers
from rollcage.data.episodes.reading import Recording, opened
from rollcage.data.episodes.writer import parquet_writer, partial_path
from rollcage.errors import InputError
from rollcage.files import rename, sync_folder, writing
from rollcage.runs.folder import EPISODES, is_run, locked
from rollcage.spaces.game import GameSpec


class RecordingEnd(NamedTuple):
    """The last file's serial number, and the ids after the highest that an episode and a match have."""

    files: int = 0
    episodes: int = 0
    matches: int = 0


def end_of(folder: Path) -> RecordingEnd:
    end = RecordingEnd()
    for serial, path in files_in(folder):
        episodes = int(_column(path, "episode").max(initial=-1)) + 1
        matches = int(_column(path, "match").max(initial=-1)) + 1
        end = RecordingEnd(serial, max(end.episodes, episodes), max(end.matches, matches))
    return end


def check_same_game(folder: Path, spec: GameSpec) -> None:
    recorded = Recording(folder).game.as_declared()
    spec = spec.as_declared()
    if (recorded.agents, recorded.role_of, recorded.roles) != (spec.agents, spec.role_of, spec.roles):
        lines = f"{folder} holds episodes with other agents or spaces.", f"recorded: {recorded}", f"the game: {spec}"
        raise InputError("\n  ".join([*lines, "Record this game in a new folder."]))


def remove_episodes(path: Path, spans: Sequence[range]) -> list[int]:
    """Those whose ids lie in the spans, which are returned. Every other row stays as it is, with its id.

    No file is replaced until all the new ones are on disk.
    """
    with locked(path.parent if path.name == EPISODES and is_run(path.parent) else path):
        ids_in = {file: np.unique(_column(file, "episode")) for file in Recording(path).files}
        known = np.unique(np.concatenate(list(ids_in.values())))
        for span in spans:
            if not _within(known, [span]).any():
                missing = span.start if len(span) == 1 else f"from {span.start} to {span[-1]}"
                raise InputError(
                    f"{path} has no episode {missing}, so nothing was removed.\n  See its ids with --list."
                )
        emptied = [file for file, ids in ids_in.items() if _within(ids, spans).all()]
        thinned = [file for file, ids in ids_in.items() if _within(ids, spans).any() and file not in emptied]
        try:
            for file in thinned:
                _copy_without(file, spans)
            with writing(path):
                for file in thinned:
                    rename(partial_path(file), file)
                for file in emptied:
                    file.unlink()
                for folder in {file.parent for file in ids_in}:
                    sync_folder(folder)
        finally:
            for file in thinned:
                partial_path(file).unlink(missing_ok=True)
    return known[_within(known, spans)].tolist()


def _column(path: Path, name: str) -> np.ndarray:
    with opened(path) as file:
        return file.read([name], use_threads=False)[name].combine_chunks().to_numpy()


def _within(ids: np.ndarray, spans: Sequence[range]) -> np.ndarray:
    return np.any([(span.start <= ids) & (ids < span.stop) for span in spans], axis=0)


def _copy_without(path: Path, spans: Sequence[range]) -> None:
    """To its partial path, a row group at a time."""
    with opened(path) as old:
        schema = old.schema_arrow
        groups = old.num_row_groups
    with writing(path), partial_path(path).open("wb") as file:
        with parquet_writer(file, schema) as new:
            for index in range(groups):
                with opened(path) as old:  # only around the read, or a full disk would be called damage
                    group = old.read_row_group(index, use_threads=False)
                is_kept = ~_within(group["episode"].combine_chunks().to_numpy(), spans)
                if is_kept.any():
                    new.write_table(group.filter(numbers(is_kept)))
        file.flush()
        os.fsync(file.fileno())
