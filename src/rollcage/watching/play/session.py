"""All the state of the `play` page: take people's moves from it, and step the game."""

import contextlib
import time
from collections import deque
from pathlib import Path
from typing import Literal

import numpy as np

from rollcage.envs.loading.engines import engine_game
from rollcage.errors import RollcageError
from rollcage.signals import StopRequest
from rollcage.watching.live import USUAL_RATE, LiveGame
from rollcage.watching.pacer import Pacer
from rollcage.watching.play.controls import read_row
from rollcage.watching.play.humans import Human, HumanLineup
from rollcage.watching.play.matches import Ending, MatchLog
from rollcage.watching.play.undo import History, Position
from rollcage.watching.server import LEFT, VIEW, Message, Page
from rollcage.watching.views import Json, Viewer
from rollcage.workers.supervisor import Interrupted

_REPLY_SECONDS = 0.4  # before a program answers a person's move, so that the two can be told apart
_PULSES_A_SECOND = 4  # when they stop, the page knows that the game is holding us up

PlayState = Literal["ready", "playing", "paused", "over", "done"]


class PlaySession:
    """From the page's opening to its end. It ends after `goal` matches, if that is given."""

    speeds: tuple[float, ...] = (0.1, 0.25, 0.5, 1, 2)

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
        self._pacer = Pacer(page, self.speeds)
        self._viewer = Viewer(live.spec, lineup.meanings)
        self._history = History()
        self._is_real_time = lineup.suits_real_time
        self._state: PlayState = "ready"
        self._shown_agent = min(lineup.humans)
        self._view: Json = {}
        self._fault = ""
        self._refused: Json = {"count": 0, "why": ""}  # of the presses that weren't played, and of the last

    def run(self, stop: StopRequest) -> None:
        """An error that ends it is shown in the page too."""
        self._page.publish("game", self._describe())
        try:
            with contextlib.suppress(Interrupted):
                self._begin()
                while not stop and self._state != "done":
                    self._page.publish("pulse", int(time.monotonic() * _PULSES_A_SECOND))
                    if self._is_running and not self._page.is_watched:
                        self._pause()
                    self._pacer.poll(self)
            self._log.end("stopped")
        except RollcageError as error:
            self._page.publish("error", str(error))
            raise
        self._state = "done"
        if self._view:
            self._show()

    def can_step(self) -> bool:
        return self._state == "playing" and all(human.row(self._is_real_time) is not None for human in self._deciding())

    def step(self) -> None:
        spec = self._live.spec
        has_waited = not self._is_real_time or time.monotonic() - self._pacer.due > self._tick_seconds
        if has_waited:
            self._pacer.restart()
        is_undoable = self._lineup.survey.way and not self._is_real_time and self._deciding()
        is_alive = not is_undoable or self._history.save(self._position())
        self._lineup.actor.actions = deque(human.take_action(self._is_real_time) for human in self._deciding())
        if is_alive and (result := self._live.step()):
            _, rollout = result
            self._log.add(rollout)
            is_over = spec.endless and any(episode.policy in self._lineup.names for episode in rollout.episodes)
            if is_over and not self._live.now.ending:  # the game has begun the next episode by itself, at 0
                self._live.now.scores = self._live.scores
            if self._live.now.ending or is_over:
                self._end_match("whole")
        else:
            self._fail(f"The game failed, and this match ends here. {self._live.last_fault}")
        if self._is_real_time or not self._deciding():
            self._pacer.hold(_REPLY_SECONDS if spec.turn_based else self._tick_seconds)
        self._take_frame()

    def handle(self, message: Message) -> None:
        match message:
            case {"do": "keys", "agent": int(agent)} if agent in self._humans:
                self._take_keys(agent, message)
            case {"do": "go"} if self._state == "over" and self._has_met_goal:
                self._state = "done"
            case {"do": "go"} if self._state == "over":
                self._begin()
            case {"do": "go"} if self._state != "playing":
                self._resume()
            case {"do": word} if word in ("pause", LEFT) and self._is_running:
                self._pause()
            case {"do": "again"}:
                if self._record and self._log.current.ending:
                    self._log.current.discard()
                self._begin()
            case {"do": "undo"} if self._can_undo:
                self._undo()
            case {"do": "discard", "match": int(index)} if 0 <= index < len(self._log.ended):
                self._log.ended[index].discard()
                self._show_matches()
            case {"do": "pace", "realTime": bool(is_real_time)} if not self._live.spec.turn_based:
                self._change_pace(is_real_time)
            case {"do": "finish"}:
                self._state = "done"
        if self._state != "done":  # which `run` shows, once the recording is whole
            self._show()

    @property
    def _tick_seconds(self) -> float:
        return 1 / (self._live.spec.frame_rate or USUAL_RATE)

    @property
    def _is_running(self) -> bool:
        return self._state == "playing" and self._is_real_time

    @property
    def _has_met_goal(self) -> bool:
        return len(self._log.kept) == self._goal

    @property
    def _can_undo(self) -> bool:
        return bool(self._history or self._choosers()) and self._state != "done"

    def _deciding(self) -> list[Human]:
        return [human for agent, human in self._humans.items() if agent in self._live.now.agents]

    def _choosers(self) -> list[Human]:
        """Those who have chosen a move, which waits for someone else's."""
        return [human for human in self._humans.values() if human.pressed is not None and not self._is_real_time]

    def _position(self) -> Position:
        return Position(self._live, self._log.progress, {agent: human.seen for agent, human in self._humans.items()})

    def _begin(self) -> None:
        self._log.begin()
        self._history.clear()
        self._live.begin(self._lineup.job, self._lineup.request, always=self._humans)
        for human in self._humans.values():
            human.seen = human.pressed = None
        self._state = "ready" if self._is_real_time else "playing"
        self._fault = ""
        self._pacer.restart()
        self._take_frame()

    def _end_match(self, ending: Ending) -> None:
        """A recording waits after its last match, which may yet be discarded."""
        self._log.end(ending)
        self._state = "done" if self._has_met_goal and not self._record else "over"

    def _fail(self, why: str) -> None:
        self._fault = why
        self._history.clear()
        self._end_match("fault")

    def _undo(self) -> None:
        """The last move that a person made, and whatever answered it."""
        if choosers := self._choosers():
            for human in choosers:
                human.pressed = None
        elif position := self._history.go_back():
            self._live = position.live
            self._log.go_back(position.progress)
            for agent, seen in position.seen.items():
                self._humans[agent].seen = seen
            self._state = "playing"
            self._take_frame()
        else:
            self._fail("The game didn't come back to the position before that move, so this match ends here.")

    def _pause(self) -> None:
        self._state = "paused"
        for human in self._humans.values():
            human.release_keys()
        self._show()

    def _resume(self) -> None:
        self._state = "playing"
        self._pacer.restart()

    def _take_keys(self, agent: int, message: Message) -> None:
        human = self._humans[agent]
        was_released = human.held is None or bool((human.held != human.pressed).any())
        human.held = row = read_row(message.get("row"), human.codec)
        human.rest = read_row(message.get("rest"), human.codec)
        if row is None or message.get("press") is not True:
            return
        if why := self._why_not(agent, row, message.get("step")):
            self._refuse(why)
            return
        if human.pressed is not None and (was_released or not self._is_real_time):  # else a chord is growing
            self._refuse("Your next one took its place before the game stepped.")
        human.pressed = row
        if self._is_real_time and self._state != "playing":
            self._resume()
        elif not self._is_real_time and self.can_step():  # at once, or the next key press would replace this one
            self.step()

    def _why_not(self, agent: int, row: np.ndarray, shown_step: object) -> str:
        """Empty if the press can be played."""
        now = self._live.now
        if self._state == "over":
            return "The episode is over."
        if self._is_real_time:
            return ""
        if self._live.spec.turn_based and shown_step != now.step:  # it may be meant for another turn, or person
            return "It came before this position was shown."
        if agent not in now.agents:
            return "It wasn't your turn."
        return "It wasn't legal." if self._humans[agent].illegal_columns(row) else ""

    def _refuse(self, why: str) -> None:
        self._refused = {"count": self._refused["count"] + 1, "why": why}

    def _change_pace(self, is_real_time: bool) -> None:
        if is_real_time != self._is_real_time:
            self._is_real_time = is_real_time
            self._history.clear()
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
        if self._state != "done":
            self._show()

    def _show(self) -> None:
        turns = {}
        for agent, human in self._humans.items():
            if self._state not in ("over", "done") and human.seen and agent in self._live.now.agents:
                mask = human.seen.mask
                legal = None if mask is None or mask.all() else np.flatnonzero(mask).tolist()
                turns[agent] = {"legal": legal, "chosen": human in self._choosers()}
        status = {
            "state": self._state,
            "turns": turns,
            "realTime": self._is_real_time,
            "speed": self._pacer.speed,
            "fault": self._fault,
            "result": self._log.current.result,
            "isLast": self._has_met_goal,
            "canUndo": self._can_undo,
            "refused": self._refused,
        }
        if not self._is_running:
            self._show_matches()
        self._page.publish(VIEW, self._view | status)

    def _show_matches(self) -> None:
        self._page.publish("matches", self._log.describe())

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
            "noUndo": self._lineup.survey.why_not,
        }


def _short_name(label: str) -> str:
    """Without a module's packages, or the folders around an engine's project."""
    if (game := engine_game(label)) and game.path:
        return Path(game.path).name
    module, colon, name = label.rpartition(":")
    return label if module.endswith(".py") or "/" in label else module.rpartition(".")[2] + colon + name
