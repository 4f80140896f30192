"""The conversation with one running scene, from its greeting to each of its steps."""

import re
from collections.abc import Iterator
from typing import Any

from rollcage import __version__
from rollcage.envs.builds.process import Disconnected
from rollcage.envs.unity.behaviours import Behaviour
from rollcage.envs.unity.messages import CAPABILITIES, PROTOCOL, Message
from rollcage.envs.unity.peers import Peer
from rollcage.errors import Mismatch, brief

_OLDEST_MINOR = 5  # of protocol 1, which every package from 2.0 has


class Scene:
    """`heard` is its latest `StepOutput`."""

    heard: Any

    def __init__(self, peer: Peer, seed: int, areas: int) -> None:
        self.behaviours: dict[str, Behaviour] = {}  # by the game's own name for each
        self._peer = peer
        self._brains: dict[str, Any] = {}
        greeting = peer.connection.receive(peer.check_connecting).start
        version = re.fullmatch(r"1\.(\d{1,9})\.\d+", greeting.protocol)
        if not version or int(version[1]) < _OLDEST_MINOR:
            spoken = f"{brief(greeting.protocol)}, and not {PROTOCOL}"
            problem = f"The game's ML-Agents, {brief(greeting.package)}, speaks protocol {spoken}."
            raise Mismatch(problem, "Use a version of com.unity.ml-agents from 2.0 to 4.x.")
        self.package: str = greeting.package
        start = {"protocol": PROTOCOL, "package": f"rollcage {__version__}", "capabilities": CAPABILITIES}
        peer.connection.send(Message(input={"start": start | {"seed": seed % 2**31, "areas": areas}}))
        peer.connection.receive(peer.check_silence)

    @property
    def awaited(self) -> list[str]:
        """Behaviours that have an agent, but none that has asked for an action yet."""
        return [each.name for each in self.heard.behaviours if each.name not in self.behaviours]

    def exchange(self, message: Any) -> None:
        connection = self._peer.connection
        connection.send(message)
        output = connection.receive(self._peer.check_silence)
        if output.HasField("start"):
            if output.start.protocol:  # the editor has crashed, and been started again
                raise Disconnected
            self._brains |= {brain.name: brain for brain in output.start.brains}
        self.heard = output.step

    def agents(self) -> Iterator[tuple[Behaviour, list[Any]]]:
        """Those that have asked for an action or ended, since the message before."""
        for entry in self.heard.behaviours:
            if not (agents := list(entry.agents.each)):
                continue
            if entry.name not in self.behaviours:
                if entry.name not in self._brains:
                    raise Mismatch(f"The game didn't say what '{entry.name}' can do.", "Use ML-Agents 2.0 or later.")
                self.behaviours[entry.name] = Behaviour(self._brains.pop(entry.name), agents[0], self.package)
            yield self.behaviours[entry.name], agents
