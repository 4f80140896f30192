"""Copy a recording into another format. The copy appears whole or not at all, and replaces nothing."""

import contextlib
import itertools
import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.data.episodes.columns import RoleColumns
from rollcage.data.episodes.episode import Episode
from rollcage.data.episodes.minari import write_minari
from rollcage.data.episodes.reading import Recording
from rollcage.data.infos import encode_info
from rollcage.errors import InputError
from rollcage.files import PARTIAL, rename, writing
from rollcage.spaces.spec import name_some

FORMATS = ("jsonl", "minari")
JSONL_FORMAT = 1
_DESCRIPTION = ("id", "match", "agent", "policy", "terminated", "truncated", "cut", "repeated", "seed", "number")
_ARRAYS = ("observations", "actions", "rewards", "masks")


def export(recording: Recording, kind: str, to: Path) -> int:
    """Returns how many episodes were written."""
    if kind not in FORMATS:
        raise InputError(f"There is no export called '{kind}'.\n  Choose {' or '.join(FORMATS)}.")
    to = to.expanduser().resolve()
    _refuse_to_replace(to, kind)
    recorded = recording.episodes()
    first = next(recorded, None)
    if first is None:
        raise InputError(f"No episode of {recording.path} has that agent and that policy.\n  Choose others.")
    columns, _ = first
    recorded = itertools.chain([first], recorded)
    with _scratch_folder(to.parent) as scratch, writing(to):
        draft = scratch / to.name
        if kind == "minari":
            draft.mkdir()
            role = recording.game.roles[columns.index].as_declared()  # the newest file's lists are the longest
            count = write_minari(draft, to.name, role, _of_one_role(columns, recorded))
            if to.is_dir():
                to.rmdir()
        else:
            count = _write_lines(draft, (episode for _, episode in recorded))
        rename(draft, to)
    return count


def _refuse_to_replace(to: Path, kind: str) -> None:
    if kind == "minari" and to.is_dir() and not any(to.iterdir()):
        return
    if to.exists():
        raise InputError(f"{to} already exists.\n  Give --to a new {'folder' if kind == 'minari' else 'file'}.")


@contextlib.contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(suffix=PARTIAL, prefix=".", dir=parent))
    except OSError as error:
        raise InputError(f"Can't write in {parent}: {error.strerror}.\n  Choose another place.") from None
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _of_one_role(wanted: RoleColumns, recorded: Iterable[tuple[RoleColumns, Episode]]) -> Iterator[Episode]:
    for columns, episode in recorded:
        if columns.index != wanted.index:
            alike = name_some(wanted.game.agents[agent] for agent in wanted.game.seats(wanted.index))
            problem = "A Minari data set has one pair of spaces, but these agents have several."
            raise InputError(f"{problem}\n  Export each kind by itself with --agent. One kind is: {alike}.")
        yield episode


def _write_lines(path: Path, episodes: Iterable[Episode]) -> int:
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for episode in episodes:
            record: dict[str, Any] = {"format": JSONL_FORMAT}
            record |= {name: getattr(episode, name) for name in (*_DESCRIPTION, *_ARRAYS)}
            record["infos"] = [json.loads(encode_info(info) or "{}") for info in episode.infos or ()]
            file.write(json.dumps(record, separators=(",", ":"), default=_listed) + "\n")
            count += 1
    return count


def _listed(array: np.ndarray) -> Any:
    return (array.astype(np.float64) if array.dtype.kind == "f" else array).tolist()
