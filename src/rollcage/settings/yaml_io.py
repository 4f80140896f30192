"""YAML 1.2 as people save it, with limits on size and nesting."""

import io
import warnings
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.events import CollectionEndEvent, CollectionStartEvent

from rollcage.errors import InputError, brief

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 100_000


class _Constructor(SafeConstructor):
    """Keeps a date as the text that was typed: no setting is a date, and a game gets what it was given."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def read_yaml(path: Path) -> dict[str, Any]:
    """The mapping in a YAML file."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Check the path.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes.\n  Check that it is a settings file.")
    data = parse_yaml(_decode(raw), str(path))
    if not isinstance(data, dict):
        found = "is empty" if data is None else f"holds {brief(data)}"
        raise InputError(f"{path} {found}.\n  Write one 'key: value' per line, such as 'env: CartPole-v1'.")
    return data


def parse_yaml(text: str, origin: str) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    try:
        depth = 0
        for event in YAML(typ="safe", pure=True).parse(text):
            depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise _too_deep(origin)
        with warnings.catch_warnings(action="ignore"):
            documents = [document for document in yaml.load_all(text) if document is not None]
    except (YAMLError, ValueError, TypeError) as error:
        if isinstance(error, InputError):
            raise
        mark = getattr(error, "problem_mark", None)
        where = f"{origin}, line {mark.line + 1}" if mark else origin
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        remedy = "Indent with spaces, write each key once, and put quotes around text that holds : { } or #."
        raise InputError(f"Can't read {where}: {problem}.\n  {remedy}") from None
    if len(documents) > 1:
        raise InputError(f"{origin} holds {len(documents)} YAML documents.\n  Keep one, without '---' between parts.")
    check_size(documents, origin)
    return documents[0] if documents else None


def check_size(data: Any, origin: str) -> None:
    """Refuse a tree that is too large or too deep; aliases can make one from a few lines."""
    pending, seen = [(data, 0)], 0
    while pending:
        node, depth = pending.pop()
        seen += 1
        if depth > MAX_DEPTH + 1:
            raise _too_deep(origin)
        if seen > MAX_VALUES:
            raise InputError(f"{origin} holds more than {MAX_VALUES:,} values.\n  Pass bulk data as a file's path.")
        if isinstance(node, dict | list):
            pending += [(child, depth + 1) for child in (node.values() if isinstance(node, dict) else node)]


def to_yaml(data: Any) -> str:
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style = False
    yaml.width = MAX_BYTES  # a long key that is wrapped can't be read back
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.representer.add_representer(list, _represent_list)
    yaml.dump(data, text)
    return text.getvalue()


def _represent_list(representer: Any, items: list[Any]) -> Any:
    inline = not any(isinstance(item, dict) for item in items)
    return representer.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=inline)


def _too_deep(origin: str) -> InputError:
    return InputError(f"{origin} is nested more than {MAX_DEPTH} deep.\n  Flatten it, and remove circular aliases.")


def _decode(raw: bytes) -> str:
    utf16 = raw[:2] in (b"\xff\xfe", b"\xfe\xff")  # what PowerShell's > writes
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    # Text pasted from a web page is often indented with no-break spaces.
    return text.replace("\xa0", " ")
