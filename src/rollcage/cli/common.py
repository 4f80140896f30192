"""What every command shares: options, where output goes, and exit statuses."""

import contextlib
import json
import math
import os
import sys
from collections.abc import Iterator
from typing import Annotated, Any, TextIO

import typer

from rollcage.console.messages import say
from rollcage.console.streams import discard, forgive_output, reader_has_gone
from rollcage.console.text import printable
from rollcage.errors import InputError, RollcageError
from rollcage.importing import import_quickly
from rollcage.settings.nested import map_values

DONE = 0
FAILED = 1
REFUSED = 2
FOUND_BUGS = 3
INTERRUPTED = 130

Sample = Annotated[
    bool | None, typer.Option("--sample/--greedy", help="Sample actions, or take the likeliest. Default: as stored.")
]
Level = Annotated[float, typer.Option(metavar="0..1", help="How well it plays: 0 is a beginner, and 1 full strength.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object on stdout, and nothing else.")]
Sets = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change any setting; repeatable.")]
RunPath = Annotated[str, typer.Argument(metavar="RUN", help="A run's folder.")]
Batched = Annotated[bool, typer.Option("--batched", help="Build a Gymnasium id as a batch, with its make_vec.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes for the games; 0 uses this one.")]
OtherEnv = Annotated[str | None, typer.Option("--env", metavar="ENV", help="The game, if the run can't find it.")]


class Output:
    """A command's result, for people or as JSON. Messages go to stderr instead."""

    def __init__(self, stdout: TextIO, as_json: bool) -> None:
        self._stdout = stdout
        self.as_json = as_json
        self._has_answered = False
        self.is_lost = False
        self.status = DONE

    def text(self, text: str) -> None:
        """The result as people read it; left out under `--json`."""
        if not self.as_json:
            self._print(printable(text))

    def json(self, result: dict[str, Any]) -> None:
        if self.as_json and not self._has_answered:
            self._has_answered = True
            self._print(json.dumps(map_values(result, _finite), default=str))

    def _print(self, text: str) -> None:
        try:
            print(text, file=self._stdout, flush=True)
        except OSError as error:
            discard(self._stdout.fileno())
            if not reader_has_gone(error):
                self.is_lost = True
                say(f"Can't write the result: {error.strerror}.\n  Send stdout somewhere else.")


@contextlib.contextmanager
def command(as_json: bool) -> Iterator[Output]:
    """Keep stdout for the result, whatever a game prints, and turn errors into messages and exit statuses."""
    output = Output(_take_stdout(), as_json)
    forgive_output()
    try:
        yield output
    except KeyboardInterrupt:
        output.json({"error": "interrupted"})
        output.status = INTERRUPTED
    except RollcageError as error:
        say("\n".join([str(error), *getattr(error, "__notes__", ())]))
        output.json({"error": str(error)})
        output.status = REFUSED if isinstance(error, InputError) else FAILED
    if output.is_lost and output.status == DONE:
        output.status = FAILED
    raise typer.Exit(output.status)


def _take_stdout() -> TextIO:
    """Returns the real stdout. Whatever else writes there, in Python, in C or in a child process, reaches stderr."""
    sys.stdout.flush()
    # A file or a pipe gets UTF-8 whatever the locale, so that a printed config reads back whole.
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    stdout = os.fdopen(os.dup(1), "w", encoding=encoding, errors="backslashreplace")
    os.dup2(2, 1)
    # The old stream won't do: Windows writes to a console by other calls than to a file, and chooses on opening.
    sys.stdout = os.fdopen(1, "w", buffering=1, encoding=sys.stderr.encoding, errors="backslashreplace", closefd=False)
    vars(sys)["__stdout__"] = sys.stdout
    return stdout


def changes(sets: list[str] | None, **flags: Any) -> dict[str, Any]:
    """Settings from `--set` and from the flags that were given, which win."""
    import_quickly("rollcage.settings.loading")
    from rollcage.settings.loading import build_settings, merge, parse_assignments
    from rollcage.settings.tree import Settings

    given = {key: value for key, value in flags.items() if value is not None}
    merged = merge(parse_assignments(sets or ()), given)
    # Refused here, because the Python function that these are passed to may have an argument of the same name.
    build_settings({key: value for key, value in merged.items() if key not in Settings.model_fields or key == "algo"})
    return merged


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def with_game_replaced(file: str, game: str, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The game and all the settings, where the command line names both a file of settings and a game."""
    from rollcage.runs.config import for_new_run, is_config_file
    from rollcage.settings.loading import to_config

    if not is_config_file(file):
        raise InputError(f"The game is named twice: {file} and {game}.\n  Leave one of them out.")
    config = to_config(for_new_run(file, settings | {"env": game})[1])
    return config.pop("env"), config
