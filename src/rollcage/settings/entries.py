"""The lists of wrappers and of trackers. An entry is `NAME` or `{NAME: {arguments}}`."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from rollcage.settings.base import as_list_or_empty, as_listed
from rollcage.settings.secrets import quoted_setting

TRACKERS = ("wandb", "mlflow")


def split_entry(entry: Any) -> tuple[Any, dict[str, Any]]:
    """The name and the arguments."""
    if not isinstance(entry, Mapping):
        return entry, {}
    if len(entry) != 1:
        raise ValueError("write NAME or {NAME: {argument: value}}. In a file, indent the arguments under the name")
    [(name, args)] = entry.items()
    if not isinstance(args, Mapping | None) or not all(isinstance(key, str) for key in args or ()):
        given = quoted_setting("", args, 40)
        raise ValueError(f"arguments go by name, as in {{NAME: {{argument: value}}}}, and these are {given}")
    return name, dict(args or {})


def renamed_entry(entry: Any, rename: Callable[[Any], Any]) -> Any:
    if isinstance(entry, Mapping):
        return {rename(name): args for name, args in entry.items()}
    return rename(entry)


def _checked_wrapper(entry: Any) -> Any:
    name, args = split_entry(entry)
    if isinstance(name, str) and ":" not in name and name.replace(".", "_").isidentifier():
        module, _, last = name.rpartition(".")
        if last != "py":
            raise ValueError(f"a colon goes before the class, as in {module or 'gymnasium.wrappers'}:{last}")
    if not isinstance(name, str) and not callable(name):
        raise ValueError("a wrapper is module:Name or file.py:Name. In Python it may be a class or a function")
    return {name: args} if args else name


def _checked_tracker(entry: Any) -> Any:
    word, args = split_entry(entry)
    if (name := as_listed(word, TRACKERS)) not in TRACKERS:
        raise ValueError(f"it should be {' or '.join(TRACKERS)}")
    return {name: args} if args else name


Wrappers = Annotated[list[Annotated[Any, AfterValidator(_checked_wrapper)]], BeforeValidator(as_list_or_empty)]
Trackers = Annotated[list[Annotated[Any, AfterValidator(_checked_tracker)]], BeforeValidator(as_list_or_empty)]
