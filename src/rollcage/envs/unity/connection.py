"""The gRPC server that a game dials. The game makes one call at a time, and waits for its answer."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from google.protobuf.message import DecodeError

from rollcage.clock import AwakeClock
from rollcage.envs.builds.process import Disconnected
from rollcage.envs.unity.messages import GOODBYE, OK, Message
from rollcage.errors import InputError, Mismatch, import_extra

MAX_MESSAGE_BYTES = 128 * 2**20
_MOST_RECEIVED = 4 * MAX_MESSAGE_BYTES  # gRPC refuses more than this, and only the game hears of that
_POLL_SECONDS = 0.25
_SERVICE = "communicator_objects.UnityToExternalProto"
_GOODBYE = Message(header={"status": GOODBYE}).SerializeToString()

_Answer = queue.SimpleQueue[bytes]


class Connection:
    """It listens on loopback only. Port 0 takes a free one."""

    def __init__(self, port: int) -> None:
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its own logs would only repeat our errors
        os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")  # a child is always another program
        grpc = import_extra("grpc", "unity")
        self._calls = queue.SimpleQueue[tuple[bytes, _Answer]]()
        self._answer: _Answer | None = None  # of the call that waits
        self._lock = threading.Lock()
        self._is_closed = False
        method = grpc.unary_unary_rpc_method_handler(self._take_call)
        self._server = grpc.server(
            ThreadPoolExecutor(1),
            [grpc.method_handlers_generic_handler(_SERVICE, {"Exchange": method})],
            options=[("grpc.max_receive_message_length", _MOST_RECEIVED), ("grpc.so_reuseport", 0)],
        )
        try:
            self.port: int = self._server.add_insecure_port(f"127.0.0.1:{port}")
        except RuntimeError:
            remedy = "End the trainer that holds it, such as mlagents-learn, or choose another with env_args.port."
            raise InputError(f"Port {port} is in use.\n  {remedy}") from None
        with contextlib.suppress(RuntimeError):  # the game dials `localhost`, which may be either
            self._server.add_insecure_port(f"[::1]:{self.port}")
        self._server.start()

    def receive(self, on_silence: Callable[[float], None]) -> Any:
        """The game's next `Output`. `on_silence` is given the seconds waited so far, and may raise to give up."""
        clock = None
        while True:
            try:
                data, self._answer = self._calls.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                clock = clock or AwakeClock()
                on_silence(clock.now() + _POLL_SECONDS)
            else:
                return _output_in(data)

    def send(self, message: Any) -> None:
        assert self._answer
        message.header.status = OK
        self._answer.put(message.SerializeToString())
        self._answer = None

    def hang_up(self) -> None:
        """This makes a game quit, and the editor leave Play mode."""
        with self._lock:
            self._is_closed = True
        if self._answer:
            self._answer.put(_GOODBYE)
            self._answer = None
        while not self._calls.empty():
            self._calls.get()[1].put(_GOODBYE)

    def close(self) -> None:
        self.hang_up()
        self._server.stop(grace=_POLL_SECONDS).wait()

    def _take_call(self, data: bytes, context: Any) -> bytes:
        answer = _Answer()
        with self._lock:
            if self._is_closed:
                return _GOODBYE
            self._calls.put((data, answer))
        return answer.get()


def _output_in(data: bytes) -> Any:
    if len(data) > MAX_MESSAGE_BYTES:
        raise Mismatch(
            f"The game sent a message of {len(data) / 2**20:,.0f} MiB; the limit is {MAX_MESSAGE_BYTES >> 20} MiB.",
            "Make its pictures smaller, or put fewer agents in the scene and run more copies with --envs.",
        )
    try:
        message = Message.FromString(data)
    except DecodeError:
        raise Mismatch("The game sent a message that can't be read.", "Use ML-Agents 2.0 or later.") from None
    if message.header.status != OK:
        raise Disconnected
    return message.output
