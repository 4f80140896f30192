"""The flags of Godot RL Agents' training scripts, so that a command line written for them still works."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import BadParameter
from typer.core import TyperCommand

from rollcage.cli.common import with_game_replaced
from rollcage.console.messages import say
from rollcage.errors import InputError
from rollcage.settings.other_names import same_settings

if TYPE_CHECKING:
    from rollcage.training.result import Run

# The flags that we don't take, and what to do instead.
_REFUSED = {
    "--resume_model_path": "Use `rollcage resume RUN`. It reads Rollcage's runs, not Stable-Baselines3's files.",
    "--restore": "Use `rollcage resume RUN`. It reads Rollcage's runs, not RLlib's checkpoints.",
    "--save_model_path": "Leave it out: the run's folder always holds the model. --out DIR chooses the folder.",
    "--save_checkpoint_frequency": "Checkpoints are saved every minute; --set checkpoint.every_seconds=N changes that.",
    "--trainer": "Leave it out. The algorithm is PPO unless --algo names another.",
    "--num_gpus": "Leave it out: a GPU is used if there is one. --set device=cpu keeps off it.",
    "--inference": "Use `rollcage eval RUN`, with --render to watch.",
    "--eval": "Use `rollcage eval RUN`, with --render to watch.",
    "--export": "Use --onnx_export_path FILE, or afterwards `rollcage export RUN --to FILE --target godot`.",
    "--linear_lr_schedule": "The rate already falls linearly. To end at 0: --set 'ppo.lr={start: 3e-4, end: 0}'.",
}


@dataclass(frozen=True)
class GodotFlags:
    """The values of the Godot RL Agents flags, and what they come to in our terms."""

    env_path: str | None = None
    config_file: str | None = None
    experiment_dir: str | None = None
    experiment_name: str | None = None
    timesteps: str | None = None
    n_parallel: int | None = None
    speedup: float | None = None
    viz: bool | None = None
    onnx_export_path: str | None = None
    refused: Sequence[str] = ()  # those that we don't take

    def apply(self, env: str | None, settings: dict[str, Any]) -> tuple[str | None, dict[str, Any]]:
        """The game and the settings, with these flags in them."""
        if self.refused:
            raise InputError("\n".join(f"Rollcage has no {flag}.\n  {_REFUSED[flag]}" for flag in self.refused))
        if self == GodotFlags():
            return env, settings
        from rollcage.settings.algorithms import ALGORITHMS

        settings = self._with_flags(settings)
        file, game = self._file_and_game(env)
        algorithm = ALGORITHMS.get(str(settings.get("algo")).lower())
        needs_game = algorithm is None or algorithm.plays
        if needs_game and file is None and not game:
            game = "godot"  # as in the stock scripts, no path means the editor
        if game and game.partition(":")[0] != "godot" and (self.speedup or self.viz):
            raise InputError(f"--speedup and --viz are for Godot games, and {game} isn't one.\n  Leave them out.")
        if file and game:  # the command line's game replaces the file's
            return with_game_replaced(file, game, settings)
        return file or game, settings

    def _with_flags(self, settings: dict[str, Any]) -> dict[str, Any]:
        from rollcage.settings.loading import flatten, merge

        for name, key in same_settings("godot").items():
            if (value := getattr(self, name)) is None:
                continue
            if key in flatten(settings):
                raise InputError(f"--{name} sets '{key}', which is already given.\n  Leave one of them out.")
            settings = merge(settings, {key: value})
        return settings

    def _file_and_game(self, env: str | None) -> tuple[str | None, str | None]:
        """The settings file and the game that the command line names. ENV may be either."""
        from rollcage.runs.config import is_config_file

        if self.config_file is not None and (is_config_file(env) or not is_config_file(self.config_file)):
            raise InputError(f"Can't use --config_file {self.config_file}.\n  Give one file, ending in .yaml or .yml.")
        file = env if is_config_file(env) else self.config_file
        game = None if is_config_file(env) else env
        if self.env_path is not None:
            if game not in (None, "godot"):
                raise InputError(f"The game is named twice: {game} and --env_path.\n  Leave one of them out.")
            game = "godot" if self.env_path == "debug" else f"godot:{self.env_path}"
        return file, game

    def folder(self, out: str | None) -> str | None:
        """Running one command twice gives NAME and then NAME_2, much as Stable-Baselines3 numbers its logs."""
        if self.experiment_dir is None and self.experiment_name is None:
            return out
        if out is not None:
            raise InputError("--out and the --experiment flags both choose the run's folder.\n  Leave one out.")
        first = Path(self.experiment_dir or "runs").expanduser() / (self.experiment_name or "experiment")
        names = itertools.chain([str(first)], (f"{first}_{number}" for number in itertools.count(2)))
        return next(name for name in names if not Path(name).exists())

    def check_export(self) -> None:
        """Before training, not after it."""
        if self.onnx_export_path is None:
            return
        if not Path(self.onnx_export_path).stem:
            raise InputError(f"--onnx_export_path '{self.onnx_export_path}' names no file.\n  Give one, like ai.onnx.")
        from rollcage.export.policy import check_destination

        check_destination(Path(self.onnx_export_path).with_suffix(".onnx").expanduser(), "godot")

    def export(self, run: "Run") -> list[str]:
        """One file, or one for each policy where the game names several."""
        if self.onnx_export_path is None:
            return []
        from rollcage.export.policy import write_export
        from rollcage.export.usage import way_of_acting
        from rollcage.runs.checkpoints import Checkpoints

        path = Path(self.onnx_export_path).with_suffix(".onnx")
        written = []
        names = Checkpoints(run.path).load().trained
        for name in names:
            safe = "".join(letter if letter.isalnum() else "_" for letter in name)
            file = path.with_stem(f"{path.stem}-{safe}") if len(names) > 1 else path
            export = write_export(run, file, "godot", name, best=False)
            written.append(str(export.path))
            say(f"Exported '{name}' to {export.path}\n  {way_of_acting(export.step)}")
        return written


class WithGodotFlags(TyperCommand):
    """A command that finds its `GodotFlags` in the context's `obj`. Typer parses the other arguments.

    Typer's `ignore_unknown_options` won't do: it would take the first of these flags for ENV.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        import argparse

        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
        for name in ("env_path", "config_file", "experiment_dir", "experiment_name", "timesteps", "onnx_export_path"):
            parser.add_argument(f"--{name}")
        parser.add_argument("--n_parallel", type=int)
        parser.add_argument("--speedup", type=float)
        parser.add_argument("--viz", action="store_true", default=None)
        for flag in _REFUSED:
            parser.add_argument(flag, nargs="?", const="", dest=flag)
        try:
            given, others = parser.parse_known_args(args)
        except argparse.ArgumentError as error:
            raise BadParameter(error.message, ctx, param_hint=error.argument_name) from None
        values = vars(given)
        refused = tuple(flag for flag in _REFUSED if values.pop(flag) is not None)
        ctx.obj = GodotFlags(**values, refused=refused)
        return super().parse_args(ctx, others)
