"""The `play` page for a game that doesn't wait."""

import numpy as np

from rollcage.watching.play.session import PlaySession
from rollcage.watching.server import Message
from rollcage.watching.views import Json


class LiveSession(PlaySession):
    """It never pauses in mid-match, which would leave a gap in a recording. A person may use the game's own window."""

    speeds = (1,)
    _is_at_window = False

    def can_step(self) -> bool:
        return self._state == "playing"

    def step(self) -> None:
        choices = self._live.ask("choices_of_person")
        self._is_at_window = choices is not None
        for human in self._humans.values():
            if self._is_at_window:
                human.pressed = np.array(choices, np.float32)
            elif human.row(is_real_time=True) is None:
                human.pressed = human.idle_row()
        super().step()
        if self._state == "over" and self._is_at_window and not (self._has_met_goal or self._fault):
            self._begin()  # they are looking at the game, and not at the page

    def handle(self, message: Message) -> None:
        if message["do"] != "pace":
            super().handle(message)

    def _begin(self) -> None:
        """The game may have run on for long before the page opened, so the first match is only a picture."""
        is_first = not self._view
        super()._begin()
        if not is_first:
            self._state = "playing"
            self._show()

    def _resume(self) -> None:
        held = {agent: (human.held, human.pressed) for agent, human in self._humans.items()}
        self._begin()
        for agent, human in self._humans.items():
            human.held, human.pressed = held[agent]

    def _pause(self) -> None:
        for human in self._humans.values():
            human.release_keys()

    def _describe(self) -> Json:
        return super()._describe() | {"isLive": True}
