"""Run `watch` and `play`."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import threading
import zipfile
from concurrent.futures import Future
from unittest import mock

import aiohttp
import psutil
from formats.stored import FIXTURES
from helpers import HERE, command, game, wait_until
from watching.link import PATIENCE, Link

from rollcage.signals import StopRequest
from rollcage.watching.play.api import PlayOptions, play
from rollcage.watching.watch.api import watch
from rollcage.watching.watch.process import _record_of

CONNECT_FOUR = "pettingzoo.classic.connect_four.connect_four:raw_env"


def watched(name):
    return game(name, "watching/watched_games.py")


def board_game(name):
    return game(name, "watching/board_games.py")


def stored_run(kind, folder):
    with zipfile.ZipFile(min(FIXTURES.glob(f"{kind}-[2-9].zip"))) as archive:
        archive.extractall(folder)
    return folder


def _begin(function, *arguments):
    """In a thread that a failed test can leave behind."""
    future = Future()

    def work():
        try:
            future.set_result(function(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


@contextlib.contextmanager
def _in_thread(function, *arguments):
    """Yields the address that it gives the browser, and its future."""
    addresses = queue.Queue()
    with mock.patch("webbrowser.open", addresses.put), mock.patch.dict(os.environ, BROWSER="any"):
        future = _begin(function, *arguments)
        wait_until(lambda: future.done() or not addresses.empty())
        if future.done():
            future.result()
        yield addresses.get(), future


@contextlib.contextmanager
def watching(*runs, env=None):
    """Yields the page's address."""
    stop = StopRequest()
    with _in_thread(watch, list(map(str, runs)), env, 0, True, stop) as (address, future):
        try:
            yield address
        finally:
            stop.make()
    future.result(PATIENCE)


@contextlib.contextmanager
def ending_page(run):
    """After the block, end the page's process that `train --watch` has left."""
    try:
        yield
    finally:
        with contextlib.suppress(FileNotFoundError):
            psutil.Process(json.loads(_record_of(run).read_text())[0]).terminate()


class Played:
    """The page's address and, after the block, the command's result."""

    address = result = None
    has_ended = False  # set by a test that ends it


@contextlib.contextmanager
def playing(env, changes=None, **options):
    played = Played()
    arguments = str(env), PlayOptions(port=0, **options), {"workers": 0} | (changes or {})
    with _in_thread(play, *arguments) as (played.address, future):
        try:
            yield played
        finally:
            if not played.has_ended:
                _begin(_finish, played.address).result()  # Playwright keeps this thread's event loop
    played.result = future.result(PATIENCE)


def _finish(address):
    with Link(address) as link:
        link.send("finish")
        with contextlib.suppress(aiohttp.WSMessageTypeError):  # the goodbye has a deadline
            link.next("view", lambda view: view["state"] == "done")


class Command:
    """One that opens a page, in a process of its own."""

    def __init__(self, *arguments, **options):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "BROWSER"}
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command(*arguments), text=True, env=environment, **pipes, **options)
        self.stderr = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def address(self):
        wait_until(lambda: "Page: " in self.stderr or not self._reader.is_alive())
        assert "Page: " in self.stderr, self.stderr
        return re.search(r"Page: (\S+)", self.stderr)[1]

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.wait()

    def wait(self):
        """Its exit status and stdout."""
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status, self.process.stdout.read()

    def _read(self):
        with self.process.stderr as lines:
            for line in lines:
                self.stderr += line
