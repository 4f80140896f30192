"""The messages of ML-Agents' protocol 1.5, with the fields that we use.

Lists of floats and of flags are declared as bytes, which is what they are on the wire, so that NumPy reads them whole.
A map is a list of its entries.
"""

from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

PROTOCOL = "1.5.0"
OK = 200
GOODBYE = 400
RESET = 1  # a command

# Each field's number and type. A star marks a list.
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


def _classes() -> dict[str, Any]:
    field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="unity.proto", syntax="proto3")
    for name, fields in _SCHEMA.items():
        message = file.message_type.add(name=name)
        for key, (number, kind) in fields.items():
            added = message.field.add(name=key, number=number)
            added.label = field.LABEL_REPEATED if kind.startswith("*") else field.LABEL_OPTIONAL
            if (item := kind.removeprefix("*")) in _SCHEMA:
                added.type = field.TYPE_MESSAGE
                added.type_name = f".{item}"
            else:
                added.type = getattr(field, f"TYPE_{item.upper()}")
    return message_factory.GetMessages([file], descriptor_pool.DescriptorPool())


_CLASSES = _classes()
Message = _CLASSES["Message"]
Brain = _CLASSES["Brain"]
DemoHeader = _CLASSES["DemoHeader"]
DemoRecord = _CLASSES["DemoRecord"]
CAPABILITIES = dict.fromkeys(_SCHEMA["Capabilities"], True)
