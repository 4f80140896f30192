"""Games that fail on request. Each is `Signal` underneath: five steps, with a best return of 1."""

import asyncio
import ctypes
import json
import os
import random
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))
from games import Signal


def raises(*_):
    raise ConnectionError("the window closed")


def rambles(*_):
    raise ValueError(f"bad reply: {'A' * 1_000_000} the end")


def dawdles(*_):
    for _ in range(30):  # in pieces, so that a pause doesn't count towards it
        time.sleep(0.05)


def exits(*_):
    sys.exit(3)


def cancelled(*_):
    raise asyncio.CancelledError


def segfaults(*_):
    ctypes.string_at(0)


def killed(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def sleeps(*_):
    time.sleep(3600)


def spins(*_):
    re.match(r"(a+)+b", "a" * 64)  # in C, holding the GIL


def freezes(*_):
    os.kill(os.getpid(), signal.SIGSTOP)


def wrong_shape(obs, *rest):
    return np.zeros(7, np.float32), *rest


def nan_observation(obs, *rest):
    return obs * np.nan, *rest


def infinite_reward(obs, reward, *rest):
    return obs, np.inf, *rest


def note(log, **record):
    if log:
        with Path(log).open("a") as file:
            file.write(json.dumps(record | {"time": time.time(), "pid": os.getpid()}) + "\n")


class Faulty(Signal):
    """Meets `fault` on step `at` of each life, or when built if that is 0; in every copy, or `only` in one."""

    def __init__(self, fault="raises", at=13, copy=0, only=None, log=None, on_close=None):
        self.fault, self.copy, self.log, self.on_close, self.age = globals()[fault], copy, log, on_close, 0
        self.at = at if only in (None, copy) else None
        note(log, event="built", copy=copy)
        if self.at == 0:
            self.fault()

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            note(self.log, event="seeded", copy=self.copy, seed=seed)
        return super().reset(seed=seed)

    def step(self, action):
        self.age += 1
        result = super().step(action)
        return self.fault(*result) if self.age == self.at else result

    def close(self):
        note(self.log, event="closed", copy=self.copy)
        if self.on_close and self.age == self.at:
            globals()[self.on_close]()


class MidEpisode(Faulty):
    """It puts off a fault that is due on an episode's last step, where a NaN would be no fault."""

    def step(self, action):
        self.at += self.age + 1 == self.at and self.turn + 1 == self.turns
        return super().step(action)


class Long(Faulty):
    turns = 200


class Switched(Signal):
    """Meets `fault` for as long as the file `switch` exists, like a game whose server is down."""

    def __init__(self, switch, fault="raises"):
        self.switch, self.fault = Path(switch), globals()[fault]

    def step(self, action):
        if self.switch.exists():
            self.switch.with_suffix(".met").touch()
            self.fault()
        return super().step(action)


class Launcher(Switched):
    """Starts processes that are hard to find again, and logs their ids."""

    def __init__(self, switch, log, fault="spins"):
        super().__init__(switch, fault)
        idle = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
        ways = {}, {"start_new_session": True}, {"env": {}}
        if fault == "spins":  # a child that hides both ways is known only by its parent, which must be alive
            ways += ({"start_new_session": True, "env": {}},)
        self.children = [subprocess.Popen(idle, **way) for way in ways]
        note(log, pids=[os.getpid(), *(child.pid for child in self.children)])


class Served(Signal):
    """Listens on its own port, and talks to itself through it."""

    def __init__(self, port, log=None):
        self.server = socket.create_server(("127.0.0.1", port))
        self.client = socket.create_connection(("127.0.0.1", port))
        self.peer, _ = self.server.accept()
        note(log, port=port)

    def step(self, action):
        self.client.sendall(bytes([action]))
        return super().step(self.peer.recv(1)[0])

    def close(self):
        for each in (self.client, self.peer, self.server):
            each.close()


class Exclusive(Faulty):
    """Logs an overlap if it is built while another is open, in any process."""

    def __init__(self, log, at=None, fault="raises"):
        import filelock

        self.lock = filelock.FileLock(f"{log}.lock", timeout=0)
        try:
            self.lock.acquire()
        except filelock.Timeout:
            note(log, event="overlap")
        super().__init__(fault, at, log=log)

    def close(self):
        super().close()
        self.lock.release()


class OnlyOne(Exclusive):
    max_copies = 1


class Waits(Signal):
    def step(self, action):
        time.sleep(0.01)
        return super().step(action)


class Huge(Signal):
    """Begins each job with finite rewards whose squares are not, if only a job's first episode is seeded."""

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            self.age = 0
        return super().reset(seed=seed)

    def step(self, action):
        obs, reward, *rest = super().step(action)
        self.age += 1
        return obs, 1e36 if self.age < 120 else reward, *rest


class Chaos(Signal):
    """Meets a fault of any kind, once in about `every` steps, and logs which."""

    kinds = raises, exits, segfaults, killed, sleeps, spins, wrong_shape, nan_observation, infinite_reward

    def __init__(self, every, log):
        self.log, self.dice, self.every = log, random.SystemRandom(), every
        self.left = self.dice.randint(40, 2 * every)  # past the trial, in which a wrong shape is refused
        self.child = subprocess.Popen(["sleep", "3600"], start_new_session=True)
        note(log, pids=[os.getpid(), self.child.pid])

    def step(self, action):
        self.left -= 1
        result = super().step(action)
        if self.left:
            return result
        fault = self.dice.choice(self.kinds)
        note(self.log, fault=fault.__name__)
        return fault(*result)


class Spoils(Faulty):
    """After its fault, no copy can be built in that process again."""

    is_spoiled = False

    def __init__(self, **options):
        if Spoils.is_spoiled:
            raise RuntimeError("the engine is in a bad state")
        super().__init__(**options)

    def step(self, action):
        Spoils.is_spoiled |= self.age + 1 == self.at
        return super().step(action)


class OnePerProcess(Signal):
    is_open = False

    def __init__(self, fault="raises"):
        if OnePerProcess.is_open:
            globals()[fault]()
        OnePerProcess.is_open = True


class ClassState(Signal):
    """Every copy in a process has the same lamp, drawn from the global generator."""

    lamps = [0]
    lamp = property(lambda self: self.lamps[0], lambda self, value: self.lamps.__setitem__(0, value))

    def next_lamp(self):
        return random.randrange(3)


class OneServer(Signal):
    """Every copy in every process is paid by one counter, which a file holds."""

    def __init__(self, file):
        self.file = Path(file)

    def step(self, action):
        with self.file.open("a") as file:
            file.write("x")
        return super().step(action)[0], float(self.file.stat().st_size), False, False, {}

    def reset(self, **options):
        self.file.write_text("")
        return super().reset(**options)


class Unseeded(Signal):
    def next_lamp(self):
        return random.SystemRandom().randrange(3)


one_instance = Unseeded()
