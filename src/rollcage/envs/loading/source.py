"""A recipe for building copies of a game, in any process."""

import inspect
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from rollcage.envs.batched.detect import is_gymnax_pair
from rollcage.envs.instance import Instance
from rollcage.envs.loading.building import build_python_game
from rollcage.envs.loading.engines import EngineLaunch, engine_game
from rollcage.envs.loading.factories import find_factory
from rollcage.envs.loading.import_watch import USUAL_LIMIT
from rollcage.envs.loading.names import anchored, name_of, path_in, with_path
from rollcage.envs.loading.placeholders import Placeholders
from rollcage.envs.loading.process_state import GameFolder, ScriptArguments, folder_of
from rollcage.envs.loading.registry import Registrations, registered_here
from rollcage.envs.loading.wrappers import Wrapper, wrappers_in
from rollcage.envs.meanings import action_names
from rollcage.errors import InputError
from rollcage.spaces.fitting import game_without_text, resize_game
from rollcage.spaces.game import BatchTraits, GameSpec
from rollcage.spaces.spec import DEFAULT_CAPACITY

if TYPE_CHECKING:
    from rollcage.settings.tree import Settings


@dataclass
class Source:
    """A game's name or factory, its arguments, and what it needs from the process that it was named in."""

    # First, so that a worker has them before unpickling `target` imports the game.
    script_arguments: ScriptArguments | None = field(default=None, kw_only=True)
    # What `config.yaml` calls the game; None where no text can find it again.
    name: str | None
    args: dict[str, Any] = field(default_factory=dict)
    # A class, a factory, an instance or a Gymnasium spec, where the user handed us one.
    target: Any = None
    action_repeat: int = 1
    time_limit: int | None = None
    real_time: float | None = None  # ticks a second
    render_mode: str | None = None
    # The working directory that the game was named from: its modules and relative paths start there.
    folder: str = field(default_factory=lambda: str(Path.cwd()))
    # How many copies there will be, if that is known before the first is built.
    copies: int | None = None
    # Build a Gymnasium id as a batch.
    batched: bool = False
    wrappers: tuple[Wrapper, ...] = ()
    max_agents: int | None = None
    # The capacity of its lists, if not the default. 0 skips them, for a run that began without any.
    max_items: int | None = None
    reads_text: bool = True  # False for a run that began without any
    # What its run has seen of it so far. A game that can grow keeps seats for all of that.
    known: GameSpec | None = None
    # For a run that began when games were taken exactly as they were built, normalising wrappers and all.
    as_built: bool = False
    launch_timeout: float = USUAL_LIMIT
    # Added to each instance's number, for a game that is opened beside those of a run.
    first_index: int = 0
    # The ids that the trainer's process knows; only a worker has any.
    registrations: Registrations = field(default_factory=Registrations)

    @classmethod
    def of(cls, env: Any, args: Mapping[str, Any], **fields: Any) -> Self:
        if not isinstance(env, str | Path):
            source = cls(name_of(env), dict(args), env, **fields)
            if source.is_instance and args:
                problem = "env_args can't reach an environment that is already built."
                raise InputError(f"{problem}\n  Pass its class instead.")
            return source
        name = anchored(str(env).strip())
        if (game := engine_game(name)) and game.path is not None:
            name = f"{game.engine}:{Path(game.path).expanduser().resolve()}"
        return cls(name, dict(args), registered_here(str(env)), **fields)

    @property
    def is_instance(self) -> bool:
        return is_gymnax_pair(self.target) or (hasattr(self.target, "step") and not inspect.isclass(self.target))

    @property
    def is_launched_by_hand(self) -> bool:
        """In an engine's editor."""
        game = engine_game(self.name)
        return game is not None and game.path is None

    @property
    def label(self) -> str:
        """A short name for messages."""
        if self.name is None:
            return getattr(self.target, "__name__", type(self.target).__name__)
        path = path_in(self.name)
        return with_path(self.name, path.name) if path else self.name

    @cached_property
    def game_folder(self) -> GameFolder:
        """Shared by the games of one file or module."""
        module, _, _ = (self.name or "").rpartition(":")
        return folder_of(module or self.label)

    def for_worker(self) -> "Source":
        is_spec = hasattr(self.target, "entry_point")
        return replace(
            self,
            # A name is safer to send than a pickle, which a worker might fail to import.
            target=None if self.name and not is_spec else self.target,
            script_arguments=None if self.target is None else ScriptArguments.of_this_process(),
            registrations=Registrations.of_this_process(),
        )

    def max_copies(self) -> int | None:
        """How many instances can exist at once, if the game says."""
        if self.is_instance:
            return 1
        if game := engine_game(self.name):
            return game.module.max_copies(game.path)
        with self.game_folder.entered():  # its import may change folder
            return getattr(find_factory(self), "max_copies", None)

    def build(self, index: int, seed: int, batch: BatchTraits | None = None) -> Instance:
        """Instance number `index`. `batch` is the one that is wanted, once the game has shown that it makes them.

        Raises InputError where the name or the arguments are wrong, so that no retry would help.
        """
        placeholders = Placeholders(index + self.first_index)
        try:
            instance = self._launch_engine(placeholders, seed) or build_python_game(self, placeholders, seed, batch)
        except BaseException:
            placeholders.release()
            raise
        weakref.finalize(instance, placeholders.release)
        return instance

    def describe(self, instance: Instance) -> GameSpec:
        """The spec for a run."""
        spec = instance.spec if self.reads_text else game_without_text(instance.spec)
        spec = resize_game(spec, DEFAULT_CAPACITY if self.max_items is None else self.max_items)
        if self.max_items and not spec.capacity:
            raise InputError(f"max_items is for a Sequence observation, and {self.label} has none.\n  Leave it out.")
        if not engine_game(self.name):
            spec = replace(spec, action_names=action_names(instance))
            if self.real_time and self.action_repeat > 1:
                problem = "In real time an action holds until the next, so action_repeat would add no time to it."
                raise InputError(f"{problem}\n  Leave it out, and lower real_time.")
        if self.real_time:
            spec = replace(spec, frame_rate=self.real_time)
        seated = instance.with_spare_seats(spec, self.max_agents)
        if self.max_agents and not seated:
            problem = f"max_agents is for agents that come by name and share their spaces, and {self.label} has none."
            raise InputError(f"{problem}\n  Leave it out.")
        return seated or spec

    def refuse_batched(self) -> None:
        """For a game that has turned out to be no batch."""
        if self.batched:
            problem = f"--batched builds a Gymnasium id as a batch, but {self.label} is a game with one copy."
            raise InputError(f"{problem}\n  Leave it out. A class or function that returns a batch needs no flag.")

    def _launch_engine(self, placeholders: Placeholders, seed: int) -> Instance | None:
        """None for a game written in Python."""
        game = engine_game(self.name)
        if game is None:
            return None
        self.refuse_batched()
        if self.wrappers:
            problem = f"wrappers go around a Python game, and {self.label} runs in an engine."
            raise InputError(f"{problem}\n  Leave them out; see time_limit, action_repeat and net.frame_stack.")
        launch = EngineLaunch(
            game.path,
            placeholders.fill_in(self.args),
            placeholders.copy,
            seed,
            self.render_mode,
            self.action_repeat,
            placeholders.port,
            self.known,
        )
        return game.module.open_engine(launch)


def source_for(env: object, settings: "Settings") -> Source:
    return Source.of(
        env,
        settings.env_args,
        action_repeat=settings.action_repeat,
        time_limit=settings.time_limit,
        real_time=settings.real_time,
        copies=settings.envs,
        batched=settings.batched,
        wrappers=wrappers_in(settings.wrappers),
        max_agents=settings.max_agents,
        max_items=settings.max_items,
        launch_timeout=settings.faults.launch_timeout,
    )
