"""Where information is hidden, PPO settles at play that is hard to exploit."""

from types import SimpleNamespace

import numpy as np
import pytest
from helpers import game
from opponents.turn_games import HighCard

import rollcage
from rollcage.algos.common.flat import Packing
from rollcage.algos.ppo.magnet import Magnet
from rollcage.runs.checkpoints import Checkpoints


def test_the_magnet_follows_ever_more_slowly_and_carries_on_from_a_checkpoint():
    """It starts at the first weights. The next move it 1/10.1 of the way, and those after 1/10.2."""
    packing = Packing({"w": np.zeros(1, np.float32)})
    update = SimpleNamespace(log_probs=lambda weights, stats, batch: weights)
    magnet = Magnet(update, packing, {})
    for weight in (5.0, 15.1):
        magnet.follow(np.float32([weight]))
    assert magnet.log_probs({}, None) == pytest.approx([6.0])

    resumed = Magnet(update, packing, magnet.arrays())
    resumed.follow(np.float32([16.2]))
    assert resumed.log_probs({}, None) == pytest.approx([7.0])


@pytest.mark.integration
def test_a_card_player_samples_and_keeps_its_magnet_over_a_resume(tmp_path):
    def updates():
        return Checkpoints(tmp_path).load(False, for_training=True).training["main"]["magnet.updates"]

    rollcage.train(game("HighCard", "opponents/turn_games.py"), steps=16_384, out=tmp_path, workers=0, quiet=True)
    before = updates()
    policy = rollcage.load(rollcage.resume(tmp_path, steps=32_768, quiet=True))
    assert updates() > before
    assert not policy.deterministic

    env = HighCard()
    env.reset(seed=0)
    env.cards = [4, 0]
    assert policy.probabilities(env.observe("ann"), agent="ann")[1] > 0.8


@pytest.mark.slow
def test_kuhn_poker_is_played_near_its_equilibrium(tmp_path):
    """Uniform play can be exploited for 0.46 chips a hand, and PPO with only an entropy bonus for about 0.15."""
    import pyspiel
    from open_spiel.python.policy import TabularPolicy, python_policy_to_pyspiel_policy

    policy = rollcage.load(rollcage.train("openspiel:kuhn_poker", steps=800_000, out=tmp_path, workers=0, quiet=True))
    poker = pyspiel.load_game("kuhn_poker")
    table = TabularPolicy(poker)
    for row, state in zip(table.action_probability_array, table.states, strict=True):
        row[:] = policy.probabilities(state.information_state_tensor(), mask=state.legal_actions_mask())
    assert pyspiel.exploitability(poker, python_policy_to_pyspiel_policy(table)) <= 0.03
