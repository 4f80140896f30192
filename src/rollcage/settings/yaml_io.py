"""YAML 1.2 as people save it, with limits on size and nesting."""

import io
import itertools
import re
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.constructor import ConstructorError, SafeConstructor
from ruamel.yaml.events import ScalarEvent
from ruamel.yaml.reader import Reader, ReaderError
from ruamel.yaml.representer import SafeRepresenter

from rollcage.errors import InputError
from rollcage.settings.limits import MAX_BYTES, MAX_DIGITS, check_size, too_deep, too_much_text
from rollcage.settings.secrets import quoted_setting

# The loader lets Python's own errors through where a value doesn't fit its tag, as in `!!bool maybe`.
_LOADER_ERRORS = (YAMLError, ValueError, TypeError, LookupError, ArithmeticError, AssertionError)
_NO_BREAK_SPACE_AS_LAYOUT = re.compile(r"(?<!\w)\xa0|\xa0(?!\w)")  # anywhere but between two words
_LONGEST_TAG = 200


class _Reader(Reader):
    """Lets lone surrogates through: that is how Python holds a command-line argument that isn't UTF-8."""

    def check_printable(self, data: Any) -> None:
        super().check_printable(data.encode(errors="replace").decode())


class _Composer(Composer):
    """Refuses what must not wait until the whole document has been read."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        # Text from a web page is often laid out with no-break spaces, which YAML takes for part of a key or a value.
        if isinstance(event, ScalarEvent) and not event.style and _NO_BREAK_SPACE_AS_LAYOUT.search(event.value):
            remedy = "Type plain spaces instead. To keep one in a value, put quotes around that."
            raise ComposerError(None, None, "it has a no-break space (U+00A0)", event.start_mark, remedy)
        if len(getattr(event, "tag", None) or "") > _LONGEST_TAG:  # a %TAG line can make every tag long
            raise ComposerError(None, None, "a tag is too long", event.start_mark, "Remove it.")
        return super().compose_node(parent, index)


class _Constructor(SafeConstructor):
    """Keeps a date as the text that was typed: no setting is a date, and a game gets what it was given."""

    def construct_short_int(self, node: Any) -> int:
        """The work of reading a base-60 number such as 1:30:00 grows with the square of its length."""
        if len(self.construct_scalar(node).lstrip("+-")) > MAX_DIGITS:
            raise ConstructorError(None, None, f"a number has more than {MAX_DIGITS:,} digits", node.start_mark)
        return self.construct_yaml_int(node)


class _Representer(SafeRepresenter):
    """Writes every value in full, in a form that reads back the same."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        # These survive reading only in double quotes.
        needs_quotes = any(letter in text for letter in ("\xa0", "\x85", "\u2028", "\u2029"))
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"' if needs_quotes else None)

    def represent_items(self, items: list[Any]) -> Any:
        inline = not any(isinstance(item, dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=inline)


_Representer.add_representer(str, _Representer.represent_text)
_Representer.add_representer(list, _Representer.represent_items)
_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)
_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.construct_short_int)


def read_yaml(path: Path) -> dict[str, Any]:
    """The mapping in a YAML file."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Check the path.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes.\n  Check that it is a settings file.")
    data = parse_yaml(raw, str(path))
    if not isinstance(data, dict):
        found = "is empty" if data is None else f"holds {quoted_setting('', data)}"
        raise InputError(f"{path} {found}.\n  Write one 'key: value' per line, such as 'env: CartPole-v1'.")
    return data


def parse_yaml(text: str | bytes, origin: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            documents = list(itertools.islice(_documents(text, origin), 2))
    except InputError:
        raise
    except RecursionError:
        raise too_deep(origin) from None
    except ReaderError as error:
        problem = f"Can't read {origin}: it isn't plain UTF-8 text, at position {error.position + 1:,}."
        raise InputError(f"{problem}\n  Save it as UTF-8, without control characters.") from None
    except _LOADER_ERRORS as error:
        raise _unreadable(error, origin) from None
    if len(documents) > 1:
        raise InputError(f"{origin} holds several YAML documents.\n  Keep one, without '---' between parts.")
    data = documents[0] if documents else None
    check_size(data, origin)  # only now is a number's length known
    return data


def to_yaml(data: Any) -> str:
    yaml = YAML(typ="safe", pure=True)
    text = io.StringIO()
    yaml.Representer = _Representer
    yaml.default_flow_style = False
    yaml.width = MAX_BYTES  # a long key that is wrapped can't be read back
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(data, text)
    return text.getvalue()


def _documents(text: str | bytes, origin: str) -> Iterator[Any]:
    """Those that aren't empty. Each is measured before it is built, since merge keys make copies."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Reader = _Reader
    yaml.Composer = _Composer
    yaml.Constructor = _Constructor
    for node in yaml.compose_all(text):
        if check_size(node, origin).text > MAX_BYTES:
            raise too_much_text(origin)
        if (document := yaml.constructor.construct_document(node)) is not None:
            yield document


def _unreadable(error: Exception, origin: str) -> InputError:
    mark = getattr(error, "problem_mark", None)
    where = f"{origin}, line {mark.line + 1}" if mark else origin
    if isinstance(error, YAMLError | ValueError | TypeError):
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
    else:
        problem = "a value doesn't fit its type"
    problem, _, _ = problem.partition(' with value "')  # of a repeated key, which may be a secret
    remedy = "Indent with plain spaces, write each key once, and put quotes around text that holds : { } ! or #."
    if isinstance(error, ComposerError):
        remedy = error.note or remedy
    return InputError(f"Can't read {where}: {textwrap.shorten(problem, 200, placeholder='…')}.\n  {remedy}")
