"""ML-Agents' `.demo` files: a header, a `Brain`, and a record for each step of one agent."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from rollcage.data.episodes.episode import Episode
from rollcage.envs.unity.behaviours import Behaviour
from rollcage.envs.unity.messages import Brain, DemoHeader, DemoRecord
from rollcage.errors import InputError, Mismatch
from rollcage.spaces.game import Role

SUFFIX = ".demo"
_BRAIN_AT = 33  # the header is padded to this byte
_NEWEST_VERSION = 1
_MOST_RECORD_BYTES = 2**27
_REMEDY = "Record it again, and stop the game normally: Unity completes the file as it quits."


def read_demo(path: Path, roles: Sequence[Role], package: str) -> Iterator[Episode]:
    """The file doesn't say which version of ML-Agents wrote it, so it is taken to be the game's `package`."""
    try:
        with path.open("rb") as file:
            header = _next(file, DemoHeader)
            if header.version > _NEWEST_VERSION:
                raise InputError(f"{path} is of version {header.version}.\n  Record it with ML-Agents 2.0 to 4.x.")
            if header.steps < 1:
                raise InputError(f"{path} has no steps.\n  {_REMEDY}")
            file.seek(_BRAIN_AT)
            brain = _next(file, Brain)
            yield from _episodes(brain, (_next(file, DemoRecord) for _ in range(header.steps)), roles, package)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Check its permissions.") from None
    except Mismatch as error:
        raise Mismatch(error.problem, error.remedy, str(path)) from None
    except DecodeError:
        raise InputError(f"{path} is damaged, or is no demonstration.\n  {_REMEDY}") from None


def _next(file: io.BufferedReader, kind: Any) -> Any:
    """Each message follows its size, as a varint."""
    size = 0
    for shift in range(0, 35, 7):
        byte = file.read(1)
        size |= (int.from_bytes(byte) & 0x7F) << shift
        if byte < b"\x80":
            break
    if not byte or size > _MOST_RECORD_BYTES or len(data := file.read(size)) < size:
        raise DecodeError
    return kind.FromString(data)


def _episodes(brain: Any, records: Iterator[Any], roles: Sequence[Role], package: str) -> Iterator[Episode]:
    held = [next(records)]
    behaviour = Behaviour(brain, held[0].agent, package)
    role = _fitting(behaviour, roles)
    for record in records:
        if held[-1].agent.done:
            yield from _episode(behaviour, role, held)
            held = []
        held.append(record)
    yield from _episode(behaviour, role, held)


def _fitting(behaviour: Behaviour, roles: Sequence[Role]) -> Role:
    """Sensors are matched by their order, since older files don't name them."""

    def unnamed(role: Role) -> object:
        return [replace(leaf, name="").to_json() for leaf in role.observation.leaves], role.action

    own = behaviour.role
    if not (fitting := [role for role in roles if unnamed(role) == unnamed(own)]):
        problem = f"The demonstration has {own}, but the game has {' or '.join(map(str, roles))}."
        raise Mismatch(problem, "Record it again, with the sensors and actions that the agent has now.")
    return own if own in fitting else fitting[0]


def _episode(behaviour: Behaviour, role: Role, records: list[Any]) -> Iterator[Episode]:
    """A record holds the action and the reward that led to its observation."""
    if len(records) < 2:
        return
    agents = [record.agent for record in records]
    rows = np.array([_row(record.action, behaviour) for record in records[1:]], np.float32)
    codec = behaviour.codec
    masks = behaviour.masks(agents[:-1])
    if masks is not None:  # a person's Heuristic needn't obey them
        taken = rows[:, : len(codec.counts)].astype(np.int64) + np.cumsum([0, *codec.counts[:-1]])
        np.put_along_axis(masks, taken.clip(0, codec.mask_width - 1), True, axis=1)
    observed = dict(zip(role.observation.by_name, behaviour.sensors.read(agents).values(), strict=True))
    last = agents[-1]
    yield Episode(
        role.observation.nest(observed),
        role.action.nest(codec.decode(rows)),
        np.array([agent.reward + agent.group_reward for agent in agents[1:]]),
        masks=masks,
        terminated=last.done and not last.is_truncated,
        truncated=last.is_truncated,
        agent=behaviour.name.agent(0),
    )


def _row(action: Any, behaviour: Behaviour) -> list[float]:
    floats = action.continuous if action.continuous or action.discrete else action.old_values
    if 4 * len(action.discrete) + len(floats) != 4 * behaviour.codec.width:
        raise DecodeError
    return [*action.discrete, *np.frombuffer(floats, "<f4").tolist()]
