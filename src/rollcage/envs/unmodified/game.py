"""A window and its file, as a Gymnasium environment."""

import math
import random
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces

from rollcage.envs.unmodified.controls import Controls
from rollcage.envs.unmodified.file import PICTURE, GameFile
from rollcage.envs.unmodified.readings import LOOKS_TO_SETTLE
from rollcage.envs.unmodified.scripts import Operator, ScriptTimeout
from rollcage.envs.unmodified.window import Window
from rollcage.errors import InputError, RunError

_SECONDS_TO_CLEAR = 10.0  # for the ending to go, once a script is over

Phase = Literal["launched", "playing", "unfocused", "over"]


class UnmodifiedGame(gymnasium.Env[Any, Any]):
    """It launches the game at once, to learn its size."""

    _phase: Phase

    def __init__(self, file: GameFile, window: Window, render_mode: str | None = None) -> None:
        _check_playable(file)
        self.file = file
        self.window = window
        self.render_mode = render_mode
        self.metadata = {"render_modes": ["rgb_array", "human"], "render_fps": 1 / window.step_seconds}
        self.launches = 0
        self.why_launched = ""  # the last time that a restart failed
        self._seeds = random.Random(0)
        self._is_person_playing = False
        self._launch()
        self.operator = Operator(file, window)
        self.controls = Controls(file, window.size)
        # It is launched again for its first episode, and its arrays may not exist before it starts.
        if window.takes_seed:
            self.operator.run(file.start, "start")
        self.operator.look()
        first = self._observe_parts()
        self._shapes = {name: part.shape for name, part in first.items()}
        parts = {name: _space_for(part) for name, part in first.items()}
        self.observation_space = spaces.Dict(list(parts.items())) if file.observe else parts[PICTURE]
        self.action_space = self.controls.space

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self.window.send(frozenset())
        self.window.wait_for_focus()
        if seed is not None:
            self._seeds.seed(seed)
        is_seeded = seed is not None and self.window.takes_seed
        if is_seeded or not self._restart_in_place():
            self._launch()
            self._start()
        self._phase = "playing"
        self._steps = self._still_since = self._changed_at = self._same_since = 0
        self._chosen: object = None
        return self._observe(), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        keys, pointer = self.controls.decode(np.ravel(action).tolist())
        taps = {key for key, seconds in self.file.taps.items() if self._steps % self._steps_in(seconds, 2) == 0}
        if (keys, pointer) != self._chosen:
            self._chosen = keys, pointer
            self._same_since = self._steps
        self._steps += 1
        if self._is_person_playing:
            self.window.send(frozenset(taps))
        else:
            self.window.send(keys | taps, pointer)
        readings = self.operator.readings
        before = readings.known() if callable(self.file.reward) else {}
        earlier = self.operator.sight.picture
        self.window.tick()
        if self.window.has_lost_focus():  # the keys didn't reach it, and another window may cover it
            self._phase = "unfocused"
            return self._observe(), 0.0, False, True, self._info() | {"lost_focus": 1}
        self.operator.look()
        if readings.holds(self.file.ending):
            self._phase = "over"
            self.window.send(frozenset())
        elif not self._is_person_playing and self._has_policy_stalled(earlier):
            self.window.send(frozenset())
            return self._observe(), 0.0, False, True, self._info() | {"stalled": 1}
        self._is_person_playing = False
        return self._observe(), readings.pays(self.file.reward, before), self._phase == "over", False, self._info()

    def render(self) -> Any:
        return self.operator.pixels() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self.window.close()

    def get_action_meanings(self) -> list[str]:
        return self.controls.names

    def get_keys_to_action(self) -> dict[tuple[str, ...], Any]:
        return {keys: self._as_action(choices) for keys, choices in self.controls.bindings().items()}

    def is_over(self) -> bool:
        """Going by new looks alone, and by no more of them than it takes to know every reading."""
        readings = self.operator.readings
        readings.forget()
        self.operator.look()
        for _ in range(LOOKS_TO_SETTLE - 1):
            if all(value is not None for value in readings.known().values()):
                break
            self.operator.read()
        if is_over := readings.holds(self.file.ending):
            self._phase = "over"
        return is_over

    def choices_of_person(self) -> list[int] | None:
        """Of someone at the game's own window, if it has one. The next step then leaves the keys to them."""
        person = self.window.person()
        self._is_person_playing = person is not None
        return self.controls.encode(*person) if person else None

    def _launch(self) -> None:
        self.window.launch(self._seeds.getrandbits(31))
        self.launches += 1
        self._phase = "launched"

    def _start(self) -> None:
        self.operator.run(self.file.start, "start")
        if not self.window.can_launch and self.is_over():  # it was left at its game over
            self.operator.run(self.file.restart, "restart")
        self._await_play("start")

    def _restart_in_place(self) -> bool:
        """False if it must be launched again. A script is written for the ending, and may not work in mid-play."""
        if self._phase == "launched":
            self._start()
            return True
        if self._phase == "unfocused" and not self.is_over():
            return True
        is_scripted = self.file.restart and (self._phase != "playing" or not self.file.ending)
        if self.window.can_launch and not is_scripted:
            return False
        try:
            self.operator.run(self.file.restart, "restart")
            self._await_play("restart")
        except ScriptTimeout as timeout:
            if not self.window.can_launch:
                raise
            self.why_launched = str(timeout).partition("\n")[0]
            return False
        return True

    def _await_play(self, script: str) -> None:
        for _ in range(max(1, self._steps_in(_SECONDS_TO_CLEAR) // LOOKS_TO_SETTLE)):
            if not self.is_over():
                return
            self.window.tick()
        problem = f"The ending still shows, {_SECONDS_TO_CLEAR:g} s after '{script}'."
        raise ScriptTimeout(f"{problem}\nMend that script, or the ending, in `rollcage setup`.")

    def _has_policy_stalled(self, earlier: np.ndarray | None) -> bool:
        """It has kept to one action that does nothing. Raises RunError if it is the game that has stalled."""
        try:
            self._check_progress(earlier)
        except RunError:
            has_fallen = any(each.has_fallen for each in self.operator.readings.followers.values())
            stall = self._steps_in(min(self.file.longest_still, self.file.longest_unchanged))
            is_in_a_rut = self._steps - self._same_since > stall
            if has_fallen or not is_in_a_rut or not self._answers_other_keys():
                raise
            return True
        return False

    def _answers_other_keys(self) -> bool:
        """With a reading or, if its picture was still, with that."""
        is_still = self._steps - self._still_since > self._steps_in(self.file.longest_still)
        picture = np.array(self.operator.sight.picture)
        for chord in (chord for group in self.controls.groups for chord in group):
            self.window.send(chord)
            for _ in range(LOOKS_TO_SETTLE):
                self.window.tick()
                self.operator.look()
                has_moved = is_still and not np.array_equal(picture, np.array(self.operator.sight.picture))
                if has_moved or any(self.operator.readings.changes.values()):
                    return True
        return False

    def _check_progress(self, earlier: np.ndarray | None) -> None:
        readings = self.operator.readings
        if any(readings.changes.values()):
            self._changed_at = self._still_since = self._steps
        elif earlier is None or not np.array_equal(earlier, self.operator.sight.picture):  # type: ignore[arg-type]
            self._still_since = self._steps
        if self._steps - self._still_since > self._steps_in(self.file.longest_still):
            problem = f"The picture has been still for {self.file.longest_still:g} s, so the game may have frozen."
            raise RunError(f"{problem}\nIf it is at a game over, mend the ending. If it may rest, raise longest_still.")
        for name in (name for name, follower in readings.followers.items() if follower.has_fallen):
            problem = f"The reading '{name}' fell, though it only rises, so an ending was missed."
            raise RunError(f"{problem}\nCheck the ending in `rollcage setup`.")
        if self.file.ending and self._steps - self._changed_at > self._steps_in(self.file.longest_unchanged):
            problem = (
                f"No reading has changed for {self.file.longest_unchanged:g} s, so an ending may have been missed."
            )
            raise RunError(f"{problem}\nCheck the ending in `rollcage setup`, or raise longest_unchanged.")

    def _observe(self) -> Any:
        parts = self._observe_parts()
        for name in self.file.observe:
            if not parts[name].any():  # an array may be unreadable for a time
                parts[name] = np.zeros(self._shapes[name], np.float32)
        return parts if self.file.observe else parts[PICTURE]

    def _observe_parts(self) -> dict[str, np.ndarray]:
        values = self.operator.readings.values
        parts = {name: np.nan_to_num(np.atleast_1d(values[name])).astype(np.float32) for name in self.file.observe}
        if not self.file.picture:
            return parts
        function = self.file.picture.function
        return {
            PICTURE: np.asarray(function(self.operator.pixels()) if function else self.operator.sight.picture)
        } | parts

    def _info(self) -> dict[str, Any]:
        values = self.operator.readings.values.items()
        return {name: value for name, value in values if isinstance(value, float) and not math.isnan(value)}

    def _steps_in(self, seconds: float, fewest: int = 1) -> int:
        return max(fewest, round(seconds / self.window.step_seconds))

    def _as_action(self, choices: list[int]) -> Any:
        return choices[0] if len(choices) == 1 else np.array(choices)


def _check_playable(file: GameFile) -> None:
    if not (file.keys or file.mouse):
        raise InputError(
            "The file lists no keys, so there is nothing to choose.\n  Add some, as `keys: [left, right]`."
        )
    if not (file.picture or file.observe):
        raise InputError("The file has no picture, so there is nothing to see.\n  List some readings in `observe`.")


def _space_for(part: np.ndarray) -> spaces.Box:
    if part.dtype == np.uint8:
        return spaces.Box(0, 255, part.shape, np.uint8)
    return spaces.Box(-np.inf, np.inf, part.shape, np.float32)
