"""A recipe for building copies of a game, in any process."""

import contextlib
import inspect
import re
import sys
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from rollcage.envs.batched.detect import adapt_batch, jax_library_of
from rollcage.envs.batched.game import BatchedGame
from rollcage.envs.game import Adapter, Game
from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.layers import Stack, own_attribute
from rollcage.envs.loading import imports
from rollcage.envs.loading.arguments import EnvContext, construct
from rollcage.envs.loading.batch_size import can_resize, with_size
from rollcage.envs.loading.detect import adapt
from rollcage.envs.loading.engines import EngineGame, engine_game
from rollcage.envs.loading.hidden_masks import expose_hidden_mask
from rollcage.envs.loading.import_watch import USUAL_LIMIT, watching_import
from rollcage.envs.loading.names import anchored, name_of, split_file_name
from rollcage.envs.loading.normalisers import take_off_normalisers
from rollcage.envs.loading.placeholders import Placeholders, is_free_port
from rollcage.envs.loading.process_state import GameFolder, ScriptArguments, folder_of, hide_our_arguments
from rollcage.envs.loading.registry import Registered, Registrations, find_spec, registered_here
from rollcage.envs.loading.rendering import RENDER_MODE, WINDOW_WARNING
from rollcage.envs.loading.wrappers import Wrapper, wrappers_in
from rollcage.envs.multi import DictGame, TurnGame
from rollcage.envs.newcomers import with_spare_seats
from rollcage.errors import InputError
from rollcage.spaces.lists import resize_game
from rollcage.spaces.spec import DEFAULT_CAPACITY, BatchTraits, GameSpec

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
    # For a run that began when games were taken exactly as they were built, normalising wrappers and all.
    as_built: bool = False
    launch_timeout: float = USUAL_LIMIT
    # Added to each instance's number, for a game that is opened beside those of a run.
    first_index: int = 0
    # The ids that the trainer's process knows; only a worker has them.
    registrations: Registrations | None = None

    def __post_init__(self) -> None:
        self._has_built = False

    @classmethod
    def of(cls, env: Any, args: Mapping[str, Any], action_repeat: int = 1, time_limit: int | None = None) -> Self:
        name: str | None
        if isinstance(env, str | Path):
            name = anchored(str(env).strip())
            target = registered_here(str(env))
            game = engine_game(name)
            if game and game.path is not None:
                name = f"{game.engine}:{Path(game.path).expanduser().resolve()}"
        else:
            name = name_of(env)
            target = env
        source = cls(name, dict(args), target, action_repeat, time_limit)
        if source.is_instance and args:
            raise InputError("env_args can't reach an environment that is already built.\n  Pass its class instead.")
        return source

    @property
    def is_instance(self) -> bool:
        is_pair = isinstance(self.target, tuple) and jax_library_of(self.target) is not None
        return is_pair or (hasattr(self.target, "step") and not inspect.isclass(self.target))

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
        file = split_file_name(self.name)
        return f"{file.path.name}:{file.attribute}" if file else self.name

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
        if self.is_instance or self.is_launched_by_hand:
            return 1
        if engine_game(self.name):
            return None
        with self.game_folder.entered():  # its import may change folder
            return getattr(self._factory(), "max_copies", None)

    def build(self, index: int, seed: int, batch: BatchTraits | None = None) -> Instance:
        """Instance number `index`. `batch` is the one that is wanted, once the game has shown that it makes them.

        Raises InputError where the name or the arguments are wrong, so that no retry would help.
        """
        index += self.first_index
        placeholders = Placeholders(index)
        try:
            args = placeholders.fill_in(self.args)
            if engine := engine_game(self.name):
                self._refuse_batched()
                if self.wrappers:
                    problem = f"wrappers go around a Python game, and {self.label} runs in an engine."
                    raise InputError(f"{problem}\n  Leave them out; see time_limit, action_repeat and net.frame_stack.")
                game = self._open_engine(engine, args, index, seed)
                instance: Instance = OneCopy(game, self.action_repeat)
            else:
                instance = self._open_python(args, index, seed, batch, placeholders)
        except BaseException:
            placeholders.release()
            raise
        weakref.finalize(instance, placeholders.release)
        return instance

    def describe(self, instance: Instance) -> GameSpec:
        """The spec for a run. A game that doesn't list its agents is played a little, to see whether they vary."""
        spec = resize_game(instance.spec, DEFAULT_CAPACITY if self.max_items is None else self.max_items)
        if self.max_items and not spec.capacity:
            raise InputError(f"max_items is for a Sequence observation, and {self.label} has none.\n  Leave it out.")
        game = instance.game if isinstance(instance, OneCopy) else None
        if isinstance(game, DictGame | TurnGame) and len(spec.roles) == 1:
            if self.max_agents or not game.lists_its_agents:
                return with_spare_seats(spec, game.survey(), self.max_agents, game.ids_are_declared)
        elif self.max_agents:
            problem = f"max_agents is for agents that come by name and share their spaces, and {self.label} has none."
            raise InputError(f"{problem}\n  Leave it out.")
        return spec

    def _open_engine(self, engine: EngineGame, args: dict[str, Any], copy: int, seed: int) -> Game:
        has_free_port = is_free_port(self.args.get("port")) and isinstance(args["port"], int)
        if engine.traits.adds_copy_to_port and has_free_port:
            args["port"] -= copy  # so that the engine arrives at the port that was claimed
        return engine.open(args, copy, seed, self.render_mode)

    def _open_python(
        self, args: dict[str, Any], index: int, seed: int, batch: BatchTraits | None, placeholders: Placeholders
    ) -> Instance:
        warnings = {}
        # A JAX game is the same functions for any number of copies, so its factory isn't told.
        copies = batch.copies if batch and batch.is_resizable and not batch.is_jax else None
        construct = partial(self._construct, args, index, seed, copies)
        try:
            env = self.target if self.is_instance else construct()
        except (SystemExit, ValueError, FileNotFoundError):  # as from a parser, or from reading an argument by hand
            if not self.script_arguments or self._has_built or len(sys.argv) < 2:
                raise
            env = self._without_script_arguments(construct)
            warnings["argv"] = "The game can't be built with the script's command-line arguments, so it sees none."
        self._has_built = True
        is_pair = isinstance(env, tuple) and jax_library_of(env)  # a gymnax game and its parameters
        stack = Stack(env[0] if is_pair else env)
        try:
            warnings |= self._arrange_wrappers(stack, placeholders)
            env = (stack.env, env[1]) if is_pair else stack.env
            wanted = batch.copies if batch else 1
            game = adapt_batch(env, wanted, self.action_repeat, self.time_limit, self.as_built) or self._adapt_one(env)
        except BaseException:
            with contextlib.suppress(Exception):
                stack.env.close()
            raise
        game.spec = replace(game.spec, wrappers=stack.altering())
        if isinstance(game, Adapter | BatchedGame):
            game.warnings |= warnings
        if not isinstance(game, BatchedGame):
            return OneCopy(game, self.action_repeat)
        if not self.is_instance and can_resize(self._factory(), args, copies, game.copies):
            game.allow_resizing()
        return game

    def _arrange_wrappers(self, stack: Stack, placeholders: Placeholders) -> dict[str, str]:
        """Returns warnings, by topic."""
        for wrapper in self.wrappers:
            self._import_from_folder()
            stack.add(wrapper.around(stack.env, placeholders), wrapper.label)
        warnings = {}
        if not self.as_built:
            if own_attribute(stack.env, "is_obs_emulated"):  # PufferLib's wrapper, which packs a Dict into bytes
                stack.remove(stack.layers[0])
            if names := take_off_normalisers(stack):
                reason = "training normalises for itself, and saves its statistics with the policy"
                warnings["normalisers"] = f"Took off {' and '.join(names)}: {reason}."
            expose_hidden_mask(stack)
        is_asked_for = "human" in (self.render_mode, self.args.get(RENDER_MODE))
        if not is_asked_for and any(own_attribute(layer.env, RENDER_MODE) == "human" for layer in stack.layers):
            warnings["window"] = WINDOW_WARNING
        return warnings

    def _adapt_one(self, env: Any) -> Game:
        self._refuse_batched()
        game = adapt(env)
        if isinstance(game, Adapter):
            game.as_built = self.as_built
            game.spec = replace(game.spec, may_draw=game.has_own_render())
            if self.render_mode:
                game.draw_for(self.render_mode, self.action_repeat)
        return game

    def _refuse_batched(self) -> None:
        if self.batched:
            problem = f"--batched builds a Gymnasium id as a batch, but {self.label} is a game with one copy."
            raise InputError(f"{problem}\n  Leave it out. A class or function that returns a batch needs no flag.")

    def _without_script_arguments(self, construct: Callable[[], Any]) -> Any:
        given = sys.argv[1:]
        del sys.argv[1:]
        try:
            return construct()
        except BaseException:
            sys.argv[1:] = given  # they weren't the cause
            raise

    def _construct(self, args: dict[str, Any], index: int, seed: int, copies: int | None) -> Any:
        folder = self.game_folder
        factory = self._factory(quiet=index > self.first_index)
        if self.registrations and not self._has_built:
            self.registrations.install()
        args = with_size(factory, args, copies, seed)
        if isinstance(factory, Registered):
            return folder.build(lambda: factory(args, self.render_mode))
        if not callable(factory):
            if (hasattr(factory, "step") or jax_library_of(factory)) and not args:
                return factory
            if inspect.ismodule(factory):
                raise InputError(f"{self.label} is a module.\n  {imports.naming_part_of(factory)}")
            raise InputError(f"{self.label} is a {type(factory).__name__}.\n  Name a class or a function.")
        context = EnvContext(args, index, self.copies)
        return folder.build(lambda: construct(self.label, factory, args, self.render_mode, context))

    def _factory(self, quiet: bool = False) -> Any:
        hide_our_arguments()
        if self.target is not None and not hasattr(self.target, "entry_point"):
            return self.target
        with watching_import(self.launch_timeout, quiet):
            return self._find() if self.target is None else Registered(self.target, self.batched)

    def _find(self) -> Any:
        assert self.name
        module, _, rest = self.name.rpartition(":")
        file = split_file_name(self.name)
        if not module and not file:  # a plain id imports nothing from `folder`, which someone else's run may name
            return Registered(self._spec(self.name), self.batched)
        self._import_from_folder()
        if file and not file.attribute:
            return imports.find(self.name)  # for its message
        imported = imports.import_file(file.path) if file else imports.import_module(module)
        if hasattr(imported, rest.partition(".")[0]):
            return imports.find(self.name)
        try:
            spec = self._spec(rest)
        except InputError:
            is_python_name = rest.replace(".", "_").isidentifier()
            has_version = re.search(r"-v\d+$", rest)
            if is_python_name or (file and not has_version):
                return imports.find(self.name)  # for its message
            raise
        return Registered(spec, self.batched)

    def _import_from_folder(self) -> None:
        if self.folder not in sys.path:
            sys.path.append(self.folder)

    def _spec(self, name: str) -> Any:
        if self.registrations:
            self.registrations.install()
        return find_spec(name, self.folder)


def source_for(env: object, settings: "Settings") -> Source:
    args = dict(settings.env_args)
    repeat = settings.action_repeat
    engine = engine_game(env) if isinstance(env, str) else None
    if engine and engine.traits.repeats_actions and repeat > 1:
        args = {"action_repeat": repeat} | args
        repeat = 1
    return replace(
        Source.of(env, args, repeat, settings.time_limit),
        copies=settings.envs,
        batched=settings.batched,
        wrappers=wrappers_in(settings.wrappers),
        max_agents=settings.max_agents,
        max_items=settings.max_items,
        launch_timeout=settings.faults.launch_timeout,
    )
