"""A user's own game, in mid-match, as `Policy.act` is given it to search."""

from typing import Any

from rollcage.envs.batched.detect import jax_library_of
from rollcage.envs.lookahead import PythonLookahead
from rollcage.envs.positions import Lookahead, Turn
from rollcage.errors import InputError, brief
from rollcage.spaces.game import Role
from rollcage.spaces.search import SearchTraits
from rollcage.spaces.spec import name_some


class LiveGames:
    """It keeps the lookahead of the game that it was last given."""

    def __init__(self, role: Role, traits: SearchTraits) -> None:
        self._role = role
        self._traits = traits
        self._last: tuple[Any, Lookahead] | None = None
        self._state: Any = None  # of a JAX game

    def turn_in(self, game: Any, agent: Any) -> Turn:
        """`agent` is the mover, for a game that doesn't say."""
        agents = self._traits.agents
        _check_under_way(game)
        if isinstance(game, tuple) and len(game) == 2 and jax_library_of(game[0]):
            game, self._state = game
            mover = agents[int(getattr(self._state, "current_player", 0))] if len(agents) > 1 else agent
        else:
            self._state = None
            mover = getattr(game, "agent_selection", agent)
        if not self._last or self._last[0] is not game:
            self._last = game, self._lookahead_of(game)
        if len(agents) > 1 and str(mover) not in agents:
            problem = f"A search needs to know whose move it is, and got {brief(mover)}."
            raise InputError(
                f"{problem}\n  Pass the game that it was trained on, or agent= as one of: {name_some(agents, 12)}."
            )
        return Turn(self._last[1], copy=0, agent=agents.index(str(mover)) if len(agents) > 1 else 0)

    def _lookahead_of(self, game: Any) -> Lookahead:
        if library := jax_library_of(game):
            return self._jax_lookahead(library, game)
        if not callable(getattr(game, "step", None)):
            problem = f"game is {brief(game)}, which has no step()."
            raise InputError(f"{problem}\n  Pass the environment itself or, for a JAX game, (env, state).")
        if self._traits.way == "replay":
            problem = "This game's state can't be copied, and act() doesn't know the moves that led to it."
            raise InputError(f"{problem}\n  Add get_state() and set_state(state), and resume the run for a moment.")
        return PythonLookahead(game, self._role, len(self._traits.agents), self._traits.way)

    def _jax_lookahead(self, library: str, game: Any) -> Lookahead:
        if self._state is None:
            raise InputError("A JAX game doesn't hold its state.\n  Pass game=(env, state).")
        from rollcage.envs.batched.jax_lookahead import JaxLookahead
        from rollcage.envs.batched.jax_rules import RULES

        return JaxLookahead.of_one_copy(RULES[library](game), lambda: self._state)


def _check_under_way(game: Any) -> None:
    if isinstance(game, type):
        raise InputError(f"game is the class {game.__name__}.\n  Pass the environment that is being played.")
    if hasattr(type(game), "last") and not hasattr(game, "agent_selection"):
        raise InputError("This game has no match under way.\n  Call its reset() first.")
    has_ended = [getattr(game, name, None) for name in ("terminations", "truncations")]
    mover = getattr(game, "agent_selection", None)
    if any(isinstance(flags, dict) and flags.get(mover, not flags) for flags in has_ended):
        raise InputError("The match is over for that agent, so there is no move to search for.\n  Step it with None.")
