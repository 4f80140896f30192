"""A game that a person starts, by pressing Play in the editor."""

import contextlib
import socket

from rollcage.console.messages import say
from rollcage.envs.builds.process import Disconnected
from rollcage.envs.godot.options import EDITOR_PORT, GodotOptions
from rollcage.envs.godot.wire import Wire, listen
from rollcage.errors import RollcageError, RunError

# The plugin dials once. After a fault the port stays open for the next copy, so an early Play isn't missed.
_left_open: dict[int, socket.socket] = {}


class Editor:
    """The `Peer` that waits on the editor's port for a person to press Play."""

    can_redial = True  # Play, Stop and Play leaves a dead connection ahead of the live one

    def __init__(self, options: GodotOptions) -> None:
        self._port = options.port or EDITOR_PORT
        self._has_failed = False
        is_again = self._port in _left_open
        self._listener = _left_open.pop(self._port) if is_again else listen(self._port)
        say(self._instructions(options, is_again))

    def _instructions(self, options: GodotOptions, is_again: bool) -> str:
        purpose = " to carry on" if is_again else ""
        lines = [f"Waiting for Godot on port {self._port}. Press Play in the editor{purpose}."]
        if self._port != EDITOR_PORT:
            lines.append(f"  Put --port={self._port} in Project Settings > Editor > Run > Main Run Args.")
        unused = ", ".join(options.for_launches_only())
        if unused and not is_again:
            lines.append(f"  Unused, as the editor starts the game: {unused}. See the Sync node's properties.")
        return "\n".join(lines)

    def connect(self) -> Wire:
        while True:
            with contextlib.suppress(TimeoutError, ConnectionError):
                connection, _ = self._listener.accept()
                return Wire(connection)

    def new_warnings(self) -> list[str]:
        return []

    def explain(self, error: RollcageError) -> RollcageError:
        self._has_failed = True
        if isinstance(error, Disconnected):
            return RunError("The game in the editor was stopped, or crashed.")
        if isinstance(error, RunError):
            return RunError(f"{error}\n  The editor's Debugger panel has the game's own output.")
        return error

    def close(self) -> None:
        if self._has_failed:
            _left_open[self._port] = self._listener
        else:
            self._listener.close()
