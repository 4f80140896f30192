"""Play, pause and step through the frames of one source."""

import time
from collections import deque
from typing import NamedTuple

from rollcage.watching.frames import Frame
from rollcage.watching.inspector import LineupInspector, PolicyOutput
from rollcage.watching.pacer import Pacer
from rollcage.watching.server import VIEW, Message, Page
from rollcage.watching.views import Json, number
from rollcage.watching.watch.sources import FrameSource

_ENDING_SECONDS = 1.0  # for which a match's last frame stays
_FASTEST_SHOWN = 60  # views a second
_KEPT_FRAMES = 600  # to step back through
_KEPT_BYTES = 2**27
_TRACE = 120  # frames in the small charts of value and reward


class _Inspected(NamedTuple):
    """A frame, and what the policies of one checkpoint make of it."""

    frame: Frame
    outputs: dict[int, PolicyOutput]  # by agent
    policy_step: int | None


class Playback:
    """It keeps the latest frames, and publishes the view of the one that it has reached."""

    def __init__(self, source: FrameSource, page: Page, pacer: Pacer) -> None:
        self.source = source
        self.is_paused = False
        self._page = page
        self._pacer = pacer
        self._inspector = LineupInspector()
        self._kept: deque[_Inspected] = deque()
        self._place = -1
        self._agent: int | None = None  # None follows whoever decides
        self._shown_at = 0.0

    def status(self) -> Json:
        return {
            "paused": self.is_paused,
            "policyStep": self._kept[self._place].policy_step if self._kept else None,
            "sample": self.source.samples,
            "stage": self.source.stage,
            "note": self.source.note,
        }

    def handle(self, message: Message) -> None:
        match message:
            case {"do": "pause", "on": bool(is_paused)}:
                self.is_paused = is_paused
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
        if not self._advance():
            self.is_paused = self.source.length is not None
            self._pacer.retry()
            self._show()
            return
        is_last = self._kept[self._place].frame.ending is not None
        self._pacer.hold(max(1 / self.source.rate, _ENDING_SECONDS if is_last else 0))
        if is_last or self._place == 0 or self._pacer.due - self._shown_at >= 1 / _FASTEST_SHOWN:
            self._show()

    def inspect_again(self) -> None:
        """With the checkpoint that the source has now."""
        self._inspector = LineupInspector()
        self._kept = deque(self._inspect(each.frame) for each in self._kept)
        self._show()

    @property
    def _length(self) -> int:
        return self.source.length or len(self._kept)

    def _inspect(self, frame: Frame) -> _Inspected:
        checkpoint = self.source.checkpoint
        return _Inspected(frame, self._inspector.inspect(frame, checkpoint), checkpoint.steps if checkpoint else None)

    def _seek(self, place: int) -> None:
        self.is_paused = True
        for _ in range(place - self._place):
            self._advance()
        self._place = min(self._place, max(0, place))

    def _advance(self) -> bool:
        if self._place + 1 == len(self._kept):
            if (frame := self.source.next()) is None:
                return False
            self._kept.append(self._inspect(frame))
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
        played = [each for each in reversed(match) if agent in each.frame.scores and not each.frame.ending]
        values = [each.outputs[agent].value for each in played if agent in each.outputs]
        view = self.source.viewer.view(frame, agent, latest.frame.agents.get(agent), latest.outputs.get(agent)) | {
            "values": [number(value) for value in values if value is not None],
            "rewards": [number(each.frame.scores[agent].reward) for each in played],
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
