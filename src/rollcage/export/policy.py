"""Write a policy as a file, once that is seen to act as the policy does."""

import os
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from rollcage.console.messages import say
from rollcage.errors import InputError, brief, import_extra, suggestion
from rollcage.export.source.c import CHeader
from rollcage.export.source.file import SourceFile
from rollcage.export.source.gdscript import GDScriptClass, GodotNode
from rollcage.export.source.javascript import JavaScriptModule
from rollcage.export.step import Origin, PolicyStep
from rollcage.export.usage import SIGNATURE, left_to_the_game
from rollcage.export.verify import GraphRuntime, Target, Unavailable, verify
from rollcage.export.wrappers import wrappers_of
from rollcage.files import write_atomically
from rollcage.policies.saved import SavedPolicy, Use
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import RunFolder
from rollcage.runs.policy import pick_policy
from rollcage.settings.secrets import VARIABLE
from rollcage.settings.tree import MAX_ITEMS

TARGETS = ("generic", "godot")
ONNX = ".onnx"
# By suffix, and then by target.
SOURCES: dict[str, dict[str, type[SourceFile]]] = {
    ".gd": {"generic": GDScriptClass, "godot": GodotNode},
    ".mjs": {"generic": JavaScriptModule},
    ".js": {"generic": JavaScriptModule},
    ".h": {"generic": CHeader},
}
FRAME_BUDGET = 0.004  # seconds: a quarter of a frame, at 60 frames a second


class Export(NamedTuple):
    """A file that has been written, and what is known about it."""

    path: Path
    step: PolicyStep
    runtime: str | None  # what ran it in its check
    why_not_run: str | None
    seconds: float  # for one decision: measured if it was run, or else estimated
    instructions: Sequence[str]

    @property
    def cost(self) -> str:
        amount = f"{self.seconds * 1e6:.3g} µs" if self.seconds < 9e-4 else f"{self.seconds * 1e3:,.1f} ms"
        return f"{amount}, measured here" if self.runtime else f"about {amount}, by estimate"


def export_policy(
    run: str | os.PathLike[str],
    file: str | os.PathLike[str],
    target: str = "generic",
    *,
    policy: str | None = None,
    best: bool = False,
    deterministic: bool | None = None,
    max_items: int | None = None,
) -> Path:
    """Write a policy as one file, with its normaliser, masks and action scaling inside. Returns the path.

    Args:
        run: The run's folder, or one of its checkpoints.
        file: Where to write. Its suffix picks the format: .gd for GDScript, .mjs or .js for JavaScript, .h for C, or
            .onnx. An earlier export is replaced only by one that has passed its comparison with the policy.
        target: "generic", or "godot" for a project on the Godot RL Agents plugin, as .gd or .onnx.
        policy: Which one, where the run trained several.
        best: Take the best checkpoint instead of the latest.
        deterministic: Whether the file takes the likeliest action or samples. By default, as the policy does.
        max_items: The longest list that the file takes. By default, as in training.
    """
    return write_export(run, file, target, policy, best, deterministic, max_items).path


def write_export(
    run: str | os.PathLike[str],
    file: str | os.PathLike[str],
    target: str,
    policy: str | None,
    best: bool,
    deterministic: bool | None = None,
    max_items: int | None = None,
) -> Export:
    path = Path(file).expanduser()
    target = target.lower()
    check_destination(path, target)
    is_node = target == "godot" and path.suffix.lower() != ONNX
    step = load_step(run, policy, best, deterministic, max_items, "node" if is_node else "call")
    model = _build(step, path, target)
    verify(GraphRuntime(step), step)
    try:
        model.find_runtime()
    except Unavailable as reason:
        export = Export(path, step, None, str(reason), model.seconds, model.instructions)
    else:
        verify(model, step)
        export = Export(path, step, model.name, None, model.seconds, model.instructions)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}.\n  Choose another.") from None
    write_atomically(path, model.data)
    if duties := list(left_to_the_game(step)):
        say("\n".join(duties))
    if export.seconds > FRAME_BUDGET:
        say(
            f"Warning: one decision takes {export.cost}. That is {export.seconds * 60:.0%} of a frame at 60 a second.\n"
            "  Train a smaller network, or decide on another thread. C and ONNX are the quickest formats."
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
    name = policy or checkpoint.trained[0]
    has_siblings = len(checkpoint.trained) > 1
    origin = Origin(name, checkpoint.steps, has_siblings, _action_repeat(checkpoint), wrappers_of(checkpoint))
    return PolicyStep(saved, origin, saved.is_greedy(use))


def _action_repeat(checkpoint: Checkpoint) -> int | None:
    config = checkpoint.config
    # An engine's own argument comes first.
    if checkpoint.game.endless and (repeat := config.get("env_args", {}).get("action_repeat")):
        return None if VARIABLE.search(str(repeat)) else int(repeat)  # a variable's value isn't stored
    repeat = config.get("action_repeat", 1)
    return None if repeat == 1 else repeat  # the default leaves it to the game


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


def check_destination(path: Path, target: str) -> None:
    suffix = path.suffix.lower()
    if target not in TARGETS:
        raise InputError(f"There is no target '{target}'.{suggestion(target, TARGETS)}\n  Use generic or godot.")
    if suffix not in (*SOURCES, ONNX) or path.is_dir():
        remedy = "Name a file that ends in .gd for GDScript, .mjs for JavaScript, .h for C, or .onnx."
        raise InputError(f"Can't export to {path}.\n  {remedy}")
    if suffix == ONNX:
        import_extra("onnx", "onnx")
        import_extra("onnxruntime", "onnx")
    elif target not in SOURCES[suffix]:
        raise InputError(f"The target '{target}' has no {suffix} form.\n  Name a .gd file, or leave out the target.")
    if _is_someones_work(path):
        raise InputError(f"{path} exists, and Rollcage didn't write it.\n  Choose another name, or delete it first.")


def _is_someones_work(path: Path) -> bool:
    """A game's folder is full of scripts and models, and a slip such as `--to player.gd` must not cost one."""
    if not path.exists():
        return False
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Choose another name.") from None
    if not content.strip():
        return False
    if path.suffix.lower() != ONNX:
        return SIGNATURE.encode() not in content
    from rollcage.export.onnx_writer import is_our_model

    return not is_our_model(content)


def _build(step: PolicyStep, path: Path, target: str) -> Target:
    suffix = path.suffix.lower()
    if suffix in SOURCES:
        return SOURCES[suffix][target](step, path)
    from rollcage.export.onnx_generic import GenericModel
    from rollcage.export.onnx_godot import GodotModel

    return GodotModel(step) if target == "godot" else GenericModel(step)
