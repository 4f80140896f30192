"""Checkpoints: folders of safetensors and one JSON manifest, each checksummed, that appear whole or not at all."""

import contextlib
import hashlib
import json
import re
import shutil
import warnings
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import TypeAdapter

from rollcage.errors import InputError
from rollcage.files import PARTIAL, rename, sync_folder, write_synced, writing
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.migrations import FORMAT, migrate
from rollcage.runs.migrations.stored import Stored
from rollcage.runs.state import RunState
from rollcage.runs.stats import RunStats
from rollcage.runs.stored_config import CONFIG, with_secrets, without_secrets
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays

CHECKPOINTS = "checkpoints"
_MANIFEST = "manifest.json"
_POLICIES = "policies.safetensors"
_TRAINING = "training.safetensors"
_STATE = TypeAdapter(RunState)
_NAME = re.compile(r"(best-)?\d+-\d+")  # a serial number, then the steps


@dataclass
class Checkpoint:
    """A run at one moment, in memory."""

    steps: int
    game: GameSpec
    config: dict[str, Any]
    policies: dict[str, SavedPolicy]
    # The names among `policies` that this run trains.
    trained: list[str]
    state: RunState = field(default_factory=RunState)
    # What only further training needs, by owner. The best checkpoint has none.
    training: dict[str, Arrays] = field(default_factory=dict)

    def stats(self) -> RunStats:
        return RunStats(self.steps, self.state.stats)


class _Damaged(Exception):
    """A checkpoint can't be trusted. The message says why."""


class Checkpoints:
    """The `checkpoints` folder of one run."""

    def __init__(self, run: Path) -> None:
        self.run = run
        self.folder = run / CHECKPOINTS

    def paths(self, best: bool = False) -> list[Path]:
        """Newest first."""
        paths = [path for path in self.folder.glob("*") if _NAME.fullmatch(path.name) and _is_best(path) == best]
        return sorted(paths, key=lambda path: (_serial_of(path), path), reverse=True)

    def save(self, checkpoint: Checkpoint, keep: int = 1, best: bool = False) -> Path:
        if (self.run / CONFIG).exists():  # which keeps them
            checkpoint = replace(checkpoint, config=without_secrets(checkpoint.config))
        earlier = self.paths(best)
        serial = _serial_of(earlier[0]) + 1 if earlier else 1
        prefix = "best-" if best else ""
        path = self.folder / f"{prefix}{serial:06d}-{checkpoint.steps}"
        beside = path.with_name(path.name + PARTIAL)
        with writing(path):
            try:
                beside.mkdir(parents=True, exist_ok=True)
                for name, data in _encode(checkpoint).items():
                    write_synced(beside / name, data)
                sync_folder(beside)
                rename(beside, path)
            finally:
                shutil.rmtree(beside, ignore_errors=True)
            sync_folder(self.folder)
            if not earlier:  # the folder itself may be new
                sync_folder(self.run)
        for old in earlier[keep - 1 :]:
            with writing(old), contextlib.suppress(OSError):  # renamed first, so that a kill can't leave half of one
                shutil.rmtree(rename(old, old.with_name(old.name + PARTIAL)))
        return path

    def load(
        self, best: bool = False, for_training: bool = False, warn: Callable[[str], None] = warnings.warn
    ) -> Checkpoint:
        """The newest that is intact. Training also sets the damaged ones aside, so that they don't count as kept."""
        paths = self.paths(best)
        damaged = {}
        if not best and not for_training:  # the best can still be played when the others are gone
            paths += self.paths(best=True)
        for path in paths:
            try:
                checkpoint = _read(path, for_training)
            except _Damaged as reason:
                if not path.exists():  # a running trainer has just replaced it
                    return self.load(best, for_training, warn)
                damaged[path] = f"Checkpoint {path} is damaged: {reason}."
                continue
            if not best and not damaged and _is_best(path):
                warn(f"{self.run} has only its best checkpoint left. Using that, from step {checkpoint.steps:,}.")
            for bad, problem in damaged.items():
                warn(f"{problem} Using the one from step {checkpoint.steps:,}.")
                if for_training:
                    aside = bad.with_name(f"damaged-{bad.name}")
                    shutil.rmtree(aside, ignore_errors=True)
                    with writing(aside):
                        rename(bad, aside)
            return checkpoint
        if damaged:
            raise InputError("\n".join([*damaged.values(), "  No intact one is left. Restore the folder from a copy."]))
        if best and self.paths():
            raise InputError(f"{self.run} has no best checkpoint: too few episodes had ended.\n  Use the latest.")
        raise InputError(f"{self.run} has no checkpoint yet.\n  Wait for its first, or resume it if it has stopped.")

    @staticmethod
    def load_one(path: Path, for_training: bool = False) -> Checkpoint:
        """The checkpoint in that very folder."""
        try:
            return _read(path, for_training)
        except _Damaged as reason:
            raise InputError(f"Checkpoint {path} is damaged: {reason}.\n  Name another, or the run's folder.") from None

    def best(self) -> Checkpoint | None:
        """None unless there is an intact one."""
        for path in self.paths(best=True):
            with contextlib.suppress(_Damaged):
                return _read(path, for_training=False)
        return None

    def with_training(self) -> Checkpoint | None:
        """The newest that is intact, whole. Unlike `load`, it changes nothing, so a trainer may be running."""
        for path in self.paths():
            with contextlib.suppress(_Damaged):
                return _read(path, for_training=True)
        return None

    def set_best_aside(self) -> None:
        for path in self.paths(best=True):
            with writing(path):
                rename(path, path.with_name(f"earlier-{path.name}"))

    def tidy(self) -> None:
        """Remove what a killed trainer left half written."""
        for path in self.folder.glob(f"*{PARTIAL}"):
            shutil.rmtree(path, ignore_errors=True)


def is_checkpoint(path: Path) -> bool:
    return (path / _MANIFEST).is_file() and (path / _POLICIES).is_file()


def _is_best(path: Path) -> bool:
    return path.name.startswith("best-")


def _serial_of(path: Path) -> int:
    return int(path.name.removeprefix("best-").partition("-")[0])


def _encode(checkpoint: Checkpoint) -> dict[str, bytes]:
    files = {_POLICIES: _pack({name: policy.arrays for name, policy in checkpoint.policies.items()})}
    if checkpoint.training:
        files[_TRAINING] = _pack(checkpoint.training)
    content = {
        "steps": checkpoint.steps,
        "game": checkpoint.game.to_json(),
        "config": checkpoint.config,
        "policies": {name: policy.to_json() for name, policy in checkpoint.policies.items()},
        "trained": checkpoint.trained,
        "details": asdict(checkpoint.state),
        "training": list(checkpoint.training),
        "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    }
    content = json.loads(json.dumps(content))  # as a reader will see it
    return files | {_MANIFEST: json.dumps({"format": FORMAT, "sha256": _digest(content), "content": content}).encode()}


def _read_manifest(path: Path) -> tuple[int, dict[str, Any]]:
    """Its format version and its content."""
    try:
        manifest = json.loads(_read_file(path / _MANIFEST))
        if manifest["format"] > FORMAT:
            problem = f"Checkpoint {path} has format version {manifest['format']}; this Rollcage reads up to {FORMAT}."
            raise InputError(f"{problem}\n  Upgrade Rollcage.")
        content = manifest["content"]
        if manifest["format"] not in range(1, FORMAT + 1) or manifest["sha256"] != _digest(content):
            raise _Damaged(f"{_MANIFEST} fails its checksum")
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError, RecursionError):
        raise _Damaged(f"{_MANIFEST} can't be read") from None
    return manifest["format"], content


def _read(path: Path, for_training: bool) -> Checkpoint:
    version, content = _read_manifest(path)

    def unpack(name: str, owners: list[str]) -> dict[str, Arrays]:
        data = _read_file(path / name)
        if hashlib.sha256(data).hexdigest() != content["sha256"][name]:
            raise _Damaged(f"{name} fails its checksum")
        groups: dict[str, Arrays] = {owner: {} for owner in owners}
        for key, array in safetensors.numpy.load(data).items():
            index, _, rest = key.partition("/")
            groups[owners[int(index)]][rest] = array
        return groups

    weights = unpack(_POLICIES, list(content["policies"]))
    training = unpack(_TRAINING, content["training"]) if for_training and content["training"] else {}
    migrate(Stored(content, weights, training), version)
    policies = {name: SavedPolicy.from_json(data, weights[name]) for name, data in content["policies"].items()}
    game = GameSpec.from_json(content["game"])
    state = _STATE.validate_python(content["details"])
    config = content["config"]
    folder = (path if path.parent.name == CHECKPOINTS else path.resolve()).parent
    if folder.name == CHECKPOINTS:  # one that has been copied elsewhere gets no secrets
        config = with_secrets(config, folder.parent)
    return Checkpoint(content["steps"], game, config, policies, content["trained"], state, training)


def _read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except PermissionError:  # it may well be intact, and falling back would lose progress
        raise InputError(f"You aren't allowed to read {path}.\n  Check its permissions.") from None
    except OSError as error:
        raise _Damaged(f"{path.name}: {error.strerror}") from None


def _pack(groups: Mapping[str, Arrays]) -> bytes:
    """Keys begin with the owner's position, because names may hold any character."""
    named = ((f"{index}/{key}", array) for index, arrays in enumerate(groups.values()) for key, array in arrays.items())
    return safetensors.numpy.save({key: np.asarray(array, order="C") for key, array in named})


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
