"""Seat people in a game, as a policy whose actions come from the page."""

from collections import deque
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from rollcage.envs.loading.engines import engine_game
from rollcage.errors import InputError
from rollcage.lineup.lineup import match_agents
from rollcage.settings.cloning import HUMAN
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec
from rollcage.watching.frames import AgentFrame
from rollcage.watching.live import LiveGame
from rollcage.watching.play import controls
from rollcage.watching.play.survey import survey
from rollcage.watching.views import Json, column_names, option_names

_MOST_PEOPLE = 8


class HumanActor:
    """The function that a lineup seats for people. It is asked for their actions in the order of their seats."""

    __name__ = HUMAN

    def __init__(self) -> None:
        self.actions: deque[Any] = deque()

    def __call__(self, obs: Any) -> Any:
        return self.actions.popleft()


class Human:
    """Someone in a seat. Nothing is played for them that they didn't press, or leave at rest."""

    held: np.ndarray | None = None  # the row that their keys make now, if any
    pressed: np.ndarray | None = None  # at the last press since the last tick, so that a quick tap counts
    rest: np.ndarray | None = None  # the row of no key, if the game or the person has named one
    seen: AgentFrame | None = None  # their latest

    def __init__(self, codec: ActionCodec, keys: controls.Controls) -> None:
        self.codec = codec
        self.controls = keys

    def release_keys(self) -> None:
        self.held = self.pressed = None

    def illegal_columns(self, row: np.ndarray) -> list[int]:
        """Those whose choice the mask forbids."""
        if self.seen is None or self.seen.mask is None or not self.codec.counts:
            return []
        by_column = np.split(self.seen.mask, np.cumsum(self.codec.counts)[:-1])
        return [column for column, legal in enumerate(by_column) if not legal[int(row[column])]]

    def row(self, is_real_time: bool) -> np.ndarray | None:
        """What they would play now, or None if the game must wait. An illegal choice counts as no key."""
        for row in (self.pressed, self.held if is_real_time else None):
            if row is not None and self.rest is not None:
                row = row.copy()
                illegal = self.illegal_columns(row)
                row[illegal] = self.rest[illegal]
            if row is not None and not self.illegal_columns(row):
                return row
        return None

    def idle_row(self) -> np.ndarray:
        """For a game that won't wait: the row of no key, or else the first legal options."""
        row = np.array(self.controls.rest or np.zeros(self.codec.width) if self.rest is None else self.rest, np.float32)
        for column in self.illegal_columns(row):
            assert self.seen and self.seen.mask is not None
            row[column] = np.split(self.seen.mask, np.cumsum(self.codec.counts)[:-1])[column].argmax()
        return row

    def take_action(self, is_real_time: bool) -> Any:
        row = self.row(is_real_time)
        assert row is not None
        self.pressed = None
        return self.codec.for_game(row[None])[0]


class HumanLineup:
    """The job that plays a game with people in it, and those people."""

    def __init__(self, live: LiveGame, seats: dict[str, str], sample: bool | None, keep_infos: bool) -> None:
        self._spec = spec = live.spec
        agents = [agent for agent, who in enumerate(match_agents(spec, seats)) if who == HUMAN]
        _check_seats(spec, agents)

        self.actor = HumanActor()
        stored = live.evaluator.lineup({key: self.actor if who == HUMAN else who for key, who in seats.items()})
        job = live.evaluator.job(stored, sample)
        policies = stored.lineup.policies.values()
        self.names = [policy.name for policy in policies if policy.settings.function is self.actor]
        players = tuple(replace(player, acts_in_trainer=player.name in self.names) for player in job.players)
        self.request = live.evaluator.request(job, stored)

        self.meanings = live.spec.action_names
        game_keys = live.ask("get_keys_to_action")
        # By agent, in the order in which the collector asks for their actions.
        self.humans: dict[int, Human] = {}
        for agent in sorted(agents, key=lambda agent: spec.role_of[agent]):
            self.humans[agent] = self._seat(agent, game_keys)
        first = agents[0]
        self.suits_real_time = _suits_real_time(live, first, self.humans[first], has_keys=game_keys is not None)
        self.survey = survey(live.evaluator.game, agents, self.suits_real_time)
        self.job = replace(job, players=players, keep_infos=keep_infos, restores_by=self.survey.way)

    def describe(self) -> list[Json]:
        return [
            {
                "agent": agent,
                "name": self._spec.agents[agent],
                "columns": column_names(human.codec),
                "options": option_names(human.codec, self.meanings),
                "regions": self.survey.regions.get(agent, {}),
                **asdict(human.controls),
            }
            for agent, human in self.humans.items()
        ]

    def _seat(self, agent: int, game_keys: Any) -> Human:
        codec = ActionCodec(self._spec.roles[self._spec.role_of[agent]].action)
        if game_keys is None:
            keys = controls.guess(codec, self.meanings, self._spec.turn_based)
        else:
            keys = controls.from_game(game_keys, codec, self.meanings)
        if not self._spec.turn_based:
            keys.avoid({key for other in self.humans.values() for key in other.controls.keys})
        return Human(codec, keys)


def _check_seats(spec: GameSpec, agents: list[int]) -> None:
    if not agents:
        raise InputError("Other --seat flags take every agent before `human` can.\n  Give the person an agent by name.")
    if len(agents) > _MOST_PEOPLE:
        problem = f"That seats {len(agents)} people; a page takes up to {_MOST_PEOPLE}."
        raise InputError(f"{problem}\n  Name their agents, such as --seat {spec.agents[0]}=human.")
    if spec.batch and spec.batch.copies > 1 and not spec.batch.is_resizable:
        problem = f"This game steps {spec.batch.copies} copies at once, and a person can play only one."
        raise InputError(f"{problem}\n  Build it with one, such as with --set env_args.num_envs=1.")


def _suits_real_time(live: LiveGame, agent: int, human: Human, has_keys: bool) -> bool:
    """Else it waits for each move. Grid worlds and card games have a frame rate too, but only for their films."""
    spec = live.spec
    role = spec.roles[spec.role_of[agent]]
    if live.evaluator.game.source.real_time:
        return True
    if spec.turn_based:
        return False
    if engine_game(live.evaluator.game.source.name):
        return True
    if human.controls.rest is None:
        return False
    is_tabular = all(leaf.kind == "discrete" for leaf in role.observation.leaves)
    is_filmed = spec.frame_rate is not None and not is_tabular and not role.mask_leaf
    return has_keys or bool(human.codec.reals) or is_filmed
