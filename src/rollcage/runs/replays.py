"""The replay file: a game's name, a seed and some actions, which together show a bug."""

import itertools
import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError

from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.envs.routes import JointActions, Route
from rollcage.errors import InputError, brief
from rollcage.files import DiskError, write_atomically, writing
from rollcage.runs.stages import storable
from rollcage.runs.stored_config import without_secrets
from rollcage.runs.stored_game import GAME_SETTINGS
from rollcage.settings.base import UNSAVED
from rollcage.settings.loading import to_config
from rollcage.settings.tree import Settings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.fitting import game_without_text
from rollcage.spaces.game import GameSpec

FORMAT = 1
FOLDER = "replays"
MOST_NUMBERS = 1_000_000  # in its actions
_MOST_BYTES = 32_000_000
_SETTINGS = (*GAME_SETTINGS, "max_agents")
# Of a run's faults.
_MOST_FOR_A_CAUSE = 3
_MOST_FILES = 100

Kind = Literal["crash", "hang", "bad_value", "not_repeatable", "soft_lock", "unwinnable", "reward_loop"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RoleShape(_Data):
    """What a replay needs of a game's spaces. Bounds are left out, since widening one may be the cure."""

    agents: int
    observation: dict[str, list[int]]
    choices: list[int]
    reals: int

    def __str__(self) -> str:
        return f"{self.agents} agent(s) that see {self.observation}, with choices {self.choices} and {self.reals} reals"


class ReplayedGame(_Data):
    """As a run's settings name it."""

    env: str | None
    folder: str  # that it was named from
    settings: dict[str, Any]
    attributes: dict[str, Any] = {}  # that are set before each reset
    spaces: list[RoleShape]

    @classmethod
    def of(cls, source: Source, spec: GameSpec, settings: Settings) -> Self:
        config = without_secrets(to_config(settings))
        kept = {key: config[key] for key in _SETTINGS if config.get(key)}
        return cls(env=source.name, folder=source.folder, settings=kept, spaces=shapes_of(spec))

    def with_attributes(self, values: Mapping[str, Any]) -> Self:
        stored = {name: storable(value) for name, value in values.items()}
        kept = {name: value for name, value in (self.attributes | stored).items() if value != UNSAVED}
        return self.model_copy(update={"attributes": kept})


class Replay(_Data):
    """One file."""

    format: Literal[1] = 1
    kind: Kind
    message: str
    level: str | None = None
    cause: str = ""  # the same for every way to one bug
    game: ReplayedGame
    seed: Annotated[int, Field(ge=0, lt=2**32)]
    cycle: Annotated[int, Field(ge=0)] = 0  # of a reward loop: how many of the last actions go round
    trap: Annotated[int, Field(ge=0)] = 0  # of a soft lock: how many distinct states it was seen to hold
    searched: Annotated[int, Field(ge=0, le=10**10)] = 0  # of a level that isn't proved unwinnable: steps spent in vain
    time_limit: Annotated[int, Field(ge=0)] = 0  # the steps of the longest match that was seen
    actions: list[list[FiniteFloat]]

    def route(self, spec: GameSpec, name: object) -> Route:
        """Raises InputError unless it is one that this game could be sent."""
        shapes = shapes_of(spec)
        if self.game.spaces not in (shapes, shapes_of(game_without_text(spec))):
            was, now = ("; ".join(map(str, each)) for each in (self.game.spaces, shapes))
            problem = f"{name} is for a game with {was}, and this one has {now}."
            raise InputError(
                f"{problem}\n  Name its own game with --env, or find the bug again with `rollcage playtest`."
            )
        route = JointActions(spec).route(self.seed, self.actions)
        if not route or self.cycle > route.steps or (self.kind == "reward_loop") != bool(self.cycle):
            raise _damaged(name, "its actions aren't in the game's space, or don't hold its cycle")
        return route

    def write(self, path: Path) -> None:
        """With a line for each step."""
        head = json.dumps(self.model_dump(exclude={"actions"}), indent=1, default=str).removesuffix("\n}")
        rows = (json.dumps([int(each) if each.is_integer() else each for each in row]) for row in self.actions)
        steps = ",".join(f"\n  {row}" for row in rows)
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, f'{head},\n "actions": [{steps}\n ]\n}}\n'.encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            if path.stat().st_size > _MOST_BYTES:
                raise _damaged(path, f"it is larger than {_MOST_BYTES // 10**6} MB")
            data = json.loads(path.read_bytes())
        except OSError as error:
            remedy = f"Name a file in the {FOLDER} folder of a playtest or a run."
            raise InputError(f"Can't read {path}: {error.strerror}.\n  {remedy}") from None
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            raise _damaged(path, f"it isn't JSON ({brief(str(error))})") from None
        if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
            raise InputError(f"{path} is in replay format {version}, which is newer.\n  Upgrade Rollcage.")
        try:
            replay = cls.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            raise _damaged(path, f"{'.'.join(map(str, first['loc'])) or 'its content'}: {first['msg']}") from None
        if sum(map(len, replay.actions)) > MOST_NUMBERS:
            raise _damaged(path, f"its actions hold more than {MOST_NUMBERS:,} numbers")
        if unknown := replay.game.settings.keys() - set(_SETTINGS):
            raise _damaged(path, f"{brief(unknown.pop())} is no setting of a game")
        return replay


class FaultReplays:
    """Writes the first few of each cause into a run's folder."""

    def __init__(self, run: Path, source: Source, spec: GameSpec, settings: Settings) -> None:
        self._folder = run / FOLDER
        self._game = ReplayedGame.of(source, spec, settings)
        self._counts = Counter[str]()

    def note_attributes(self, values: Mapping[str, Any]) -> None:
        """That a curriculum or a callback has set."""
        self._game = self._game.with_attributes(values)

    def keep(self, fault: Fault, route: Route) -> Path | None:
        kind = kind_of(fault)
        names = (self._folder / f"{kind}-{number}.json" for number in itertools.count(1))
        path = next((each for each in itertools.islice(names, _MOST_FILES) if not each.exists()), None)
        if not path or self._counts[fault.cause] == _MOST_FOR_A_CAUSE or route.actions.size > MOST_NUMBERS:
            return None
        self._counts[fault.cause] += 1
        actions = np.nan_to_num(route.actions).tolist()
        replay = Replay(
            kind=kind, message=fault.problem, cause=fault.cause, game=self._game, seed=route.seed, actions=actions
        )
        try:
            replay.write(path)
        except DiskError:  # the next checkpoint says so
            return None
        return path


def kind_of(fault: Fault) -> Kind:
    return "hang" if fault.kind == "hang" else "bad_value" if fault.kind in ("bad value", "mismatch") else "crash"


def shapes_of(spec: GameSpec) -> list[RoleShape]:
    shapes = []
    for index, role in enumerate(spec.as_declared().roles):
        codec = ActionCodec(role.action)
        seen = {leaf.name: list((leaf.item if leaf.has_slots else leaf).shape) for leaf in role.observation.leaves}
        agents = len(spec.seats(index))
        shapes.append(RoleShape(agents=agents, observation=seen, choices=list(codec.counts), reals=codec.reals))
    return shapes


def _damaged(name: object, reason: str) -> InputError:
    return InputError(f"{name} is no usable replay: {reason}.\n  Find the bug again with `rollcage playtest`.")
