"""Frames on a loopback socket: a 4-byte little-endian length, then JSON as Godot writes it."""

import contextlib
import json
import re
import socket
from collections.abc import Callable
from typing import Any

from pydantic_core import from_json

from rollcage.envs.builds.process import Disconnected
from rollcage.errors import InputError, Mismatch, brief

MAX_FRAME_BYTES = 128 * 2**20
POLL_SECONDS = 0.25

# A string, which must be stepped over, or a number that isn't JSON.
_ODD_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|-?\bnan\b(?:\(ind\))?|\binf\b', re.DOTALL)
_ESCAPE = re.compile(r"\\.", re.DOTALL)


class Wire:
    """One connection to a game, which carries whole messages.

    `on_silence` is called with the seconds waited so far while an answer is late, and may raise to give up.
    """

    def __init__(self, connection: socket.socket, on_silence: Callable[[float], None] = lambda _: None) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.settimeout(POLL_SECONDS)
        self._socket = connection
        self._on_silence = on_silence

    def send(self, text: str) -> None:
        self._move(self._socket.send, memoryview(_frame(text)))

    def receive(self, kind: str) -> dict[str, Any]:
        size = int.from_bytes(self._read(4), "little")
        if size > MAX_FRAME_BYTES:
            raise Mismatch(
                f"The game announced a message of {size / 2**20:,.0f} MiB; the limit is {MAX_FRAME_BYTES >> 20} MiB.",
                "Send smaller images, or put fewer agents in the scene and run more copies with --envs.",
            )
        message = parse(self._read(size))
        if type(message) is not dict or message.get("type") != kind:
            problem = f"The game sent {brief(message)} where a '{kind}' message was due."
            raise Mismatch(problem, "Check that its Sync node is the Godot RL Agents plugin's.")
        return message

    def hang_up(self, last_words: str) -> None:
        """Never waits: the game may be frozen or gone."""
        with self._socket, contextlib.suppress(OSError):
            self._socket.send(_frame(last_words))

    def close(self) -> None:
        self._socket.close()

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        self._move(self._socket.recv_into, memoryview(data))
        return data

    def _move(self, transfer: Callable[[memoryview], int], rest: memoryview) -> None:
        waited = 0.0
        while rest:
            try:
                count = transfer(rest)
            except TimeoutError:
                waited += POLL_SECONDS
                self._on_silence(waited)
                continue
            except OSError:
                count = 0
            if not count:
                raise Disconnected
            rest = rest[count:]


def listen(port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(
            f"Can't listen for Godot on port {port}: {(error.strerror or str(error)).partition(' (')[0]}.\n"
            "  Stop the other trainer that is using it, or choose another with --set env_args.port=N."
        ) from None
    listener.settimeout(POLL_SECONDS)  # so that Ctrl-C gets through on Windows
    return listener


def parse(data: bytes | bytearray) -> Any:
    """Godot's JSON may hold bare `nan` and `inf`, raw control characters and the escape `\\v`."""
    try:
        return from_json(data)  # several times quicker than the standard parser on lists of floats
    except ValueError:
        text = _ODD_TOKEN.sub(_as_json, data.decode(errors="replace"))
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        problem = f"The game sent something that isn't JSON, or is nested too deeply: {brief(text[:200])}."
        raise Mismatch(problem, "Check that its Sync node is the Godot RL Agents plugin's.") from None


def _frame(text: str) -> bytes:
    return len(text).to_bytes(4, "little") + text.encode("ascii")  # the plugin reads nothing else


def _as_json(token: re.Match[str]) -> str:
    if not token[0].startswith('"'):
        return "Infinity" if token[0] == "inf" else "NaN"
    return _ESCAPE.sub(lambda escape: r"\u000b" if escape[0] == r"\v" else escape[0], token[0])
