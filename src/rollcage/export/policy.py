"""Write a policy as a file, once that is seen to act as the policy does."""

import os
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from rollcage.console.messages import say
from rollcage.errors import InputError, brief
from rollcage.export.formats import FORMATS, GENERIC, either, find_format
from rollcage.export.origin import origin_of
from rollcage.export.step import PolicyStep
from rollcage.export.usage import left_to_the_game
from rollcage.export.verify import GraphRuntime, PolicyFile, Unavailable, verify
from rollcage.files import write_atomically
from rollcage.policies.saved import SavedPolicy, Use
from rollcage.runs.folder import RunFolder
from rollcage.runs.policy import pick_policy
from rollcage.settings.tree import MAX_ITEMS

FRAME_BUDGET = 0.004  # seconds: a quarter of a frame, at 60 frames a second


class Export(NamedTuple):
    """A file that has been written, and what is known about it."""

    path: Path
    step: PolicyStep
    file: PolicyFile
    why_not_run: str | None

    @property
    def runtime(self) -> str | None:
        """What ran it in its check."""
        return None if self.why_not_run else self.file.name

    @property
    def cost(self) -> str:
        seconds = self.file.seconds
        amount = f"{seconds * 1e6:.3g} µs" if seconds < 9e-4 else f"{seconds * 1e3:,.1f} ms"
        return f"{amount}, measured here" if self.runtime else f"about {amount}, by estimate"


def export_policy(
    run: str | os.PathLike[str],
    file: str | os.PathLike[str],
    target: str = GENERIC,
    *,
    policy: str | None = None,
    best: bool = False,
    deterministic: bool | None = None,
    max_items: int | None = None,
    levels: bool = False,
) -> Path:
    """Write a policy as one file, with its normaliser, masks and action scaling inside. Returns the path.

    Args:
        run: The run's folder, or one of its checkpoints.
        file: Where to write. Its suffix picks the format, such as .gd for GDScript or .onnx. An earlier export is
            replaced only by one that has passed its comparison with the policy.
        target: "generic"; "script" for a page that can't import a module, as .js; "godot" for a project on the
            Godot RL Agents plugin, as .gd or .onnx; or "unity" for ML-Agents' Behavior Parameters, as .onnx.
        policy: Which one, where the run trained several.
        best: Take the best checkpoint instead of the latest.
        deterministic: Whether the file takes the likeliest action or samples. By default, as the policy does.
        max_items: The longest list that the file takes. By default, as in training.
        levels: Give an ONNX model inputs for a difficulty level. Source code always takes one.
    """
    return write_export(run, file, target, policy, best, deterministic, max_items, levels).path


def write_export(
    run: str | os.PathLike[str],
    file: str | os.PathLike[str],
    target: str,
    policy: str | None,
    best: bool,
    deterministic: bool | None = None,
    max_items: int | None = None,
    levels: bool = False,
) -> Export:
    path = Path(file).expanduser()
    file_class = check_destination(path, target.lower())
    step = load_step(run, policy, best, deterministic, max_items, file_class.use)
    step.takes_level = levels
    if step.search and not file_class.can_search:
        from rollcage.export.strength import network_strength

        step.origin = step.origin._replace(network_strength=network_strength(run, best, step.saved))
    written = file_class(step, path)
    verify(GraphRuntime(step), step)
    why_not_run = None
    try:
        written.find_runtime()
    except Unavailable as reason:
        why_not_run = str(reason)
    else:
        verify(written, step)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}.\n  Choose another.") from None
    write_atomically(path, written.data)
    if duties := list(left_to_the_game(step)):
        say("\n".join(duties))
    export = Export(path, step, written, why_not_run)
    if written.seconds > FRAME_BUDGET:
        share = written.seconds * 60
        quickest = either(each.name for each in FORMATS if each.is_quick)
        say(
            f"Warning: one decision takes {export.cost}. That is {share:.0%} of a frame at 60 a second.\n"
            f"  Train a smaller network, decide on another thread, or export as {quickest}, which are quickest."
        )
    return export


def load_step(
    run: str | os.PathLike[str],
    policy: str | None = None,
    best: bool = False,
    deterministic: bool | None = None,
    max_items: int | None = None,
    use: Use = "call",
) -> PolicyStep:
    folder = RunFolder.find(run)
    checkpoint = folder.checkpoint(best)
    saved = pick_policy(checkpoint, policy, folder.path)
    if deterministic is not None:
        saved = saved.acting(bool(deterministic))
    if max_items is not None:
        saved = _with_capacity(saved, max_items)
    return PolicyStep(saved, origin_of(checkpoint, policy or checkpoint.trained[0]), saved.is_greedy(use))


def _with_capacity(saved: SavedPolicy, max_items: int) -> SavedPolicy:
    if not isinstance(max_items, Integral) or not 1 <= max_items <= MAX_ITEMS:
        raise InputError(f"max_items is {brief(max_items)}.\n  Give a whole number from 1 to {MAX_ITEMS:,}.")
    if not saved.role.observation.capacity:
        raise InputError("max_items is for lists, and this policy's observation has no Sequence.\n  Leave it out.")
    resized = saved.with_capacity(int(max_items))
    if (capacity := resized.role.observation.capacity) != max_items:
        problem = f"This policy's weights are for lists of up to {capacity} items, and fit no other number."
        raise InputError(f"{problem}\n  Leave out max_items, or train with --set max_items={max_items}.")
    return resized


def check_destination(path: Path, target: str) -> type[PolicyFile]:
    """Returns the class that writes it.

    A game's folder is full of scripts and models, and a slip such as `--to player.gd` must not cost one.
    """
    file_class = find_format(path, target).file_class()
    try:
        content = path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Choose another name.") from None
    if content.strip() and not file_class.is_ours(content):
        raise InputError(f"{path} exists, and Rollcage didn't write it.\n  Choose another name, or delete it first.")
    return file_class
