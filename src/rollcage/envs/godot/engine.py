"""A game that we launch, and its port."""

import contextlib
import re

from rollcage.clock import AwakeClock
from rollcage.envs.builds.process import Disconnected, GameProcess
from rollcage.envs.godot.options import GodotOptions
from rollcage.envs.godot.spaces import FIXED_AGENTS
from rollcage.envs.godot.wire import Wire, listen
from rollcage.errors import InputError, RollcageError, RunError

_SCRIPT_ERROR = re.compile("(USER )?SCRIPT ERROR")
_NEEDS = "Its main scene needs a Sync node in training mode, and at least one AIController."


class Engine:
    """The `Peer` that launches one copy of the game, and explains how it failed."""

    can_redial = False

    def __init__(self, command: list[str], options: GodotOptions, copy: int, seed: int) -> None:
        # Bound before the launch and held until the game dials, so no other copy can take the port.
        self._listener = listen(options.port + copy if options.port else 0)
        _, port = self._listener.getsockname()
        try:
            self._process = GameProcess(command + options.arguments(port, copy, seed), options, _SCRIPT_ERROR)
        except InputError:
            self._listener.close()
            raise

    def connect(self) -> Wire:
        clock = AwakeClock()
        with self._listener:
            while True:
                with contextlib.suppress(TimeoutError):
                    connection, _ = self._listener.accept()
                    return Wire(connection, self._process.check_silence)
                self._process.check_connecting(clock.now(), _NEEDS)

    def new_warnings(self) -> list[str]:
        return self._process.new_warnings()

    def explain(self, error: RollcageError) -> RollcageError:
        """End the game, and add what it printed."""
        explained = self._process.end_after(error)
        # The stock plugin can take the engine down with it when it meets a freed agent.
        if isinstance(error, Disconnected) and "previously freed" in str(self._process.output.errors):
            explained = RunError(f"{explained}\n  Was an agent freed? {FIXED_AGENTS}")
        return self._process.with_output(explained)

    def close(self) -> None:
        self._listener.close()
        self._process.close()
