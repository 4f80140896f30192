"""Tell a Python game's states apart exactly, by all that a snapshot of it would hold."""

import contextlib
import itertools
import random
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Self

import numpy as np

from rollcage.envs.game import Adapter
from rollcage.envs.generators import generators_of
from rollcage.envs.instance import OneCopy
from rollcage.envs.snapshots import GameState, games_in
from rollcage.playtesting.cells import are_clocks
from rollcage.playtesting.driver import Driver, GameFailed
from rollcage.playtesting.moves import random_moves

_EPISODES = 32  # that are played to find its clocks
_STEPS = 8


class Identity:
    """It leaves out the attributes that only count steps, with which no state would ever come twice."""

    def __init__(self, adapter: Adapter, use_hooks: bool) -> None:
        self.clocks: set[object] = set()
        self._state = GameState(adapter.env, use_hooks)
        self._layers = games_in(adapter.env)

    @classmethod
    def of(cls, driver: Driver, seed: int) -> Self | None:
        instance = driver.simulation.instance
        if not (driver.has_snapshots and isinstance(instance, OneCopy) and isinstance(instance.game, Adapter)):
            return None
        identity = cls(instance.game, use_hooks=driver.driving.way == "hooks")
        episodes = [identity._numbers_in_play(driver, seed, np.random.default_rng(each)) for each in range(_EPISODES)]
        names = list({name for episode in episodes for numbers in episode for name in numbers})
        tables = [[[numbers.get(name, 0.0) for name in names] for numbers in each] for each in episodes if each]
        if names:
            identity.clocks = set(itertools.compress(names, are_clocks(list(map(np.array, tables)))))
        return identity

    def now(self) -> bytes | None:
        """None where something in the state can't be read."""
        try:
            return self._state.fingerprint(
                each for name, each in self._state.parts().items() if name not in self.clocks
            )
        except Exception:  # each kind of handle refuses to be pickled with an error of its own
            return None

    def remember_clocks(self) -> Callable[[], None]:
        """Returns a function that sets them back to now, so that a time limit never comes."""
        times = {name: each for name, each in self._state.parts().items() if name in self.clocks}
        return partial(self._state.set_parts, times)

    def dice(self) -> bytes | None:
        """It changes if the game draws a random number."""
        return self._state.fingerprint([random.getstate(), np.random.get_state(), *generators_of(self._layers)])

    def _numbers_in_play(self, driver: Driver, seed: int, rng: np.random.Generator) -> list[dict[object, float]]:
        def numbers() -> dict[object, float]:
            return {name: float(each) for name, each in self._state.parts().items() if isinstance(each, Real)}

        episode = []
        with contextlib.suppress(GameFailed, OverflowError):
            driver.begin(seed)
            episode.append(numbers())
            for row in itertools.islice(random_moves(driver, rng, is_uniform=True), _STEPS):
                is_over = driver.step(row).ending
                episode.append(numbers())
                if is_over:
                    break
        return episode
