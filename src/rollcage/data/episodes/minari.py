"""Minari data sets, read and written through Minari itself."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from rollcage.data.episodes.episode import Episode
from rollcage.data.episodes.validation import by_leaf
from rollcage.data.infos import encode_info
from rollcage.errors import InputError, import_extra
from rollcage.spaces.compile import compile_space
from rollcage.spaces.game import Role
from rollcage.spaces.spec import MASK_KEY, Leaf, ListTree, Space, Tree, encodable, replace_lists
from rollcage.spaces.values import Reader

_METADATA = "metadata.json"
# Minari has no Sequence, so a list is stored as its count and padded items, and HDF5 can't hold every key. These
# entries of the metadata have the game's own spaces, which turn both back.
_OWN_OBSERVATIONS = "rollcage_observation_space"
_OWN_ACTIONS = "rollcage_action_space"
_OWN_SPACES = (_OWN_OBSERVATIONS, _OWN_ACTIONS)


def data_folder(path: Path) -> Path | None:
    """Where a data set keeps its files, if `path` is one."""
    return next((folder for folder in (path / "data", path) if (folder / _METADATA).is_file()), None)


def read_minari(folder: Path) -> tuple[Role, Iterator[Episode]]:
    minari = import_extra("minari", "minari")
    with _reading(folder):
        dataset = minari.MinariDataset(folder)
        described = dataset.storage.metadata
        own = {key: Space.from_json(json.loads(described[key])) for key in _OWN_SPACES if key in described}

    def restored(key: str, stored: Any) -> Any:
        return own[key].nest(dict(_leaves(_padded(own[key].tree), stored))) if key in own else stored

    def episodes() -> Iterator[Episode]:
        with _reading(folder):
            all_metadata = dataset.storage.get_episode_metadata(dataset.episode_indices)
            for data, metadata in zip(dataset.iterate_episodes(), all_metadata, strict=True):
                yield Episode(
                    restored(_OWN_OBSERVATIONS, data.observations),
                    restored(_OWN_ACTIONS, data.actions),
                    data.rewards,
                    masks=data.infos.get(MASK_KEY) if isinstance(data.infos, dict) else None,
                    agent=str(metadata["agent"]) if "agent" in metadata else None,
                    policy=str(metadata["policy"]) if "policy" in metadata else None,
                    match=int(metadata["match"]) if "match" in metadata else None,
                )

    observation = own.get(_OWN_OBSERVATIONS) or compile_space(dataset.observation_space, "observation")
    action = own.get(_OWN_ACTIONS) or compile_space(dataset.action_space, "action")
    return Role(observation, action), episodes()


def write_minari(folder: Path, name: str, role: Role, episodes: Iterable[Episode]) -> int:
    """Fill an empty folder, and return how many episodes it got.

    It needs no registry: `minari.MinariDataset(folder / "data")` opens it anywhere.
    """
    minari = import_extra("minari", "minari")
    import_extra("minari.dataset._storages.hdf5_storage", "minari")  # which needs h5py and Pillow
    buffer = import_extra("minari.data_collector", "minari").EpisodeBuffer
    storage = minari.dataset.minari_storage.MinariStorage.new(
        folder / "data",
        observation_space=_gymnasium_space(role.observation, role.observation.tree),
        action_space=_gymnasium_space(role.action, role.action.tree),
        jpeg_encoding=False,
    )
    storage.update_metadata({"dataset_id": _dataset_id(name), "minari_version": minari.__version__})
    storage.update_metadata({_OWN_OBSERVATIONS: json.dumps(role.observation.to_json())})
    storage.update_metadata({_OWN_ACTIONS: json.dumps(role.action.to_json())})
    metadata: list[dict[str, Any]] = []

    def buffers(some: Iterable[Episode]) -> Iterator[Any]:
        for episode in some:
            metadata.append(_metadata(episode))
            yield buffer(**_fields(episode, role.observation))

    remaining = iter(episodes)
    written = 0
    while True:  # a few at a time, so that their metadata doesn't pile up
        metadata.clear()
        storage.update_episodes(buffers(itertools.islice(remaining, 1000)))
        storage.update_episode_metadata(metadata, range(written, written + len(metadata)))
        if not metadata:
            return written
        written += len(metadata)


def _dataset_id(name: str) -> str:
    name = re.sub(r"[^\w-]", "_", name)
    return name if re.fullmatch(r".+-v\d+", name) else f"{name}-v0"


def _metadata(episode: Episode) -> dict[str, Any]:
    metadata = {key: getattr(episode, key) for key in ("agent", "policy", "match", "ending", "repeated")}
    if episode.seed is not None:
        metadata |= {"game_seed": episode.seed, "number": episode.number}
    return metadata


def _fields(episode: Episode, space: Space) -> dict[str, Any]:
    observations = episode.observations
    if space.capacity or space.has_text:  # Minari's own Text takes only the characters that it declares
        as_bytes = tuple(replace(leaf, kind="box") if leaf.is_text else leaf for leaf in space.leaves)
        observations = Space(as_bytes, _padded(space.tree)).nest(by_leaf(Reader(space), observations))
    is_last = np.arange(len(episode.rewards)) == len(episode.rewards) - 1
    begins_at_seed = episode.number == 0 and episode.cut != "lost"
    infos: dict[str, Any] = {}
    texts = [encode_info(info) for info in episode.infos or ()]
    if any(texts):
        infos["json"] = [text or "{}" for text in texts]
    if episode.masks is not None:
        infos[MASK_KEY] = np.concatenate([episode.masks, np.ones_like(episode.masks[:1])])
    return {
        "seed": episode.seed if begins_at_seed else None,
        "observations": _with_plain_keys(observations),
        "actions": _with_plain_keys(episode.actions),
        "rewards": episode.rewards,
        "terminations": is_last & episode.terminated,
        "truncations": is_last & (not episode.terminated),
        "infos": infos,
    }


def _padded(tree: Tree) -> Tree:
    """With a dict in place of each list."""
    return replace_lists(tree, lambda each: {"count": each.count, "items": each.item})


def _leaves(tree: Tree, stored: Any) -> Iterator[tuple[str, Any]]:
    """The arrays of a stored episode by leaf, for a tree that has no lists."""
    if isinstance(tree, str):
        yield tree, stored
    elif isinstance(tree, dict):
        for key, child in _by_plain_key(tree).items():
            yield from _leaves(child, stored[key])
    elif isinstance(tree, tuple):
        for child, part in zip((child for child in tree if child is not None), stored, strict=True):
            yield from _leaves(child, part)


def _by_plain_key(parts: dict[Any, Any]) -> dict[str, Any]:
    """Those that aren't skipped, under distinct keys that HDF5 doesn't read as paths."""
    plain: dict[str, Any] = {}
    for key, part in parts.items():
        name = encodable(str(key)).replace("/", "_")
        while name in ("", ".") or name in plain:
            name += "_"
        if part is not None:
            plain[name] = part
    return plain


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_plain_keys(part) for key, part in _by_plain_key(value).items()}
    if isinstance(value, tuple):
        return tuple(_with_plain_keys(part) for part in value if part is not None)
    return value


def _gymnasium_space(space: Space, tree: Tree) -> spaces.Space[Any]:
    if isinstance(tree, str):
        return _leaf_space(space.by_name[tree])
    if isinstance(tree, ListTree):
        return _gymnasium_space(space, _padded(tree))
    if isinstance(tree, dict):
        return spaces.Dict([(key, _gymnasium_space(space, child)) for key, child in _by_plain_key(tree).items()])
    return spaces.Tuple(_gymnasium_space(space, child) for child in tree or () if child is not None)


def _leaf_space(leaf: Leaf) -> spaces.Space[Any]:
    if leaf.has_slots:  # the bounds must hold the padding
        kind = "multi_discrete" if leaf.kind == "discrete" else leaf.kind
        leaf = replace(leaf, kind=kind, low=np.minimum(leaf.low, 0), high=np.maximum(leaf.high, 0))
    low, high = (bound.reshape(leaf.shape) for bound in leaf.flat_bounds)
    if leaf.kind == "discrete":
        return spaces.Discrete(int(leaf.counts[0]), start=int(low))
    if leaf.kind == "multi_discrete":
        return spaces.MultiDiscrete(leaf.counts.reshape(leaf.shape), leaf.dtype.type, start=low.astype(leaf.dtype))
    if leaf.kind == "multi_binary":
        return spaces.MultiBinary(leaf.shape[0] if len(leaf.shape) == 1 else leaf.shape)
    if leaf.dtype.kind in "iu":  # the float nearest to a 64-bit limit lies beyond it
        limits = np.iinfo(leaf.dtype)
        whole = np.vectorize(lambda bound: int(min(max(float(bound), limits.min), limits.max)), [leaf.dtype])
        low = whole(low)
        high = whole(high)
    return spaces.Box(low.astype(leaf.dtype), high.astype(leaf.dtype), leaf.shape, leaf.dtype.type)


@contextlib.contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Minari raises everything from AssertionError to ImportError
        problem = f"Minari can't read {folder}: {type(error).__name__}: {str(error).rstrip('.')}."
        raise InputError(f"{problem}\n  Check that `minari.MinariDataset` opens it.") from None
