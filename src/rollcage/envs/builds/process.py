"""The process of a game that we launch, and what it has to say about a failure."""

import contextlib
import re
import subprocess
import time
from collections.abc import Mapping

import psutil

from rollcage.console.messages import say
from rollcage.envs.builds.options import BuildOptions
from rollcage.envs.builds.output import GameOutput
from rollcage.errors import InputError, Mismatch, RollcageError, RunError
from rollcage.processes import OWN_GROUP, describe_exit

# A game that logs a script error and then says nothing for this long is taken to have been stopped by it.
SILENCE_AFTER_ERROR = 10.0
_QUIT_SECONDS = 1.0


class Disconnected(RunError):
    """The game's end of the connection has closed."""

    def __init__(self) -> None:
        super().__init__("The game closed its connection.")


class GameProcess:
    """A script error begins with a line that matches `errors`."""

    def __init__(
        self,
        command: list[str],
        options: BuildOptions,
        errors: re.Pattern[str],
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._connect_timeout = options.connect_timeout
        self._shown_errors = 0
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=environment,
                **OWN_GROUP,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"Can't start {command[0]}: {reason}.\n  Give a game built for this system.") from None
        assert self._process.stdout
        self.output = GameOutput(self._process.stdout, errors, options.show_output)

    @property
    def has_ended(self) -> bool:
        """A launcher script may exit with 0 and leave the game running."""
        status = self._process.poll()
        return bool(status) or (status == 0 and self.output.has_ended)

    def check_connecting(self, waited: float, needs: str) -> None:
        """Raises if it never will. `needs` says what a game must have in order to connect."""
        if self.has_ended:
            raise RunError(f"The game {self._ending()} before it connected.")
        if waited > self._connect_timeout:
            raise InputError(
                f"The game is running, but didn't connect within {self._connect_timeout:g} s.\n"
                f"  {'A script error may have stopped it.' if self.output.errors else needs}\n"
                "  If it is only slow to load, raise env_args.connect_timeout."
            )
        # A large game may load for long after a harmless error, so this is said and not acted on.
        if waited > SILENCE_AFTER_ERROR and (errors := self._unshown_errors()):
            say("\n".join(["The game hasn't connected yet, and has logged:", *errors]))

    def check_silence(self, waited: float) -> None:
        # The second's margin takes in an error that came just before the wait began.
        if waited > SILENCE_AFTER_ERROR and time.monotonic() - self.output.last_error_at < waited + 1:
            raise RunError("The game stopped answering after a script error.")

    def new_warnings(self) -> list[str]:
        """Script errors that the game has played on through. Unnoticed, they would spoil a run."""
        if len(self.output.errors) == self._shown_errors:
            return []
        return [f"The game carried on after a script error:\n{error}" for error in self._unshown_errors()]

    def end_after(self, error: RollcageError) -> RollcageError:
        """Returns the error, or how the game ended if that is behind it."""
        if isinstance(error, Disconnected):
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_QUIT_SECONDS)
                error = RunError(f"The game {self._ending()}.")
        self._kill()
        return error

    def with_output(self, error: RollcageError) -> RollcageError:
        if not isinstance(error, Mismatch):
            kind = InputError if isinstance(error, InputError) else RunError
            return kind(f"{error}\n{self.output.summary()}")
        if errors := self.output.script_errors():
            return type(error)(error.problem, "\n".join([f"{error.remedy}\n  The game's script errors:", *errors]))
        return error

    def close(self) -> None:
        """It has been asked to quit, and may have files to write."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_QUIT_SECONDS)
        self._kill()

    def _unshown_errors(self) -> list[str]:
        if len(self.output.errors) > self._shown_errors:
            time.sleep(0.05)  # for the rest of its backtrace
        errors = self.output.script_errors()
        new = errors[self._shown_errors :]
        self._shown_errors = len(errors)
        return new

    def _kill(self) -> None:
        if self._process.poll() is None:
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):  # behind a launcher script
                    with contextlib.suppress(psutil.Error):
                        child.kill()
            self._process.kill()
            self._process.wait()
        self.output.finish()

    def _ending(self) -> str:
        status = self._process.returncode
        return describe_exit(status) if status else "quit"
