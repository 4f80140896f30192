"""The part of a JavaScript export that plays a `browser:` game in its own page."""

import json
from typing import Any

from rollcage.console.messages import say
from rollcage.envs.browser.scripts import FRAME_RATE, events_for, function_in
from rollcage.envs.loading.names import split_game_file
from rollcage.envs.unmodified.controls import Controls
from rollcage.envs.unmodified.file import PICTURE, BrowserFile, read_game_file
from rollcage.errors import InputError
from rollcage.export.source.syntax import fill
from rollcage.export.step import PolicyStep


def page_player(step: PolicyStep) -> str:
    """Empty for any other game, and where the policy sees something that only Python reads."""
    name = split_game_file(step.origin.env)
    if not name or name.kind != "browser":
        return ""
    try:
        file = read_game_file(name, step.origin.env_args)
        assert isinstance(file, BrowserFile)
        game = _describe(file, step)
    except InputError as error:
        say(f"The file has no play() for the game's page. {error}")
        return ""
    return fill("page.mjs", game=json.dumps(game), controls=function_in("controls.js"))


def _describe(file: BrowserFile, step: PolicyStep) -> dict[str, Any]:
    observation = step.role.observation
    if step.origin.wrappers or (file.picture and file.picture.function):
        raise InputError("Its observation passes through Python.")
    if in_python := [name for name in file.observe if not file.readings[name].js]:
        raise InputError(f"It observes '{in_python[0]}', which isn't a JavaScript expression.")
    controls = Controls(file, size=(1, 1))
    keys = [PICTURE] * bool(file.picture) + file.observe
    if tuple(controls.counts) != step.codec.counts or len(keys) != len(step.role.as_declared().observation.leaves):
        raise InputError("The game's keys or observations have changed since it trained.")
    picture = None
    if file.picture:
        height, width, channels = observation.leaves[0].shape
        picture = {"box": file.picture.box, "size": [width, height], "isGrey": channels == 1}
    mouse = file.mouse
    return {
        "canvas": file.canvas,
        "milliseconds": 1000 * file.frames * (step.origin.action_repeat or 1) / FRAME_RATE,
        "picture": picture,
        "observed": [[name, file.readings[name].js, observation.by_name[name].size] for name in file.observe],
        "groups": [[events_for(chord) for chord in group] for group in controls.groups],
        "taps": [[events_for([key]), 1000 * seconds] for key, seconds in file.taps.items()],
        "mouse": mouse and {"grid": mouse.grid, "box": mouse.box, "movements": controls.is_relative and controls.axes},
    }
