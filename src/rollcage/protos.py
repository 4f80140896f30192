"""Protocol buffer classes from a table of the fields that we use, so that no generated code is shipped."""

from collections.abc import Mapping
from typing import Any, Literal

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# By message and then by field: its number and its type. A star marks a list.
Schema = Mapping[str, Mapping[str, tuple[int, str]]]


def message_classes(schema: Schema, syntax: Literal["proto2", "proto3"]) -> dict[str, Any]:
    field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="schema.proto", syntax=syntax)
    for name, fields in schema.items():
        message = file.message_type.add(name=name)
        for key, (number, kind) in fields.items():
            added = message.field.add(name=key, number=number)
            added.label = field.LABEL_REPEATED if kind.startswith("*") else field.LABEL_OPTIONAL
            if (item := kind.removeprefix("*")) in schema:
                added.type = field.TYPE_MESSAGE
                added.type_name = f".{item}"
            else:
                added.type = getattr(field, f"TYPE_{item.upper()}")
    return message_factory.GetMessages([file], descriptor_pool.DescriptorPool())
