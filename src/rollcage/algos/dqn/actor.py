"""How DQN explores while it trains."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision
from rollcage.policies.network import NetworkActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class ExploringActor(NetworkActor):
    """Plays greedily, except for a share `epsilon` of its steps.

    Half of those are single random steps. The rest are runs of one random action, k steps long with odds of about 1/k
    (Dabney et al., 2021). A run holds a ranking of the options, so that it can go on when the first is forbidden.
    """

    extra_noise = 2

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays, hold: int) -> None:
        super().__init__(role, net_spec, arrays)
        self.extras = self.memory_extras
        self._log_limit = float(np.log(hold + 1))
        lengths = np.arange(1, hold + 1)
        self._mean_run = float(lengths @ np.log1p(1 / lengths)) / self._log_limit

    def initial_state(self, batch: int) -> Arrays:
        held = {"ranking": self.distribution.options, "steps_left": 1}
        return super().initial_state(batch) | {name: np.zeros((batch, size), np.float32) for name, size in held.items()}

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        assert noise is not None, "exploring has no greedy form"
        options = self.distribution.options
        outputs, after = self.network.step(xp, self.params, obs, state)
        uniform = xp.exp(-xp.exp(-noise[:, options : options + 2]))
        draw = uniform[:, :1]
        # The chances of beginning a single step and a run that give each half of `epsilon`, over time.
        epsilon = self.params["epsilon"]
        free_steps = 1 - epsilon / 2 + epsilon / 2 / self._mean_run
        single = epsilon / 2 / free_steps
        run = single / self._mean_run

        is_held = state["steps_left"] > 0
        length = xp.where(draw < run, xp.floor(xp.exp(uniform[:, 1:] * self._log_limit)), 1.0)
        after["ranking"] = xp.where(is_held, state["ranking"], noise[:, :options])
        after["steps_left"] = xp.where(is_held, state["steps_left"], length) - 1
        ranked = xp.where(is_held, state["ranking"], xp.where(draw < run + single, noise[:, :options], outputs))
        return Decision(self.distribution.pick(xp, ranked, None, mask, None), outputs, after, self.memory_in(after))
