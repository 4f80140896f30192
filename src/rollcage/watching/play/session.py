"""All the state of the `play` page: take people's moves from it, and step the game."""

from collections import deque
from pathlib import Path
from typing import Any, Literal

import numpy as np

from rollcage.signals import StopRequest
from rollcage.watching.live import USUAL_RATE, LiveGame
from rollcage.watching.pacer import Pacer
from rollcage.watching.play.controls import read_row
from rollcage.watching.play.humans import Human, HumanLineup
from rollcage.watching.play.matches import MatchLog
from rollcage.watching.server import LEFT, VIEW, Message, Page
from rollcage.watching.views import Json, Viewer

_REPLY_SECONDS = 0.4  # before a program answers a person's move, so that the two can be told apart
_SPEEDS = (0.1, 0.25, 0.5, 1, 2)

PlayState = Literal["ready", "playing", "paused", "over", "done"]


class PlaySession:
    """From the page's opening to its end. It ends after `goal` matches, if that is given."""

    def __init__(
        self, page: Page, live: LiveGame, lineup: HumanLineup, log: MatchLog, goal: int | None, record: Path | None
    ) -> None:
        self._page = page
        self._live = live
        self._lineup = lineup
        self._humans = lineup.humans
        self._log = log
        self._goal = goal
        self._record = record
        self._pacer = Pacer(page, _SPEEDS)
        self._viewer = Viewer(live.spec, lineup.meanings)
        self._is_real_time = lineup.suits_real_time
        self._state: PlayState = "ready"
        self._shown_agent = min(lineup.humans)
        self._view: Json = {}
        self._fault = ""

    def run(self, stop: StopRequest) -> None:
        self._page.publish("game", self._describe())
        self._begin()
        while not stop and self._state != "done":
            if self._is_running and not self._page.is_watched:
                self._pause()
            self._pacer.poll(self)

    def finish(self) -> None:
        self._log.end(is_whole=False)
        self._state = "done"
        self._show()

    def can_step(self) -> bool:
        if self._state != "playing":
            return False
        return self._is_real_time or all(human.pressed is not None for human in self._deciding())

    def step(self) -> None:
        spec = self._live.spec
        if not self._is_real_time:
            self._pacer.restart()
        self._lineup.actor.actions = deque(human.take_action() for human in self._deciding())
        if result := self._live.step():
            _, rollout = result
            self._log.add(rollout)
            is_over = spec.endless and any(episode.policy in self._lineup.names for episode in rollout.episodes)
            if self._live.now.ending or is_over:
                self._end_match(is_whole=True)
        else:
            self._fault = f"The game failed, and this match ends here. {self._live.last_fault}"
            self._end_match(is_whole=False)
        if self._is_real_time or not self._deciding():
            self._pacer.hold(_REPLY_SECONDS if spec.turn_based else 1 / (spec.frame_rate or USUAL_RATE))
        self._take_frame()

    def handle(self, message: Message) -> None:
        match message:
            case {"do": "keys", "agent": int(agent), "row": values} if agent in self._humans:
                self._take_keys(agent, values, is_press=message.get("press") is True)
            case {"do": "go"} if self._state == "over" and self._has_met_goal:
                self._state = "done"
            case {"do": "go"} if self._state == "over":
                self._begin()
            case {"do": "go"} if self._state != "playing":
                self._resume()
            case {"do": word} if word in ("pause", LEFT) and self._is_running:
                self._pause()
            case {"do": "again"}:
                if self._record and self._log.current.has_ended:
                    self._log.current.discard()
                self._begin()
            case {"do": "discard", "match": int(index)} if 0 <= index < len(self._log.ended):
                self._log.ended[index].discard()
                self._show_matches()
            case {"do": "pace", "realTime": bool(is_real_time)} if not self._live.spec.turn_based:
                self._change_pace(is_real_time)
            case {"do": "finish"}:
                self._state = "done"
        if self._state != "done":  # which `finish` shows, once the recording is whole
            self._show()

    @property
    def _is_running(self) -> bool:
        return self._state == "playing" and self._is_real_time

    @property
    def _has_met_goal(self) -> bool:
        return len(self._log.kept) == self._goal

    def _deciding(self) -> list[Human]:
        return [human for agent, human in self._humans.items() if agent in self._live.now.agents]

    def _begin(self) -> None:
        self._log.begin()
        self._live.begin(self._lineup.job, self._lineup.request, always=self._humans)
        for human in self._humans.values():
            human.seen = human.pressed = None
        self._state = "ready" if self._is_real_time else "playing"
        self._fault = ""
        self._pacer.restart()
        self._take_frame()

    def _end_match(self, is_whole: bool) -> None:
        """A recording waits after its last match, which may yet be discarded."""
        self._log.end(is_whole)
        self._state = "done" if self._has_met_goal and not self._record else "over"

    def _pause(self) -> None:
        self._state = "paused"
        for human in self._humans.values():
            human.release_keys()
        self._show()

    def _resume(self) -> None:
        self._state = "playing"
        self._pacer.restart()

    def _take_keys(self, agent: int, values: Any, is_press: bool) -> None:
        human = self._humans[agent]
        if (row := read_row(values, human.codec)) is None:
            return
        human.held = row
        if not is_press or self._state == "over":
            return
        if self._is_real_time:
            human.pressed = row
            if self._state != "playing":
                self._resume()
        elif agent in self._live.now.agents and not human.illegal_choices(row):
            human.pressed = row
            if self.can_step():  # at once, or the next key press would replace this one
                self.step()

    def _change_pace(self, is_real_time: bool) -> None:
        if is_real_time != self._is_real_time:
            self._is_real_time = is_real_time
            for human in self._humans.values():
                human.release_keys()
            if self._state != "over":
                self._state = "paused" if is_real_time else "playing"

    def _take_frame(self) -> None:
        """Only what people see is ever sent, so a game's secrets stay secret."""
        now = self._live.now
        seeing = [agent for agent in self._humans if agent in now.agents]
        for agent in seeing:
            self._humans[agent].seen = now.agents[agent]
        if seeing and self._shown_agent not in seeing:
            self._shown_agent = seeing[0]
        self._view = self._viewer.view(now, self._shown_agent, self._humans[self._shown_agent].seen)
        self._show()

    def _show(self) -> None:
        turns = {}
        for agent, human in self._humans.items():
            if self._state != "over" and human.seen and agent in self._live.now.agents:
                mask = human.seen.mask
                legal = None if mask is None or mask.all() else np.flatnonzero(mask).tolist()
                turns[agent] = {"legal": legal, "chosen": human.pressed is not None and not self._is_real_time}
        status: Json = {"state": self._state, "turns": turns, "realTime": self._is_real_time}
        status |= {"speed": self._pacer.speed, "fault": self._fault, "isLast": self._has_met_goal}
        self._page.publish(VIEW, self._view | status)
        if not self._is_running:
            self._show_matches()

    def _show_matches(self) -> None:
        self._page.publish("matches", self._log.describe(self._lineup.names))

    def _describe(self) -> Json:
        return {
            "title": _short_name(self._live.evaluator.game.source.label),
            "people": self._lineup.describe(),
            "turnBased": self._live.spec.turn_based,
            "rate": self._live.spec.frame_rate or USUAL_RATE,
            "speeds": self._pacer.speeds,
            "record": self._record and str(self._record),
            "episodes": self._goal,
            "note": self._live.note,
        }


def _short_name(label: str) -> str:
    """Without a module's packages."""
    module, colon, name = label.rpartition(":")
    return label if module.endswith(".py") or "/" in label else module.rpartition(".")[2] + colon + name
