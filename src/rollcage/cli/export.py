"""`export`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from rollcage.cli.common import AsJson, Output, RunPath, command
from rollcage.errors import InputError
from rollcage.export.formats import GENERIC, TARGETS, suffixes_of

if TYPE_CHECKING:
    from rollcage.export.policy import Export
    from rollcage.export.verify import PolicyFile

_TO_HELP = f"The file to write: {suffixes_of(GENERIC)}."
_TARGET_HELP = " ".join(
    f"{name} is for {use}: {suffixes_of(name)}." for name, use in TARGETS.items() if name != GENERIC
)
_WAY_HELP = "Take the likeliest action, or sample. Default: as the policy does."
_LEVELS_HELP = "Give an ONNX model inputs for a difficulty level. Source code always takes one."
_ITEMS_HELP = "The longest list that the file takes. Default: as in training."


def export(
    run: RunPath,
    to: Annotated[str | None, Option(metavar="FILE", help=_TO_HELP)] = None,
    target: Annotated[str, Option(metavar="|".join(TARGETS), help=_TARGET_HELP)] = GENERIC,
    policy: Annotated[str | None, Option(metavar="NAME", help="Which policy, if the run trained several.")] = None,
    best: Annotated[bool, Option("--best", help="Export the best checkpoint, not the latest.")] = False,
    greedy: Annotated[bool | None, Option("--greedy/--sample", help=_WAY_HELP, show_default=False)] = None,
    max_items: Annotated[int | None, Option(metavar="N", help=_ITEMS_HELP)] = None,
    levels: Annotated[bool, Option("--levels", help=_LEVELS_HELP)] = False,
    as_json: AsJson = False,
) -> None:
    """Write a policy as source code or ONNX, to ship inside a game."""
    with command(as_json) as output:
        from rollcage.export.policy import write_export

        if to is None:
            raise InputError(f"Name a file to write.\n  Use --to with one that ends in {suffixes_of(GENERIC)}.")
        written = write_export(run, to, target, policy, best, greedy, max_items, levels)
        _show_checks(output, written)
        _show_usage(output, written.file)
        output.json(
            {
                "file": str(written.path),
                "target": target.lower(),
                **written.file.signature,
                "deterministic": written.step.is_greedy,
                "checks": ["graph", written.runtime] if written.runtime else ["graph"],
                "seconds_per_decision": written.file.seconds,
                "instructions": list(written.file.instructions),
            }
        )


def _show_checks(output: Output, written: "Export") -> None:
    from rollcage.export.usage import way_of_acting

    if written.runtime:
        output.text(f"Wrote {written.path}. As a graph, and on {written.runtime}, it acts as the policy does.")
    else:
        output.text(f"Wrote {written.path}. As a graph, it acts as the policy does.")
        output.text(f"  The file itself wasn't run: {written.why_not_run}.")
    output.text(f"  {way_of_acting(written.step)}")
    output.text(f"  One decision takes {written.cost}.")
    if (search := written.step.search) and written.file.can_search:
        most = f"{search.simulations * written.file.seconds * 1e3:,.3g} ms and the game's own rules"
        output.text(f"  A search at full strength makes up to {search.simulations:,} of those: {most}.")
    elif search:
        output.text(f"  It is the network alone, without its search. {written.step.origin.network_strength}")


def _show_usage(output: Output, file: "PolicyFile") -> None:
    for side, values in file.signature.items():
        output.text(f"  {side.capitalize()}:")
        for name, kind in values.items():
            output.text(f"    {name}: {kind}")
    for number, line in enumerate(file.instructions, 1):
        output.text(f"  {number}. {line}")
    if not (file.signature or file.instructions):
        output.text("  The comment at its top says how to call it.")
