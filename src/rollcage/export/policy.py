"""Write a policy as a file, once that is seen to act as the policy does."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rollcage.console.messages import say
from rollcage.errors import InputError, import_extra, suggestion
from rollcage.export.source.c import CHeader
from rollcage.export.source.file import SourceFile
from rollcage.export.source.gdscript import GDScriptClass, GodotNode
from rollcage.export.source.javascript import JavaScriptModule
from rollcage.export.step import Origin, PolicyStep
from rollcage.export.usage import SIGNATURE
from rollcage.export.verify import GraphRuntime, Target, Unavailable, verify
from rollcage.files import write_atomically
from rollcage.runs.folder import RunFolder, pick_policy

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
) -> Path:
    """Write a policy as one file, with its normaliser, masks and action scaling inside. Returns the path.

    Args:
        run: The run's folder.
        file: Where to write. Its suffix picks the format: .gd for GDScript, .mjs or .js for JavaScript, .h for C, or
            .onnx. An earlier export is replaced only by one that has passed its comparison with the policy.
        target: "generic", or "godot" for a project on the Godot RL Agents plugin, as .gd or .onnx.
        policy: Which one, where the run trained several.
        best: Take the best checkpoint instead of the latest.
    """
    return write_export(run, file, target, policy, best).path


def export_onnx(
    run: str | os.PathLike[str],
    file: str | os.PathLike[str],
    target: str = "generic",
    *,
    policy: str | None = None,
    best: bool = False,
) -> Path:
    """As `export_policy`, for a file that ends in .onnx."""
    require_onnx_name(file)
    return export_policy(run, file, target, policy=policy, best=best)


def require_onnx_name(file: str | os.PathLike[str]) -> None:
    if Path(file).suffix.lower() != ONNX:
        raise InputError(f"Can't export to {file}.\n  Name a file that ends in .onnx, such as policy.onnx.")


def write_export(
    run: str | os.PathLike[str], file: str | os.PathLike[str], target: str, policy: str | None, best: bool
) -> Export:
    path = Path(file).expanduser()
    target = target.lower()
    _check_destination(path, target)
    step = load_step(run, policy, best)
    model = _build(step, path, target)
    verify(GraphRuntime(step), step)
    try:
        model.find_runtime()
    except Unavailable as reason:
        export = Export(path, None, str(reason), model.seconds, model.instructions)
    else:
        verify(model, step)
        export = Export(path, model.name, None, model.seconds, model.instructions)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}.\n  Choose another.") from None
    write_atomically(path, model.data)
    if export.seconds > FRAME_BUDGET:
        say(
            f"Warning: one decision takes {export.cost}. That is {export.seconds * 60:.0%} of a frame at 60 a second.\n"
            "  Train a smaller network, or decide on another thread. C and ONNX are the quickest formats."
        )
    return export


def load_step(run: str | os.PathLike[str], policy: str | None = None, best: bool = False) -> PolicyStep:
    folder = RunFolder.find(run)
    checkpoint = folder.checkpoint(best)
    saved = pick_policy(checkpoint, policy, folder.path)
    config = checkpoint.config
    repeat = config.get("action_repeat", 1)
    if repeat == 1:  # the default, which leaves it to the game
        repeat = None
    if checkpoint.game.endless:  # an engine, whose own argument comes first
        repeat = config.get("env_args", {}).get("action_repeat") or repeat
    name = policy or checkpoint.trained[0]
    return PolicyStep(saved, Origin(name, checkpoint.steps, len(checkpoint.trained) > 1, repeat and int(repeat)))


def _check_destination(path: Path, target: str) -> None:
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
    elif _is_someones_code(path):
        raise InputError(f"{path} exists, and Rollcage didn't write it.\n  Choose another name, or delete it first.")


def _is_someones_code(path: Path) -> bool:
    """A game's folder is full of scripts, and a slip such as `--to player.gd` must not cost one."""
    if not path.exists():
        return False
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Choose another name.") from None
    return bool(content.strip()) and SIGNATURE.encode() not in content


def _build(step: PolicyStep, path: Path, target: str) -> Target:
    suffix = path.suffix.lower()
    if suffix in SOURCES:
        return SOURCES[suffix][target](step, path)
    from rollcage.export.onnx_generic import GenericModel
    from rollcage.export.onnx_godot import GodotModel

    return GodotModel(step) if target == "godot" else GenericModel(step)
