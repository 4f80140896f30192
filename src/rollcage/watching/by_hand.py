"""A game with people in it: pace the ticks, take their moves from the page, and keep their attempts."""

import contextlib
import dataclasses
import math
import time
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import numpy as np

from rollcage.console.messages import say
from rollcage.console.text import counted, quoted
from rollcage.envs.loading.engines import engine_game
from rollcage.errors import InputError
from rollcage.evaluation.api import GameToOpen
from rollcage.evaluation.matches import Evaluation, Matches, summarise
from rollcage.lineup.lineup import match_agents
from rollcage.signals import StopRequest
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import GameSpec
from rollcage.watching import controls
from rollcage.watching.attempts import Attempt, Attempts
from rollcage.watching.live import USUAL_RATE, LiveGame, open_live
from rollcage.watching.moments import Sight
from rollcage.watching.play import HUMAN, PlayOptions
from rollcage.watching.server import LEFT, VIEW, Message, Page, has_desktop, open_page
from rollcage.watching.views import Json, Viewer, number
from rollcage.workers.pool import Interrupted

_MOST_PEOPLE = 8
_POLL_SECONDS = 0.1
_REPLY_SECONDS = 0.4  # before a program answers a person's move, so that the two can be told apart
_LAST_LOOK_SECONDS = 5.0  # in which the last match can still be discarded
_SPEEDS = (0.1, 0.25, 0.5, 1, 2)
_LISTED_ATTEMPTS = 200

State = Literal["ready", "playing", "paused", "over", "done"]


class _Hands:
    """The function that a lineup seats for people. It is asked for their actions in the order of their seats."""

    __name__ = HUMAN

    def __init__(self) -> None:
        self.actions: deque[Any] = deque()

    def __call__(self, obs: Any) -> Any:
        return self.actions.popleft()


@dataclass
class _Person:
    """Someone in a seat."""

    codec: ActionCodec
    controls: controls.Controls
    held: np.ndarray  # the row that their keys make now
    pressed: np.ndarray | None = None  # at the last press since the last tick, so that a quick tap counts
    sight: Sight | None = None  # their latest

    def let_go(self) -> None:
        self.held = np.array([value or 0 for value in self.controls.rest], np.float32)
        self.pressed = None

    def illegal_choices(self, row: np.ndarray) -> dict[int, np.ndarray]:
        """For each column whose choice the mask forbids, which options it allows."""
        if self.sight is None or self.sight.mask is None or not self.codec.counts:
            return {}
        by_column = np.split(self.sight.mask, np.cumsum(self.codec.counts)[:-1])
        return {column: legal for column, legal in enumerate(by_column) if not legal[int(row[column])]}

    def take_action(self) -> Any:
        """In real time a move must be made, so an illegal one becomes the resting one, or the first legal one."""
        row = (self.held if self.pressed is None else self.pressed).copy()
        self.pressed = None
        for column, legal in self.illegal_choices(row).items():
            rest = int(self.controls.rest[column] or 0)
            row[column] = rest if legal[rest] else legal.argmax()
        return self.codec.for_game(row[None])[0]


def play_by_hand(playable: GameToOpen, seats: dict[str, str], options: PlayOptions) -> Evaluation | None:
    """Ctrl-C is one of the usual ways to finish."""
    stop = StopRequest()
    with (
        stop.listening(),
        open_live(playable, stop, in_window=has_desktop()) as live,
        contextlib.ExitStack() as outputs,
    ):
        session = _Session(live, seats, options)
        folder = options.record and options.record.expanduser()
        recorder = outputs.enter_context(live.evaluator.recorder(folder, session.job)) if folder else None
        attempts = Attempts(recorder, folder)
        page = outputs.enter_context(open_page("play", options.port, options.in_browser))
        say("Play in the page. Ctrl-C finishes.")
        with contextlib.suppress(Interrupted):
            session.run(page, attempts, stop)
        session.finish()
    if folder and any(attempt.files and not attempt.is_discarded for attempt in attempts.ended):
        flags = f"--algo bc --data {quoted(folder)}"
        if len(session.job.players) > len(session.names) == 1:
            flags += f" --set {quoted(Path(f'bc.policies={session.names[0]}'))}"
        say(
            f"Recorded {counted(len(attempts.kept), 'whole episode')}.\nTo clone your play: rollcage train GAME {flags}"
        )
    if not attempts.kept:
        return None
    matches = Matches([attempt.episodes for attempt in attempts.kept], [False] * len(attempts.kept), steps=0)
    return summarise(matches, live.spec, session.names, live.evaluator.game.faults)


class _Session:
    """From the page's opening to its end."""

    _page: Page
    _attempts: Attempts

    def __init__(self, live: LiveGame, seats: dict[str, str], options: PlayOptions) -> None:
        self._live = live
        self._options = options
        self._spec = spec = live.spec
        if not options.seats:
            seats = {spec.agents[0]: HUMAN} | seats
        agents = [agent for agent, who in enumerate(match_agents(spec, seats)) if who == HUMAN]
        _check_seats(spec, agents)

        self._hands = _Hands()
        stored = live.evaluator.lineup({key: self._hands if who == HUMAN else who for key, who in seats.items()})
        job = live.evaluator.job(stored, options.sample)
        policies = stored.lineup.policies.values()
        self.names = [policy.name for policy in policies if policy.settings.function is self._hands]
        players = tuple(replace(player, acts_in_trainer=player.name in self.names) for player in job.players)
        self.job = replace(job, players=players, keep_infos=bool(options.record))
        self._request = live.evaluator.request(job, stored)

        self._meanings = live.meanings()
        self._viewer = Viewer(spec, self._meanings)
        own_keys = live.ask("get_keys_to_action")
        self._is_real_time = _runs_in_real_time(live, agents[0], has_keys=own_keys is not None)
        # In the order in which the collector asks for their actions.
        self._people: dict[int, _Person] = {}
        for agent in sorted(agents, key=lambda agent: spec.role_of[agent]):
            self._people[agent] = self._seat(agent, own_keys)
        self._shown_agent = agents[0]

        self._state: State = "ready"
        self._speed = 1.0
        self._due = 0.0
        self._ends_at = math.inf
        self._trouble = ""

    def run(self, page: Page, attempts: Attempts, stop: StopRequest) -> None:
        self._page = page
        self._attempts = attempts
        page.publish("game", self._describe())
        self._begin("ready")
        while not stop and time.monotonic() < self._ends_at:
            if self._state == "playing" and self._is_real_time and not page.is_watched:
                self._pause()
            until_due = self._due - time.monotonic() if self._can_step() else _POLL_SECONDS
            if message := page.receive(min(until_due, _POLL_SECONDS)):
                self._obey(message)
                self._show()
            elif self._can_step() and time.monotonic() >= self._due:
                self._step()

    def finish(self) -> None:
        self._attempts.end(is_whole=False)
        self._state = "done"
        self._show()

    def _seat(self, agent: int, own_keys: Any) -> _Person:
        codec = ActionCodec(self._spec.roles[self._spec.role_of[agent]].action)
        if own_keys is None:
            keys = controls.guess(codec, self._meanings, self._spec.turn_based, self._is_real_time)
        else:
            keys = controls.from_game(own_keys, codec, self._meanings)
        if not self._spec.turn_based:
            keys.avoid({key for other in self._people.values() for key in other.controls.keys})
        person = _Person(codec, keys, held=np.zeros(codec.width, np.float32))
        person.let_go()
        return person

    # Playing.

    def _begin(self, state: State) -> None:
        self._live.begin(self.job, self._request, always=self._people)
        for person in self._people.values():
            person.sight = person.pressed = None
        self._state = state if self._is_real_time else "playing"
        self._attempts_before = len(self._attempts.ended)
        self._ends_at = math.inf
        self._due = time.monotonic()
        self._look()

    def _deciding(self) -> list[_Person]:
        return [person for agent, person in self._people.items() if agent in self._live.now.sights]

    def _can_step(self) -> bool:
        if self._state != "playing":
            return False
        return self._is_real_time or all(person.pressed is not None for person in self._deciding())

    def _step(self) -> None:
        self._hands.actions.clear()
        self._hands.actions.extend(person.take_action() for person in self._deciding())
        began = time.monotonic()
        result = self._live.step()
        if result is None:
            self._trouble = f"The game failed, and this match ends here. {self._live.last_fault}"
            self._end_match(is_whole=False)
        else:
            _, rollout = result
            self._attempts.add(rollout)
            is_own_over = self._spec.endless and any(episode.policy in self.names for episode in rollout.episodes)
            if self._live.now.ending or is_own_over:
                self._end_match(is_whole=True)
        period = 1 / ((self._spec.frame_rate or USUAL_RATE) * self._speed)
        if self._is_real_time:
            self._due = max(self._due + period, began)  # a slow step isn't made up for
        elif self._deciding():
            self._due = began
        else:
            self._due = began + (_REPLY_SECONDS / self._speed if self._spec.turn_based else period)
        self._look()

    def _end_match(self, is_whole: bool) -> None:
        self._attempts.end(is_whole)
        self._state = "over"
        if len(self._attempts.kept) == self._options.episodes:
            self._ends_at = time.monotonic() + (_LAST_LOOK_SECONDS if self._options.record else 0)

    def _pause(self) -> None:
        self._state = "paused"
        for person in self._people.values():
            person.let_go()
        self._show()

    # Messages from the page.

    def _obey(self, message: Message) -> None:
        match message:
            case {"do": "keys", "agent": int(agent), "row": values} if agent in self._people:
                self._take_keys(agent, values, is_press=message.get("press") is True)
            case {"do": "go"} if self._state == "over" and self._ends_at < math.inf:
                self._ends_at = 0.0
            case {"do": "go"} if self._state == "over":
                self._trouble = ""
                self._begin("ready")
            case {"do": "go"} if self._state != "playing":
                self._resume()
            case {"do": word} if word in ("pause", LEFT) and self._state == "playing" and self._is_real_time:
                self._pause()
            case {"do": "again"}:
                self._start_again()
            case {"do": "discard", "attempt": int(index)} if 0 <= index < len(self._attempts.ended):
                self._attempts.discard(index)
                if len(self._attempts.kept) != self._options.episodes:
                    self._ends_at = math.inf
            case {"do": "pace", "realTime": bool(is_real_time), "speed": speed} if speed in _SPEEDS:
                self._change_pace(is_real_time and not self._spec.turn_based, speed)
            case {"do": "finish"}:
                self._ends_at = 0.0

    def _take_keys(self, agent: int, values: Any, is_press: bool) -> None:
        person = self._people[agent]
        if (row := controls.read_row(values, person.codec)) is None:
            return
        person.held = row
        if not is_press or self._state == "over":
            return
        if self._is_real_time:
            person.pressed = row
            if self._state != "playing":
                self._resume()
        elif agent in self._live.now.sights and not person.illegal_choices(row):
            person.pressed = row
            if self._can_step():  # at once, or the next key press would replace this one
                self._step()

    def _resume(self) -> None:
        self._state = "playing"
        self._due = time.monotonic()

    def _start_again(self) -> None:
        """Without the match under way, or the one that has just ended."""
        if len(self._attempts.ended) > self._attempts_before:
            self._attempts.discard(len(self._attempts.ended) - 1)
        self._attempts.abandon()
        self._trouble = ""
        self._begin("ready")

    def _change_pace(self, is_real_time: bool, speed: float) -> None:
        self._speed = speed
        if is_real_time != self._is_real_time:
            self._is_real_time = is_real_time
            for person in self._people.values():
                person.let_go()
            if self._state != "over":
                self._state = "paused" if is_real_time else "playing"

    # What the page shows.

    def _look(self) -> None:
        """Only people's own sights are ever sent, so a game's secrets stay secret."""
        now = self._live.now
        seeing = [agent for agent in self._people if agent in now.sights]
        for agent in seeing:
            self._people[agent].sight = now.sights[agent]
        if seeing and self._shown_agent not in seeing:
            self._shown_agent = seeing[0]
        self._view = self._viewer.view(now, self._shown_agent, self._people[self._shown_agent].sight)
        self._show()

    def _show(self) -> None:
        turns = {}
        for agent, person in self._people.items():
            if self._state != "over" and agent in self._live.now.sights and person.sight:
                mask = person.sight.mask
                legal = None if mask is None or mask.all() else np.flatnonzero(mask).tolist()
                turns[agent] = {"legal": legal, "chosen": person.pressed is not None and not self._is_real_time}
        status: Json = {"state": self._state, "turns": turns, "realTime": self._is_real_time, "speed": self._speed}
        status |= {"trouble": self._trouble, "isLast": self._ends_at < math.inf}
        self._page.publish(VIEW, self._view | status)
        if self._state != "playing" or not self._is_real_time:
            listed = list(enumerate(self._attempts.ended))[-_LISTED_ATTEMPTS:]
            rows = [self._describe_attempt(index, attempt) for index, attempt in listed]
            self._page.publish("attempts", {"rows": rows, "kept": len(self._attempts.kept)})

    def _describe_attempt(self, index: int, attempt: Attempt) -> Json:
        own = [episode.total_reward for episode in attempt.episodes if episode.policy in self.names]
        return {
            "index": index,
            "total": number(fmean(own)) if own else None,
            "steps": attempt.steps,
            "whole": attempt.is_whole,
            "discarded": attempt.is_discarded,
        }

    def _describe(self) -> Json:
        people = [
            {
                "agent": agent,
                "name": self._spec.agents[agent],
                "columns": controls.column_names(person.codec),
                "options": controls.option_names(person.codec, self._meanings),
                "board": _moves_are_columns(self._spec, agent, person.codec),
                **dataclasses.asdict(person.controls),
            }
            for agent, person in self._people.items()
        ]
        return {
            "title": _short_name(self._live.evaluator.game.source.label),
            "people": people,
            "turnBased": self._spec.turn_based,
            "rate": self._spec.frame_rate or USUAL_RATE,
            "speeds": _SPEEDS,
            "record": self._options.record and str(self._options.record),
            "episodes": self._options.episodes,
            "note": self._live.note,
        }


def _short_name(label: str) -> str:
    """Without a module's packages."""
    module, colon, name = label.rpartition(":")
    return label if module.endswith(".py") or "/" in label else module.rpartition(".")[2] + colon + name


def _check_seats(spec: GameSpec, agents: list[int]) -> None:
    if not agents:
        raise InputError("Other --seat flags take every agent before `human` can.\n  Give the person an agent by name.")
    if len(agents) > _MOST_PEOPLE:
        problem = f"That seats {len(agents)} people; a page takes up to {_MOST_PEOPLE}."
        raise InputError(f"{problem}\n  Name their agents, such as --seat {spec.agents[0]}=human.")
    if spec.batch and spec.batch.copies > 1 and not spec.batch.is_resizable:
        problem = f"This game steps {spec.batch.copies} copies at once, and a person can play only one."
        raise InputError(f"{problem}\n  Build it with one, such as with --set env_args.num_envs=1.")


def _runs_in_real_time(live: LiveGame, agent: int, has_keys: bool) -> bool:
    """Else it waits for each move. Grid worlds and card games have a frame rate too, but only for their films."""
    spec = live.spec
    role = spec.roles[spec.role_of[agent]]
    if spec.turn_based:
        return False
    if has_keys or engine_game(live.evaluator.game.source.name) or ActionCodec(role.action).reals:
        return True
    is_tabular = all(leaf.kind == "discrete" for leaf in role.observation.leaves)
    return spec.frame_rate is not None and not is_tabular and not role.mask_leaf


def _moves_are_columns(spec: GameSpec, agent: int, codec: ActionCodec) -> bool:
    """Whether a move is a column of a board, so that the picture itself can be clicked."""
    shapes = [leaf.shape for leaf in spec.roles[spec.role_of[agent]].observation.leaves if len(leaf.shape) in (2, 3)]
    is_one_choice = codec.width == len(codec.counts) == 1
    return spec.turn_based and is_one_choice and any(shape[1] == codec.mask_width != shape[0] for shape in shapes)
