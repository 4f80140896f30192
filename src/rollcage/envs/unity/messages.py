"""The messages of ML-Agents' protocol 1.5, with the fields that we use.

Lists of floats and of flags are declared as bytes, which is what they are on the wire, so that NumPy reads them whole.
A map is a list of its entries.
"""

from functools import cache

import numpy as np

from rollcage.protos import message_classes

PROTOCOL = "1.5.0"
OK = 200
GOODBYE = 400
RESET = 1  # a command
_VARINT_SHIFTS = np.array([0, 7, 14])
_VARINT_CONTINUES = np.array([0x80, 0x80, 0])
_LARGEST_VARINT = 2**21 - 1  # in those three bytes, which is more than a behaviour may have options

_SCHEMA = {
    "Message": {"header": (1, "Header"), "output": (2, "Output"), "input": (3, "Input")},
    "Header": {"status": (1, "int32")},
    "Output": {"step": (1, "StepOutput"), "start": (2, "StartOutput")},
    "Input": {"step": (1, "StepInput"), "start": (2, "StartInput")},
    "StartOutput": {"protocol": (2, "string"), "brains": (5, "*Brain"), "package": (7, "string")},
    "StartInput": {
        "seed": (1, "int32"),
        "protocol": (2, "string"),
        "package": (3, "string"),
        "capabilities": (4, "Capabilities"),
        "areas": (5, "int32"),
    },
    "Capabilities": {
        "base": (1, "bool"),
        "concatenated_pngs": (2, "bool"),
        "channel_mapping": (3, "bool"),
        "hybrid_actions": (4, "bool"),
        "variable_length": (6, "bool"),
        "groups": (7, "bool"),
    },
    # Before protocol 1.3, as in older demonstrations, actions were all of one kind.
    "Brain": {
        "old_sizes": (3, "*int32"),
        "old_is_continuous": (6, "bool"),
        "name": (7, "string"),
        "actions": (9, "ActionSpec"),
    },
    "ActionSpec": {"continuous": (1, "int32"), "branches": (3, "*int32")},
    "StepOutput": {"behaviours": (2, "*BehaviourOutput"), "side_channels": (3, "bytes")},
    "BehaviourOutput": {"name": (1, "string"), "agents": (2, "Agents")},
    "Agents": {"each": (1, "*Agent")},
    "Agent": {
        "reward": (7, "float"),
        "done": (8, "bool"),
        "is_truncated": (9, "bool"),
        "id": (10, "int32"),
        "forbidden": (11, "bytes"),
        "observations": (13, "*Observation"),
        "group": (14, "int32"),
        "group_reward": (15, "float"),
    },
    "Observation": {
        "shape": (1, "*int32"),
        "is_compressed": (2, "bool"),
        "pngs": (3, "bytes"),
        "floats": (4, "Floats"),
        "channel_mapping": (5, "*int32"),
        "dimensions": (6, "*int32"),
        "name": (8, "string"),
    },
    "Floats": {"data": (1, "bytes")},
    "StepInput": {"behaviours": (1, "*BehaviourInput"), "command": (4, "int32"), "side_channels": (5, "bytes")},
    "BehaviourInput": {"name": (1, "string"), "actions": (2, "Actions")},
    "Actions": {"each": (1, "*Action")},
    "Action": {"old_values": (1, "bytes"), "continuous": (6, "bytes"), "discrete": (7, "*int32")},
    "DemoHeader": {"version": (1, "int32"), "steps": (3, "int32")},
    "DemoRecord": {"agent": (1, "Agent"), "action": (2, "Action")},
}

_CLASSES = message_classes(_SCHEMA, "proto3")
Message = _CLASSES["Message"]
Brain = _CLASSES["Brain"]
DemoHeader = _CLASSES["DemoHeader"]
DemoRecord = _CLASSES["DemoRecord"]
CAPABILITIES = dict.fromkeys(_SCHEMA["Capabilities"], True)


def encode_actions(discrete: np.ndarray, continuous: np.ndarray) -> bytes:
    """An `Actions` message with an entry for each row. Adding them one by one takes five times as long."""
    template, floats, options = _action_layout(discrete.shape[1], continuous.shape[1])
    table = template.repeat(len(discrete), axis=0)
    table[:, floats] = np.ascontiguousarray(continuous, "<f4").view(np.uint8)
    groups = discrete.astype(np.int32)[:, :, None] >> _VARINT_SHIFTS & 0x7F | _VARINT_CONTINUES
    table[:, options] = groups.reshape(len(discrete), -1)
    return table.tobytes()


@cache
def _action_layout(choices: int, reals: int) -> tuple[np.ndarray, slice, slice]:
    """One entry, and where its floats and its options lie. A varint may be padded, so all have one length."""
    floats = np.full(reals, np.nan, "<f4").tobytes()
    entry = {"continuous": floats, "discrete": [_LARGEST_VARINT] * choices}
    data = _CLASSES["Actions"](each=[entry]).SerializeToString()
    start = data.index(floats)
    options = slice(len(data) - len(_VARINT_SHIFTS) * choices, len(data))
    return np.frombuffer(data, np.uint8)[None], slice(start, start + len(floats)), options
