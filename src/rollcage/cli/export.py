"""`export`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from rollcage.cli.common import AsJson, Output, RunPath, command
from rollcage.errors import InputError

if TYPE_CHECKING:
    from rollcage.export.policy import Export

_TO_HELP = "The file to write: .gd for GDScript, .mjs for JavaScript, .h for C, or .onnx."
_TARGET_HELP = "godot drives the agents of a Godot RL Agents project, as .gd or .onnx."
_WAY_HELP = "Take the likeliest action, or sample. Default: as the policy does."
_ITEMS_HELP = "The longest list that the file takes. Default: as in training."


def export(
    run: RunPath,
    to: Annotated[str | None, Option(metavar="FILE", help=_TO_HELP)] = None,
    target: Annotated[str, Option(metavar="generic|godot", help=_TARGET_HELP)] = "generic",
    policy: Annotated[str | None, Option(metavar="NAME", help="Which policy, if the run trained several.")] = None,
    best: Annotated[bool, Option("--best", help="Export the best checkpoint, not the latest.")] = False,
    greedy: Annotated[bool | None, Option("--greedy/--sample", help=_WAY_HELP, show_default=False)] = None,
    max_items: Annotated[int | None, Option(metavar="N", help=_ITEMS_HELP)] = None,
    as_json: AsJson = False,
) -> None:
    """Write a policy as GDScript, JavaScript, C or ONNX, to ship inside a game."""
    with command(as_json) as output:
        from rollcage.export.policy import ONNX, write_export

        if to is None:
            raise InputError("Name a file to write.\n  Use --to with policy.gd, policy.mjs, policy.h or policy.onnx.")
        written = write_export(run, to, target, policy, best, greedy, max_items)
        result: dict[str, Any] = {"file": str(written.path), "target": target.lower()}
        _show_checks(output, written)
        if written.path.suffix.lower() == ONNX:
            result |= _show_signature(output, written)
        else:
            _show_instructions(output, written)
        result["deterministic"] = written.step.is_greedy
        result["checks"] = ["graph", written.runtime] if written.runtime else ["graph"]
        result["seconds_per_decision"] = written.seconds
        result["instructions"] = list(written.instructions)
        output.json(result)


def _show_checks(output: Output, written: "Export") -> None:
    from rollcage.export.usage import way_of_acting

    if written.runtime:
        output.text(f"Wrote {written.path}. As a graph, and on {written.runtime}, it acts as the policy does.")
    else:
        output.text(f"Wrote {written.path}. As a graph, it acts as the policy does.")
        output.text(f"  The file itself wasn't run: {written.why_not_run}.")
    output.text(f"  {way_of_acting(written.step)}")
    output.text(f"  One decision takes {written.cost}.")


def _show_signature(output: Output, written: "Export") -> dict[str, dict[str, str]]:
    from rollcage.export.onnx_writer import signature  # only now is `onnx` known to be installed

    sides = signature(str(written.path))
    for side, values in sides.items():
        output.text(f"  {side.capitalize()}:")
        for name, kind in values.items():
            output.text(f"    {name}: {kind}")
    return sides


def _show_instructions(output: Output, written: "Export") -> None:
    if not written.instructions:
        output.text("  The comment at its top says how to call it.")
    for number, line in enumerate(written.instructions, 1):
        output.text(f"  {number}. {line}")
