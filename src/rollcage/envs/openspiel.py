"""`openspiel:NAME`: any OpenSpiel game, behind PettingZoo's turn-based API."""

from typing import Any

import numpy as np

from rollcage.errors import InputError, import_extra, shortened, suggestion

PREFIX = "openspiel:"


class OpenSpielGame:
    """Chance moves are drawn inside `step`, and players who would move at once take turns unseen."""

    def __init__(self, name: str, render_mode: str | None = None, **parameters: Any) -> None:
        from gymnasium.spaces import Box, Discrete  # a trainer reads only PREFIX, and needn't wait for this

        pyspiel = import_extra("pyspiel", "openspiel")
        game = _load(pyspiel, name, parameters)
        kinds = pyspiel.GameType
        if game.get_type().dynamics == kinds.Dynamics.SIMULTANEOUS:
            game = pyspiel.convert_to_turn_based(game)
        kind = game.get_type()
        has_tensor = kind.provides_information_state_tensor or kind.provides_observation_tensor
        if kind.dynamics == kinds.Dynamics.MEAN_FIELD or not has_tensor:
            reason = "is a mean-field game" if has_tensor else "gives no tensor to observe"
            raise InputError(f"OpenSpiel's {name} {reason}.\n  Choose another, or wrap it in a game of your own.")
        self._game = game
        self._sees_history = kind.provides_information_state_tensor
        self._shape = game.information_state_tensor_shape() if self._sees_history else game.observation_tensor_shape()
        self._observations = Box(-np.inf, np.inf, tuple(self._shape), np.float32)
        self._actions = Discrete(game.num_distinct_actions())
        self._rng = np.random.default_rng()
        self.metadata = {"hidden_information": kind.information != kinds.Information.PERFECT_INFORMATION}
        self.render_mode = render_mode
        self.agent_selection = ""
        self.possible_agents = [f"player_{index}" for index in range(game.num_players())]

    def observation_space(self, agent: str) -> Any:
        return self._observations

    def action_space(self, agent: str) -> Any:
        return self._actions

    def get_action_meanings(self) -> list[str]:
        state = self._game.new_initial_state()
        return [state.action_to_string(0, action) for action in range(self._actions.n)]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.state = self._game.new_initial_state()
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._returns = [0.0] * len(self.agents)
        self._go_to_next_turn()

    def step(self, action: int | None) -> None:
        if self._is_over:
            self.agents.remove(self.agent_selection)
            self.agent_selection = self.agents[0] if self.agents else ""
            return
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.state.apply_action(action)
        self._go_to_next_turn()

    def last(self) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        agent = self.agent_selection
        info = {}
        if not self._is_over:
            info["action_mask"] = np.zeros(self._actions.n, bool)
            info["action_mask"][self.state.legal_actions()] = True
        return self.observe(agent), self._cumulative_rewards[agent], self._is_over, False, info

    def observe(self, agent: str) -> np.ndarray:
        player = self.possible_agents.index(agent)
        state = self.state
        values = state.information_state_tensor(player) if self._sees_history else state.observation_tensor(player)
        return np.array(values, np.float32).reshape(self._shape)

    def render(self) -> str:
        """With hidden information, only what the mover may know."""
        kind = self._game.get_type()
        if not self.metadata["hidden_information"] or self._is_over:
            return str(self.state)
        if kind.provides_observation_string:
            return self.state.observation_string()
        return self.state.information_state_string() if kind.provides_information_state_string else ""

    def _go_to_next_turn(self) -> None:
        state = self.state
        while state.is_chance_node():
            outcomes = state.chance_outcomes()
            left = self._rng.random()
            state.apply_action(next((each for each, odds in outcomes if (left := left - odds) < 0), outcomes[-1][0]))
        returns = state.returns()
        if returns != self._returns:
            for agent, now, before in zip(self.possible_agents, returns, self._returns, strict=True):
                self._cumulative_rewards[agent] += now - before
            self._returns = returns
        self._is_over = state.is_terminal()
        self.agent_selection = self.possible_agents[0 if self._is_over else state.current_player()]


def _load(pyspiel: Any, name: str, parameters: dict[str, Any]) -> Any:
    """`name` may carry parameters too, as in `hex(board_size=6)`."""
    short_name = name.partition("(")[0]
    if short_name not in (known := pyspiel.registered_names()):
        remedy = "pyspiel.registered_names() lists them."
        raise InputError(f"OpenSpiel has no game '{short_name}'.{suggestion(short_name, known)}\n  {remedy}")
    try:
        given = pyspiel.game_parameters_from_string(name) | parameters
        return pyspiel.load_game(given.pop("name"), given)
    except (pyspiel.SpielError, TypeError) as error:
        remedy = f"Write its parameters as {PREFIX}{short_name}(key=value), or set env_args."
        raise InputError(f"OpenSpiel can't load {name}: {shortened(str(error), 300)}\n  {remedy}") from None
