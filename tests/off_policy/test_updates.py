"""Networks with no hidden layer, so that every value can be worked out by hand."""

import math

import jax
import numpy as np
import pytest
from gymnasium import spaces

from rollcage.algos.dqn.actor import ExploringActor
from rollcage.algos.dqn.learner import DQNUpdate
from rollcage.algos.off_policy.planning import choose_net_spec
from rollcage.algos.off_policy.state import CRITIC, Groups
from rollcage.algos.sac.update import SACUpdate
from rollcage.data.replay.transitions import TransitionBatch
from rollcage.nets.encoder import VECTOR
from rollcage.nets.network import Network
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role

ONE = {VECTOR: np.ones((1, 1), np.float32)}
BOUNDED, FREE = spaces.Box(-1, 1, (1,), np.float32), spaces.Box(-np.inf, np.inf, (1,), np.float32)
RNG = np.random.default_rng(0)


def parts(algo, action):
    role = compile_role(FREE, action)
    own = {"dqn.epsilon": 0.1} if algo == "dqn" else {}
    settings = build_settings({"algo": algo, "steps": 1, "net": {"hidden": [], "normalise": False}} | own)
    return Network(choose_net_spec(role, settings), role), role, settings


def dqn(action_space):
    network, role, settings = parts("dqn", action_space)
    return DQNUpdate(network, role, settings.dqn)


def sac(action):
    network, role, settings = parts("sac", action)
    return SACUpdate(network, role, settings.sac)


def layer(name, bias, *weights):
    return {f"{name}.b": np.float32(bias), f"{name}.w": np.float32([np.zeros(len(bias)), *weights])}


def batch(action=(0,), next_mask=()):
    mask = np.array([next_mask], bool)
    return TransitionBatch(ONE, np.ones_like(mask), np.float32([action]), np.float32([1]), np.float32([0.5]), ONE, mask)


def test_dqn_picks_with_the_trained_network_among_legal_actions_and_values_with_the_target():
    update = dqn(spaces.Discrete(3))
    trained = layer("actor.0", [1, 9, 2]) | layer("value", [0])
    slow = layer("actor.0", [6, 3, 0]) | layer("value", [10])
    assert update.target(trained, slow, batch(next_mask=[1, 1, 1])) == 1 + 0.5 * (10 + 3 - 3)
    assert update.target(trained, slow, batch(next_mask=[1, 0, 1])) == 1 + 0.5 * (10 + 0 - 3)
    assert update.loss(slow, batch(action=[0]), np.float32([11])) == (10 + 6 - 3 - 11) ** 2


def test_dqn_adds_up_the_advantages_of_several_choices():
    update = dqn(spaces.MultiDiscrete([2, 3]))
    params = layer("actor.0", [1, 3, 0, 0, 6]) | layer("value", [10])
    assert update.values(params, ONE[""], ONE, np.float32([[0, 2]])) == 10 + (1 - 2) + (6 - 2)


def test_the_target_network_trails_the_critic_and_not_the_actor():
    groups = Groups({CRITIC: {"w": np.float32([1])}, "actor": {"v": np.float32([1])}}, target_rate=0.25)
    state = groups.fresh_state({"w": np.float32([1]), "v": np.float32([1])})
    state = groups.descend(state, "actor", {"v": np.float32([3])}, lr=0.4)
    assert state.target == 1
    state = groups.descend(state, CRITIC, {"w": np.float32([3])}, lr=0.4)  # Adam's first step is the learning rate
    assert (state.weights[CRITIC][0], state.target[0]) == pytest.approx((0.6, 0.9), abs=1e-4)


@pytest.mark.parametrize(
    ("space", "action", "slope"), [(BOUNDED, math.tanh(1.3), 1 - math.tanh(1.3) ** 2), (FREE, 1.3, 1)]
)
def test_a_real_action_s_density_allows_for_its_squashing(space, action, slope):
    actor = layer("actor.0", [0.3, math.log(2)])
    proposal = sac(space).propose(actor, ONE[VECTOR], ONE, np.ones((1, 0), bool), np.float32([[0.5]]))
    density = math.exp(-0.125) / (2 * math.sqrt(2 * math.pi)) / slope
    assert (proposal.reals[0, 0], *proposal.entropies[0]) == pytest.approx((action, -math.log(density), 0), abs=1e-5)


def test_sac_s_target_takes_the_smaller_critic_averages_over_legal_choices_and_adds_entropy():
    update = sac(spaces.Tuple([spaces.Discrete(3), FREE]))
    actor = layer("actor.0", [0, math.log(3), 9, 2, 0]) | {"log_temperature": np.log(np.float32([0.1, 0.2]))}
    slow = layer("critic0.0", [1, 4, 8, 99], [0.5, 0, 0, 0]) | layer("critic1.0", [50, 0, 0, 0], [0, 0, 0, 0])
    target, _ = update.target(slow, actor, batch(next_mask=[1, 1, 0]), noise=np.zeros((1, 1), np.float32))
    value = 1 + 0.5 * 2 + (4 / 4 + 8 * 3 / 4)
    bonus = 0.1 * 0.5 * math.log(2 * math.pi) - 0.2 * (math.log(1 / 4) / 4 + math.log(3 / 4) * 3 / 4)
    assert target[0] == pytest.approx(1 + 0.5 * (value + bonus))
    loss, _ = update.critic_loss(slow, batch(action=[1, 4]), np.float32([10]))
    assert loss == pytest.approx(((1 + 2 + 8 - 10) ** 2 + 40**2) / 2)


@pytest.mark.parametrize("log_std", [0.0, -3.0])
def test_the_actor_climbs_the_critics_mean_and_the_temperature_opposes_the_entropy_s_excess(log_std):
    actor = layer("actor.0", [0, log_std]) | {"log_temperature": np.log(np.float32([0.1, 0.1]))}
    critic = layer("critic0.0", [0], [2]) | layer("critic1.0", [9], [0])
    gradient = jax.grad(sac(FREE).actor_loss)(actor, critic, ONE[VECTOR], ONE, np.ones((1, 0), bool), np.zeros((1, 1)))
    assert gradient["actor.0.b"] == pytest.approx([-(2 + 0) / 2, -0.1])
    assert gradient["log_temperature"] == pytest.approx([0.1 * (log_std + 0.5 * math.log(2 * math.pi) + 0.5), 0])


def test_sac_s_workers_play_the_actions_that_its_update_proposes():
    network, role, settings = parts("sac", spaces.Tuple([spaces.Discrete(2), BOUNDED, FREE]))
    actor = layer("actor.0", [0, 1, 0.5, 2, -1, 0.5])
    worker = SavedPolicy("sac", role, network.spec.to_json(), actor).actor()
    rows, _, _ = worker.step({"obs": ONE[VECTOR]}, None, {}, np.float32([[0, 0, 0.7, -0.2]]))
    proposal = SACUpdate(network, role, settings.sac).propose(
        actor, ONE[VECTOR], ONE, np.ones((1, 2), bool), np.float32([[0.7, -0.2]])
    )
    assert rows[0] == pytest.approx([1, *proposal.reals[0].tolist()])


@pytest.mark.parametrize("epsilon", [0.1, 0.5, 1.0])
def test_epsilon_is_the_share_of_random_steps_and_half_of_them_are_held(epsilon):
    network, role, _ = parts("dqn", spaces.Discrete(50))
    arrays = layer("actor.0", np.eye(50)[0]) | {"epsilon": np.float32(epsilon)}
    actor = ExploringActor(role, network.spec.to_json(), arrays, hold=16)
    state, mask, played = actor.initial_state(200), np.tile(np.arange(50) != 7, (200, 1)), []
    for noise in actor.distribution.draw_noise(RNG, 300, 200, extra=actor.extra_noise):
        rows, _, state = actor.step({"obs": np.ones((200, 1), np.float32)}, mask, state, noise)
        played.append(rows[:, 0])
    played = np.array(played[50:])
    assert 7 not in played
    assert (played != 0).mean() == pytest.approx(epsilon * 48 / 49, rel=0.05)
    # Runs have a mean length of 5.2, so 4.2 of every 5.2 held steps repeat the one before.
    assert ((played[1:] == played[:-1]) & (played[1:] != 0)).mean() == pytest.approx(epsilon / 2 * 4.2 / 5.2, rel=0.1)
