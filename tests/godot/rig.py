"""Ways to stand the scripted peer in front of the bridge."""

import contextlib
import shlex
import socket
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from godot import peer

from rollcage.envs.buffers import SeatBuffers
from rollcage.envs.loading.source import Source
from rollcage.envs.seats import Seat

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for an exported game is a shell script")


def export_peer(path):
    """Write something that runs like an exported game."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-IS", str(Path(peer.__file__))])} "$@"\n')
    path.chmod(0o755)
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def dial(port):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError):
            return peer.Line(port)
        time.sleep(0.005)
    raise TimeoutError("the trainer never listened")


def in_background(function):
    thread = threading.Thread(target=function, daemon=True)
    thread.start()
    return thread


class Scene:
    """A game with seats, stepped by hand."""

    def __init__(self, name, copy=0, seed=0, **args):
        self.game = Source.of(name, args).build(copy, seed).game
        self.spec = spec = self.game.spec
        self.boards = [SeatBuffers(role, len(spec.agents)) for role in spec.roles]
        self.board, self.ended = self.boards[0], []
        self.game.sit(spec, [Seat(self.boards[role], i, spec.agents[i]) for i, role in enumerate(spec.role_of)])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.close()

    def reset(self):
        self.game.reset(None)
        return self

    def step(self, row=0.0):
        """`row` is an action as a policy makes it: the choices, then the real numbers."""
        for board in self.boards:
            rows = np.broadcast_to(np.float32(row), (len(self.spec.agents), board.codec.width))
            board.actions, board.clock = board.codec.for_game(rows), board.clock + 1
            board.reward.fill(0)
        assert self.game.step() is False
        for seat in self.game.seats:
            if how := seat.buffers.ending[seat.column]:
                self.ended.append((seat.agent, how, seat.buffers.numbers.pop(seat.column, {})))
                seat.buffers.ending[seat.column] = 0
        return self


@contextlib.contextmanager
def reciting(*replies, **args):
    """A scene whose game gives these replies in turn. Afterwards, `heard` is the text that the game received."""
    port, lines = free_port(), []

    def game():
        lines.append(dial(port))
        peer.recite(lines[0], replies)

    thread = in_background(game)
    with Scene("godot", port=port, **args) as scene:
        scene.heard = lines[0].heard
        yield scene
    thread.join(10)


def env_info(observation=peer.OBSERVATION, action=peer.ACTION, agents=2, **more):
    return {"type": "env_info", "n_agents": agents, "observation_space": observation, "action_space": action, **more}


def reset(*obs, **more):
    return {"type": "reset", "obs": list(obs) or [{"obs": [0, 0]}] * 2, **more}


def step(**changes):
    return {"type": "step", "obs": [{"obs": [0, 0]}] * 2, "reward": [0.0, 0.0], "done": [False, False], **changes}
