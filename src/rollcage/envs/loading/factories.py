"""From a Python game's name to what builds it: a class, a function or a registered id."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any

from rollcage.envs.loading import imports
from rollcage.envs.loading.import_watch import watching_import
from rollcage.envs.loading.names import split_file_name, split_game_file
from rollcage.envs.loading.process_state import hide_our_arguments
from rollcage.envs.loading.registry import Registered, find_spec
from rollcage.envs.openspiel import PREFIX, OpenSpielGame
from rollcage.errors import InputError

if TYPE_CHECKING:
    from rollcage.envs.loading.source import Source


def find_factory(source: "Source", quiet: bool = False) -> Any:
    """`quiet` leaves it to another copy to say that an import is slow."""
    hide_our_arguments()
    if source.target is not None and not hasattr(source.target, "entry_point"):
        return source.target
    with watching_import(source.launch_timeout, quiet):
        return _find_by_name(source) if source.target is None else Registered(source.target, source.batched)


def _find_by_name(source: "Source") -> Any:
    assert source.name
    if source.name.startswith(PREFIX):
        return partial(OpenSpielGame, source.name.removeprefix(PREFIX))
    if game_file := split_game_file(source.name):
        from rollcage.envs.unmodified.opening import GameFactory

        return GameFactory(game_file, source.args, source.real_time, in_window=source.render_mode == "human")
    module, _, rest = source.name.rpartition(":")
    file = split_file_name(source.name)
    if not module and not file:  # a plain id imports nothing from `folder`, which someone else's run may name
        source.registrations.install()
        return Registered(find_spec(source.name, source.folder), source.batched)
    imports.add_to_path(source.folder)
    if file and not file.attribute:
        return imports.find(source.name)  # for its message
    imported = imports.import_file(file.path) if file else imports.import_module(module)
    if hasattr(imported, rest.partition(".")[0]):
        return imports.find(source.name)
    source.registrations.install()
    try:
        spec = find_spec(rest, source.folder)
    except InputError:
        is_python_name = rest.replace(".", "_").isidentifier()
        has_version = re.search(r"-v\d+$", rest)
        if is_python_name or (file and not has_version):
            return imports.find(source.name)  # for its message
        raise
    return Registered(spec, source.batched)
