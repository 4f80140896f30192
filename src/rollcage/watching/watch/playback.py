"""Play, pause and step through the frames of one source."""

import time
from collections import deque
from typing import NamedTuple

from rollcage.watching.frames import Frame
from rollcage.watching.inspector import LineupInspector, PolicyOutput
from rollcage.watching.pacer import Pacer
from rollcage.watching.server import VIEW, Message, Page
from rollcage.watching.views import number
from rollcage.watching.watch.load import BUSY_RATE, Load
from rollcage.watching.watch.sources import FrameSource

_ENDING_SECONDS = 1.0  # for which a match's last frame stays
_FASTEST_SHOWN = 60  # views a second
_KEPT_FRAMES = 600  # to step back through
_KEPT_BYTES = 2**27
_SEEKING_SECONDS = 0.1  # between two views, on the way to a frame that has yet to be made
_TRACE = 120  # frames in the small charts of value and reward


class _Inspected(NamedTuple):
    """A frame, and what the policies of one checkpoint make of it."""

    frame: Frame
    outputs: dict[int, PolicyOutput]  # by agent
    policy_step: int | None  # of that checkpoint
    chosen_at: int | None  # the same of the one that chose its actions, where that is known
    stage: int | None


class Playback:
    """It keeps the latest frames, and publishes the view of the one that it has reached."""

    def __init__(self, source: FrameSource, page: Page, pacer: Pacer, load: Load) -> None:
        self.source = source
        self.is_paused = False
        self._page = page
        self._pacer = pacer
        self._load = load
        self._inspector = LineupInspector()
        self._kept: deque[_Inspected] = deque()
        self._place = -1
        self._sought: int | None = None  # a place that it has yet to reach
        self._agent: int | None = None  # None follows whoever decides
        self._shown_at = 0.0

    @property
    def is_moving(self) -> bool:
        return not self.is_paused or self._sought is not None

    @property
    def is_slowed(self) -> bool:
        return self._load.is_busy and self.source.rate > BUSY_RATE

    def handle(self, message: Message) -> None:
        match message:
            case {"do": "pause", "on": bool(is_paused)}:
                self.is_paused = is_paused
                self._sought = None
                self._pacer.restart()
                if not is_paused and self._place + 1 == self.source.length:
                    self._place = 0
            case {"do": "step", "by": -1 | 1 as by}:
                self._seek(self._place + int(by))
            case {"do": "seek", "to": int(place)} if place < self._length:
                self._seek(place)
            case {"do": "agent", "agent": int() | None as agent}:
                self._agent = agent
            case _:
                return
        self._show()

    def step(self) -> None:
        if self._sought is not None:
            self._seek(self._sought)
            self._show()
            return
        if not self._advance():
            self.is_paused = self.source.length is not None
            self._pacer.retry()
            self._show()
            return
        is_last = self._kept[self._place].frame.ending is not None
        rate = BUSY_RATE if self.is_slowed else self.source.rate
        self._pacer.hold(max(1 / rate, _ENDING_SECONDS if is_last else 0))
        if is_last or self._place == 0 or self._pacer.due - self._shown_at >= 1 / _FASTEST_SHOWN:
            self._show()

    def inspect_again(self) -> None:
        """With the checkpoint that the source has now."""
        self._inspector = LineupInspector()
        self._kept = deque(self._inspect(each.frame, each.chosen_at, each.stage) for each in self._kept)
        self._show()

    @property
    def _length(self) -> int:
        return self.source.length or len(self._kept)

    @property
    def _policy_step(self) -> int | None:
        return self.source.checkpoint.steps if self.source.checkpoint else None

    def _inspect(self, frame: Frame, chosen_at: int | None, stage: int | None) -> _Inspected:
        outputs = self._inspector.inspect(frame, self.source.checkpoint)
        return _Inspected(frame, outputs, self._policy_step, chosen_at, stage)

    def _seek(self, place: int) -> None:
        self.is_paused = True
        self._sought = None
        self._place = min(max(0, place), len(self._kept) - 1)
        deadline = time.monotonic() + _SEEKING_SECONDS
        for _ in range(place - self._place):
            if time.monotonic() > deadline:
                self._sought = place
                self._pacer.restart()
                return
            self._advance()

    def _advance(self) -> bool:
        if self._place + 1 == len(self._kept):
            if (frame := self.source.next()) is None:
                return False
            chosen_at = self._policy_step if self.source.has_chosen else None
            self._kept.append(self._inspect(frame, chosen_at, self.source.stage))
            size = sum(array.nbytes for seen in frame.agents.values() for array in seen.obs.values())
            if self.source.length is None and len(self._kept) > max(2, min(_KEPT_FRAMES, _KEPT_BYTES // (size + 1))):
                self._kept.popleft()
                return True
        self._place += 1
        return True

    def _show(self) -> None:
        if not self._kept:
            return
        match = self._match_so_far()
        frame = match[0].frame
        agent = self._agent
        if agent is None or agent not in frame.scores:
            agent = next((min(each.frame.agents) for each in match if each.frame.agents), min(frame.scores, default=0))
        latest = next((each for each in match if agent in each.frame.agents), match[0])
        played = [each for each in reversed(match) if agent in each.frame.scores]
        values = [each.outputs[agent].value for each in played if agent in each.outputs]
        output = latest.outputs.get(agent)
        view = self.source.viewer.view(frame, agent, latest.frame.agents.get(agent), output) | {
            "policyStep": latest.policy_step,
            "chosenAt": latest.chosen_at,
            "stage": latest.stage,
            "lacksMemory": bool(output and output.lacks_memory),
            "values": [number(value) for value in values if value is not None],
            "rewards": [number(each.frame.scores[agent].reward) for each in played if each.frame.step],
            "seenAt": latest.frame.step,
            "pinned": self._agent,
            "place": self._place,
            "length": self._length,
        }
        self._page.publish(VIEW, view)
        self._shown_at = time.monotonic()

    def _match_so_far(self) -> list[_Inspected]:
        """Its latest frames, newest first."""
        match = [self._kept[self._place]]
        for place in range(self._place - 1, max(-1, self._place - _TRACE), -1):
            if self._kept[place].frame.step != match[-1].frame.step - 1:
                break
            match.append(self._kept[place])
        return match
