"""Join a Ray cluster, or start one that stays on this machine."""

import contextlib
import logging
import os
import secrets
import signal
import site
import socket
import threading
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rollcage.errors import InputError, import_extra
from rollcage.processes import environment_with
from rollcage.workers.guardian import TOKEN_VARIABLE, Guardian
from rollcage.workers.process import usable_cores

_CONNECT_SECONDS = 5
_ADDRESS_HINT = "Give the HOST:PORT that `ray start --head` printed, or `local` to start Ray on this machine."
_HOME_VARIABLES = ("HOME", "USERPROFILE")


@contextlib.contextmanager
def joined(address: str) -> Iterator[tuple[Any, dict[str, str]]]:
    """Yields the `ray` module, and the environment variables that workers must be given back."""
    ray = import_extra("ray", "ray")
    if ray.is_initialized():  # by the user's script, which also gets to shut it down
        yield ray, {}
    elif address == "local":
        with _local_cluster(ray):
            yield ray, dict.fromkeys(_HOME_VARIABLES, str(Path.home()))
    else:
        with _existing_cluster(ray, address):
            yield ray, {}


@contextlib.contextmanager
def _existing_cluster(ray: Any, address: str) -> Iterator[None]:
    _check_reachable(address)
    variables = {"RAY_gcs_server_port_wait_time_s": "2"}  # attempts; it answers, so it is Ray or never will be
    with contextlib.ExitStack() as stack:
        stack.callback(ray.shutdown)
        try:
            _init(ray, address, variables)
        except Exception as error:  # Ray has no one type for this
            remedy = "Run the trainer on a machine that has joined it with `ray start`, with the same Ray and Python."
            raise InputError(f"Can't join a Ray cluster at {address}: {_reason(error)}\n  {remedy}") from None
        yield


@contextlib.contextmanager
def _local_cluster(ray: Any) -> Iterator[None]:
    """A Ray that talks only to this machine, and leaves nothing behind."""
    with contextlib.closing(Guardian()) as guardian, contextlib.ExitStack() as stack:
        family_token = uuid.uuid4().hex
        guardian.watch(family_token)
        folder = guardian.new_folder("/tmp" if os.access("/tmp", os.W_OK) else None)  # a socket's path must be short
        # Even with statistics off, Ray asks cloud providers' metadata services where it is, unless its home has this.
        Path(folder, "ray_bootstrap_config.yaml").write_text("{}")
        variables = {
            **dict.fromkeys(_HOME_VARIABLES, folder),
            **_access_token_variables(),
            "PYTHONUSERBASE": site.getuserbase(),  # which would otherwise move with the home
            "RAY_TMPDIR": folder,
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray's processes on loopback
            TOKEN_VARIABLE: family_token,
        }
        stack.callback(ray.shutdown)
        try:
            with _on_loopback(ray):
                _init(ray, "local", variables, num_cpus=usable_cores(), num_gpus=0, include_dashboard=False)
        except Exception as error:
            raise InputError(f"Ray didn't start: {_reason(error)}\n  Leave out --ray to use local workers.") from None
        yield


def _init(ray: Any, address: str, variables: Mapping[str, str], **options: Any) -> None:
    with environment_with({**variables, "RAY_USAGE_STATS_ENABLED": "0"}), _keeping_sigterm():
        ray.init(address, logging_level=logging.ERROR, **options)


def _reason(error: Exception) -> str:
    message = str(error.__cause__ or error).strip()
    return message.partition("\nTraceback")[0][:500]


def _access_token_variables() -> dict[str, str]:
    """Ray reads its access token once in a process, so a local cluster takes the one that any other would.

    That is the user's own. Where there is none, a new one stays in the environment for the clusters that follow.
    """
    if os.environ.get("RAY_AUTH_TOKEN") or os.environ.get("RAY_AUTH_TOKEN_PATH"):
        return {}
    with contextlib.suppress(OSError, UnicodeError):
        if saved := (Path.home() / ".ray" / "auth_token").read_text().strip():
            return {"RAY_AUTH_TOKEN": saved}  # Ray won't find the file from another home
    os.environ["RAY_AUTH_TOKEN"] = secrets.token_hex()
    return {}


@contextlib.contextmanager
def _on_loopback(ray: Any) -> Iterator[None]:
    """Have RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0 hold in this process too. This is our only use of Ray's internals.

    Ray reads that variable once, on import, which may be the user's. Without it, `ray.init` looks up the route to a
    public DNS server and swaps 127.0.0.1 for the address on that route, even to join a head that is on loopback.
    """
    constants = ray._private.ray_constants
    was_enabled = constants.ENABLE_RAY_CLUSTER
    constants.ENABLE_RAY_CLUSTER = False
    try:
        yield
    finally:
        constants.ENABLE_RAY_CLUSTER = was_enabled


def _check_reachable(address: str) -> None:
    """Ray itself would retry for minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(f"//{address}")
        host = parts.hostname
        port = parts.port
    except ValueError:
        host = None
        port = None
    if "://" in address or not host or not port:
        raise InputError(f"'{address}' isn't the address of a Ray head.\n  {_ADDRESS_HINT}")
    try:
        socket.create_connection((host, port), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"No Ray cluster answers at {address}: {reason}.\n  {_ADDRESS_HINT}") from None


@contextlib.contextmanager
def _keeping_sigterm() -> Iterator[None]:
    """Ray installs a handler that exits at once, where ours saves first."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        yield
    finally:
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)
