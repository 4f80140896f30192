"""The command."""

import contextlib
import uuid
from collections.abc import Mapping

from rollcage.console.messages import say
from rollcage.console.text import quoted
from rollcage.envs.loading.names import split_game_file
from rollcage.envs.unmodified.file import ScreenFile
from rollcage.envs.unmodified.opening import has_private_display, open_window
from rollcage.errors import InputError, brief
from rollcage.processes import environment_with
from rollcage.signals import StopRequest
from rollcage.watching.server import open_page
from rollcage.watching.setup.draft import Draft
from rollcage.watching.setup.session import SetupSession
from rollcage.workers.guardian import TOKEN_VARIABLE, Guardian

_FLAGS = {"screen": ("command", "window"), "browser": ("page",)}


def setup(game: str, given: Mapping[str, str], port: int | None, in_browser: bool) -> None:
    """`given` are the flags that say where the game is."""
    draft = _draft_of(game, given)
    file = draft.launching()
    stop = StopRequest()
    token = uuid.uuid4().hex
    with contextlib.closing(Guardian()) as guardian, environment_with({TOKEN_VARIABLE: token}):
        guardian.watch(token)
        with contextlib.closing(open_window(file, draft.name.path.parent, 0, None, in_window=False)) as window:
            window.launch(seed=0)
            is_on_desktop = isinstance(file, ScreenFile) and not has_private_display(file)
            with stop.listening(), open_page("setup", port, in_browser) as page:
                say("Set the game up in the page. Ctrl-C finishes.")
                SetupSession(page, draft, window, is_on_desktop).run(stop)
    if draft.is_saved:
        say(f"Next: rollcage check {quoted(game)}")
    elif draft.is_edited:
        say(f"Some changes weren't saved to {draft.name.path}. They are in {draft.set_aside()}.")


def _draft_of(game: str, given: Mapping[str, str]) -> Draft:
    name = split_game_file(game)
    if not name:
        raise InputError(f"Can't set up {brief(game)}.\n  Name its file, as screen:GAME.yaml or browser:GAME.yaml.")
    name = name._replace(path=name.path.resolve())
    flags = " or ".join(f"--{flag}" for flag in _FLAGS[name.kind])
    if others := given.keys() - set(_FLAGS[name.kind]):
        raise InputError(f"--{min(others)} isn't for a {name.kind} game.\n  Use {flags}.")
    if not name.path.parent.is_dir():
        raise InputError(f"There is no folder {name.path.parent}.\n  Make it first.")
    if not (given or name.path.exists()):
        raise InputError(f"There is no file {name.path} yet.\n  To begin one, say where the game is with {flags}.")
    return Draft(name, given)
