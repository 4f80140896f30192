"""Play Unity games without a trainer: the rig's builds, transcripts of those, and messages written by hand.

`python tests/unity/scenes.py` records the transcripts anew. It needs $UNITY_RIG. Script.demo is from Doors' --record.
"""

import gzip
import os
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from rollcage.envs.loading.engines import EngineLaunch
from rollcage.envs.simulation import Simulation
from rollcage.envs.unity.game import UnityGame
from rollcage.envs.unity.messages import Message
from rollcage.envs.unity.options import UnityOptions
from rollcage.envs.unity.peers import Build

TRANSCRIPTS = Path(__file__).with_name("transcripts")
TICKS = 40
OPTIONS = UnityOptions(parameters={"prize": 2}).for_training()


def build(name):
    return Path(os.environ.get("UNITY_RIG") or pytest.skip("set UNITY_RIG to .ci/install-unity's"), f"{name}.x86_64")


class Scripted:
    """A `Peer`, and its connection, that says these things whatever it is told."""

    def __init__(self, outputs):
        self.connection = self
        self.outputs = list(outputs)
        self.sent = []

    def receive(self, on_silence):
        return self.outputs.pop(0)

    def send(self, message):
        self.sent.append(message.input)

    def new_warnings(self):
        return []

    def explain(self, error):
        return error

    def close(self):
        pass

    check_connecting = check_silence = None


class Table:
    """A game in its seats. `episodes` has the return and the ending of each, by agent."""

    def __init__(self, game, spec):
        self.game = game
        self.spec = spec
        self.simulation = Simulation(game, spec)
        self.buffers = self.simulation.buffers
        self.episodes = defaultdict(list)
        self._returns = defaultdict(float)
        self.simulation.reset(0)

    def step(self, choose=lambda buffers: buffers.rows):
        self.simulation.advance([choose(each) for each in self.buffers])
        for role, buffers in enumerate(self.buffers):
            for column, seat in enumerate(self.spec.seats(role)):
                agent = self.spec.agents[seat]
                self._returns[agent] += buffers.reward[column]
                if buffers.ending[column]:
                    self.episodes[agent].append((self._returns.pop(agent), buffers.ending[column]))


def name_the_sign(buffers):
    """With any other actions at 1, or out of bounds."""
    rows = np.ones_like(buffers.rows)
    rows[:, 0] = buffers.obs["VectorSensor_size3"].argmax(axis=1)
    if buffers.codec.reals:
        rows[:, -2:] = 0.5, -7
    return rows


def played(peer, has_graphics=True):
    game = UnityGame(peer, OPTIONS, EngineLaunch(None, {}), has_graphics)
    table = Table(game, game.with_spare_seats(game.spec, None))
    for _ in range(TICKS):
        table.step(name_the_sign)
    return table


def transcript(name):
    """What the real package said, and what it was told."""
    messages = [
        Message.FromString(bytes.fromhex(line)) for line in gzip.decompress(_path(name).read_bytes()).decode().split()
    ]
    return [each.output for each in messages[::2]], [each.input for each in messages[1::2]]


def _path(name):
    return TRANSCRIPTS / f"{name}.hex.gz"


def _record(name):
    peer = Build(str(build(name)), OPTIONS, 0, has_graphics=True)
    connection = peer.connection
    receive, send = connection.receive, connection.send
    messages = []

    def noted_receive(on_silence):
        output = receive(on_silence)
        messages.append(Message(header={"status": 200}, output=output))
        return output

    connection.receive = noted_receive
    connection.send = lambda message: (messages.append(message), send(message))
    played(peer).game.close()
    text = "\n".join(each.SerializeToString().hex() for each in messages)
    _path(name).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    for scene in ("Doors", "Lookout", "Relay", "Duel"):
        _record(scene)
