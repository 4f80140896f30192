"""The `rollcage` command. Commands import what they need when they run, so that `--help` is quick."""

import typer

from rollcage.cli import comparing, episodes, export, playing, playtesting, training, watching
from rollcage.cli.godot_flags import WithGodotFlags

app = typer.Typer(
    help="Train agents on your own game or simulator.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("train", cls=WithGodotFlags)(training.train)
app.command("resume")(training.resume)
app.command("eval")(playing.evaluate)
app.command("rate")(comparing.rate)
app.command("watch")(watching.watch)
app.command("play")(watching.play)
app.command("setup")(watching.setup)
app.command("check")(playing.check)
app.command("playtest")(playtesting.playtest)
app.command("replay")(playtesting.replay)
app.command("episodes")(episodes.episodes)
app.command("export")(export.export)
app.command("sweep")(comparing.sweep)
app.command("report")(comparing.report)
app.command("settings")(training.settings)


def _show_version(wanted: bool) -> None:
    if wanted:
        from rollcage import __version__

        print(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Print the version."),
) -> None:
    """Holds the options that belong to no command."""


def main() -> None:
    app(prog_name="rollcage")
