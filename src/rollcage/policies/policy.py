"""The policy that `rollcage.load` returns."""

import contextlib
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rollcage.envs.positions import TURN, Turn
from rollcage.errors import InputError, Mismatch, brief
from rollcage.nets.distribution import Distribution
from rollcage.policies import blas
from rollcage.policies.actor import TrainedActor, WrappingActor
from rollcage.policies.levels import checked_level
from rollcage.policies.saved import SavedPolicy
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Arrays, Leaf, ListTree, name_some, slots_in_use
from rollcage.spaces.values import Reader, squeezed

if TYPE_CHECKING:
    from rollcage.envs.live import LiveGames


class Policy:
    """A trained policy, with its normaliser and action scaling inside. It needs neither the game nor JAX."""

    def __init__(self, saved: SavedPolicy, seed: int | None = None) -> None:
        self._codec = ActionCodec(saved.role.action)
        self._distribution = Distribution(self._codec)
        self._rng = np.random.default_rng(seed)
        self._warned_of: set[str] = set()
        self._games: LiveGames | None = None
        self._load(saved)

    def __repr__(self) -> str:
        return f"<Policy: {self._saved.role}>"

    @property
    def deterministic(self) -> bool:
        """Whether it takes the likeliest action unless it is told otherwise. If not, it samples."""
        return self._saved.is_greedy("call")

    def act(
        self,
        obs: Any,
        state: Any = None,
        mask: Any = None,
        deterministic: bool | None = None,
        batched: bool | None = None,
        *,
        first: Any = None,
        agent: Any = None,
        game: Any = None,
        level: float = 1.0,
    ) -> tuple[Any, Any]:
        """Choose an action for one observation, or one for each of a batch.

        Args:
            obs: As the game gives it. A batch has one more leading axis on every array, or is a list of observations.
                In a batch, a `Sequence` has an entry for each row.
            state: What the last call returned, or None at the start of an episode.
            mask: The legal actions, unless the observation has an `action_mask` key.
            deterministic: True takes the likeliest action, and False samples. By default, the policy acts as it was
                found to play best; see `deterministic`.
            batched: Settles whether `obs` is a batch where its shape could mean either.
            first: For a batch, flags for the rows whose episode has just begun; their state is cleared.
            agent: Whose move it is, or for a batch whose each is. Needed only if its agents see the same.
            game: For a policy that searches: the game that `obs` is from, which is left as it was. For a JAX game,
                a pair of the game and its state. Other policies ignore it.
            level: From 0, a beginner, to 1, full strength.

        Returns:
            The action in the game's own structure, and the next state (None for a policy that has none).
        """
        turn = self._turn_in(game, agent)
        if turn and self._saved.search:
            agent = self._saved.search.game.agents[turn.agent]
        arrays, batched = self._read_whole(obs, batched, agent)
        batch = len(next(iter(arrays.values())))
        is_greedy = self.deterministic if deterministic is None else deterministic
        actor = self._player(checked_level(level), bool(is_greedy), searches=turn is not None)
        noise = None
        if level < 1 or not is_greedy:
            noise = self._distribution.draw_noise(self._rng, batch, extra=actor.extra_noise)
        legal = self._read_masks(mask, arrays, batched, batch)
        state = self._read_state(state, first, batch)
        if turn:
            if batch > 1:
                raise InputError("A search is of one position.\n  Call act() for each game, with its own observation.")
            arrays[TURN] = np.fromiter([turn], object)
        with blas.one_thread(batch * self._largest_product):
            rows, _, state = actor.step(arrays, legal, state, noise)
        if batched:
            action = self._codec.space.nest(self._codec.decode(rows))
        else:
            (action,) = self._codec.for_game(rows)
        return action, state or None

    def probabilities(self, obs: Any, state: Any = None, mask: Any = None, *, agent: Any = None) -> np.ndarray:
        """For a `Discrete` action: how likely each option is when the policy samples. A batch gets a row for each.

        The arguments are those of `act`. The state isn't advanced.
        """
        if [leaf.kind for leaf in self._codec.space.leaves] != ["discrete"]:
            raise InputError(f"Only a Discrete action has probabilities, not {self._codec.space}.\n  Use act().")
        arrays, batched = self._read_whole(obs, None, agent)
        batch = len(next(iter(arrays.values())))
        legal = self._read_masks(mask, arrays, batched, batch)
        logits = self._actor.decide(np, arrays, legal, self._read_state(state, None, batch), None).outputs
        logits = np.where(True if legal is None else legal, logits.astype(np.float64), -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        return chances if batched else chances[0]

    def _load(self, saved: SavedPolicy) -> None:
        self._saved = saved
        self._actor = saved.actor()
        self._last_player: tuple[object, TrainedActor | WrappingActor] | None = None  # with what it was made for
        self._reader = Reader(saved.role.as_declared().observation)
        self._largest_product = blas.largest_product(self._actor.inputs, saved.arrays)
        inputs = self._actor.inputs
        read_as_options = (item.leaf for item in inputs.items if item.is_categorical and item.name != AGENT_LEAF)
        self._categories = [] if inputs.clip else list(read_as_options)

    def _read_whole(self, obs: Any, batched: bool | None, agent: Any) -> tuple[Arrays, bool]:
        """With room for every item of its lists, and with the agent."""
        try:
            arrays, is_batch = self._read(obs, batched)
        except InputError:
            _refuse_if_not_unpacked(obs)
            raise
        if self._reader.overflows and not self._saved.drops_items:
            self._make_room(self._reader.longest_list)
            return self._read_whole(obs, batched, agent)
        if self._reader.overflows:
            self._warn_of_long_lists()
        if self._reader.warnings:
            self._warn_of_long_text()
        for leaf in self._categories:
            self._check_options(leaf, arrays)
        if self._saved.role.agents:
            arrays[AGENT_LEAF] = self._read_agents(agent, len(next(iter(arrays.values()))))
        return arrays, is_batch

    def _check_options(self, leaf: Leaf, arrays: Arrays) -> None:
        """The network has an input for each option, and none for any other value."""
        values = arrays[leaf.name]
        is_outside = (values < leaf.low) | (values > leaf.high)
        if leaf.has_slots:  # padding is zero, which may be no option
            counts = arrays[self._reader.space.count_of[leaf.name]]
            is_outside[~slots_in_use(counts, leaf.shape[0])] = False
        if is_outside.any():
            space = leaf.item if leaf.has_slots else leaf
            self._categories = [each for each in self._categories if each is not leaf]
            problem = f"Observation '{leaf.name}' holds {values[is_outside][0]}, which is outside {space}."
            remedy = "If the game has more options, widen its space, and train with start_from this run."
            warnings.warn(f"{problem} It is read as none of them, as in training.\n  {remedy}", stacklevel=5)

    def _make_room(self, items: int) -> None:
        capacity = self._reader.space.capacity
        self._load(self._saved.with_capacity(items))
        if self._reader.space.capacity < items:
            problem = f"A list has {items:,} items, and this policy's encoder has weights for {capacity}."
            raise InputError(f"{problem}\n  Pass only the first {capacity}, or train with a higher max_items.")

    def _read_agents(self, agent: Any, batch: int) -> np.ndarray:
        known = self._saved.role.agents
        names = [str(each) for each in agent] if isinstance(agent, list | np.ndarray) else [str(agent)] * batch
        if len(names) != batch or not set(names) <= set(known):
            problem = f"This policy plays agents that see the same, so it needs to know which, and got {brief(agent)}."
            raise InputError(f"{problem}\n  Pass agent=, or a list with one for each row: {name_some(known, 12)}.")
        return np.array([known.index(name) for name in names])

    def _turn_in(self, game: Any, agent: Any) -> Turn | None:
        search = self._saved.search
        if search and game is None:
            problem = "This policy searches, and plays far worse with its network alone."
            warnings.warn(f"{problem}\n  Pass the game too: act(obs, game=env).", stacklevel=3)
        if not search or game is None:
            return None
        from rollcage.envs.live import LiveGames

        self._games = self._games or LiveGames(self._saved.role, search.game)
        return self._games.turn_in(game, agent)

    def _player(self, level: float, is_greedy: bool, searches: bool) -> TrainedActor | WrappingActor:
        if level == 1 and not searches:
            return self._actor
        if self._last_player is None or self._last_player[0] != (level, is_greedy, searches):
            saved = self._saved if searches else replace(self._saved, search=None)
            actor = saved.player(level, is_greedy, seed=int(self._rng.integers(2**31)))
            self._last_player = (level, is_greedy, searches), actor
        return self._last_player[1]

    def _warn_of_long_lists(self) -> None:
        capacity = self._reader.space.capacity
        for name in sorted(self._reader.overflows.keys() - self._warned_of):
            self._warned_of.add(name)
            problem = f"This policy reads the first {capacity} items of '{name}', and drops the rest."
            warnings.warn(f"{problem} To read more, start_from it with a higher max_items.", stacklevel=4)

    def _warn_of_long_text(self) -> None:
        for leaf in self._reader.space.leaves:
            if leaf.name in self._reader.warnings and leaf.name not in self._warned_of:
                self._warned_of.add(leaf.name)
                problem = f"This policy reads the first {leaf.shape[-1]:,} bytes of '{leaf.name}', and drops the rest."
                warnings.warn(problem, stacklevel=4)

    def _read(self, obs: Any, batched: bool | None) -> tuple[Arrays, bool]:
        """[batch, *shape] for each leaf, and whether the caller gave a batch."""
        reader = self._reader
        if batched is not False and self._is_list_of_observations(obs):
            each = [reader.read(one) for one in obs]
            parts = [(leaf, np.stack([one[leaf.name] for one in each])) for leaf in reader.space.leaves]
            batched = True
        else:
            if batched is None and reader.space.capacity:
                batched = self._is_batch_with_lists(obs)
            parts = [(leaf, reader.to_array(leaf, value)) for leaf, value in reader.parts(obs, bool(batched))]
        if batched is None:
            is_one = all(self._is_one(leaf, array.shape) for leaf, array in parts)
            batched = not is_one and all(_is_batch(leaf, array.shape) for leaf, array in parts)
        arrays = {}
        for leaf, array in parts:
            fits = _is_batch(leaf, array.shape) if batched else squeezed(array.shape) == squeezed(leaf.shape)
            if not fits and leaf.is_text:
                raise Mismatch(f"Observation '{leaf.name}' takes one string.", "Pass a list of them only in a batch.")
            if not fits:
                problem = f"Observation '{leaf.name}' has shape {array.shape}, but the policy takes {leaf.shape}."
                raise Mismatch(problem, f"Pass that shape, or {('N', *leaf.shape)} for a batch.".replace("'", ""))
            arrays[leaf.name] = reader.cast(leaf, array.reshape(-1, *leaf.shape))
            reader.check_finite(leaf, arrays[leaf.name])
        sizes = {len(array) for array in arrays.values()}
        if len(sizes) > 1 or sizes == {0}:
            found = ", ".join(f"'{name}' has {len(array)}" for name, array in arrays.items())
            raise InputError(f"A batch needs the same number of rows in each part, at least one: {found}.")
        return arrays, batched

    def _is_list_of_observations(self, obs: Any) -> bool:
        """Only a nested space needs this: for any other, such a list reads as a batch in its usual form."""
        if isinstance(self._reader.space.tree, str | ListTree) or not isinstance(obs, list):
            return False
        return len(obs) > 0 and all(map(self._reader.fits, obs))

    def _is_batch_with_lists(self, obs: Any) -> bool:
        """A list has no shape to tell by. It is one observation if it reads as such with no spare axes."""
        space = self._reader.space
        trial = Reader(space)
        with contextlib.suppress(Mismatch):
            trial.read(obs)
            if trial.given_shapes.items() <= self._saved.given_shapes.items():
                return False
        try:
            parts = Reader(space).parts(obs, has_rows=True)
            return all(_is_batch(leaf, trial.to_array(leaf, part).shape) for leaf, part in parts)
        except Mismatch:
            return False

    def _is_one(self, leaf: Leaf, shape: tuple[int, ...]) -> bool:
        return shape in (leaf.shape, self._saved.given_shapes.get(leaf.name))

    def _read_masks(self, mask: Any, arrays: Arrays, batched: bool, batch: int) -> np.ndarray | None:
        codec = self._codec
        key = self._saved.role.mask_leaf
        if mask is None and key and codec.mask_width:
            mask = arrays[key]
            batched = True
        if mask is None:
            if self._saved.masked:
                problem = "This policy trained with action masks, and would choose illegal moves without one."
                raise InputError(f"{problem}\n  Pass mask=. Where every move is legal, that is all ones.")
            return None
        if not batched:
            mask = [mask]
        elif isinstance(mask, dict) or not hasattr(mask, "__len__") or len(mask) != batch:
            raise InputError(f"A batch of {batch} needs {batch} masks.\n  Pass one row of flags per observation.")
        rows = np.stack([codec.read_mask(row) for row in mask])
        for row in rows:
            codec.check_legal(row)
        return rows

    def _read_state(self, state: Any, first: Any, batch: int) -> Arrays:
        fresh = self._actor.initial_state(batch)
        if state is None:
            return fresh
        remedy = "Pass the state that the last call returned for the same batch, or None to start afresh."
        if not isinstance(state, dict) or state.keys() != fresh.keys():
            raise InputError(f"This state doesn't belong to this policy.\n  {remedy}")
        for name, value in state.items():
            if (shape := np.shape(value)) != fresh[name].shape:
                problem = f"The state's '{name}' has shape {shape}, but a batch of {batch} needs {fresh[name].shape}."
                raise InputError(f"{problem}\n  {remedy}")
        going_on = np.ones(batch, bool) if first is None else ~np.atleast_1d(first).astype(bool)
        if going_on.shape != (batch,):
            raise InputError(f"`first` has shape {going_on.shape}.\n  Pass one flag per observation: ({batch},).")
        for name, value in state.items():
            fresh[name][going_on] = np.asarray(value)[going_on]
        return fresh


def _is_batch(leaf: Leaf, shape: tuple[int, ...]) -> bool:
    return len(shape) > 0 and squeezed(shape[1:]) == squeezed(leaf.shape)


def _refuse_if_not_unpacked(obs: Any) -> None:
    if not isinstance(obs, tuple) or not obs or not isinstance(obs[-1], dict):
        return
    if len(obs) == 2:
        problem = "This looks like the pair that reset() returns, and act() takes only the observation."
        raise Mismatch(problem, "Unpack it: obs, info = env.reset()") from None
    if len(obs) == 5:
        problem = "This looks like all that step() returns, and act() takes only the observation."
        raise Mismatch(problem, "Unpack it: obs, reward, terminated, truncated, info = env.step(action)") from None
