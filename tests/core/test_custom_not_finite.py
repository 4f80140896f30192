"""A custom encoder that gives NaN is named, and no NaN reaches a game."""

import jax.numpy as jnp
import numpy as np
import pytest
from core.support import untrained
from gymnasium import spaces

import rollcage
from rollcage.device.namespace import xp

PLACE = spaces.Box(-1, 1, (2,))
THINGS = spaces.Sequence(PLACE)


class Linear:
    def __init__(self, function):
        self.function = function

    def init(self, key, x):
        return jnp.ones((x.shape[-1], 2))

    def apply(self, params, x):
        return self.function(x, x @ params)


def policy_with(space, function, **net):
    return untrained(space, PLACE, net={"encoders": {"obs": Linear(function)}, **net})


@pytest.mark.parametrize(
    ("space", "function", "words"),
    [
        (THINGS, lambda x, y: y.sum(1) / x[..., -1:].sum(1), "gives NaN or infinity for an empty list"),
        (THINGS, lambda x, y: jnp.sqrt((y * y).sum(1)), "gradient of NaN or infinity for an empty list"),
        (spaces.MultiBinary(9), lambda x, y: y / x.sum(1, keepdims=True), "an observation of zeros"),
        (spaces.Box(1, 2, (2,)), lambda x, y: y + jnp.log(x), "for an ordinary observation"),
    ],
)
def test_it_is_refused_before_training(space, function, words):
    with pytest.raises(rollcage.InputError, match=f"The encoder Linear .*{words}"):
        policy_with(space, function)


@pytest.mark.parametrize(
    ("space", "normalise", "function"),
    [
        (spaces.Discrete(3), True, lambda x, y: y / x.sum(1, keepdims=True)),
        (PLACE, True, lambda x, y: y / jnp.linalg.norm(y, axis=1, keepdims=True)),
        (spaces.Box(1, 2, (2,)), False, lambda x, y: y + jnp.log(x)),
    ],
    ids=["a one-hot is never zero", "nor are all scaled readings", "unscaled values keep to their bounds"],
)
def test_only_what_a_game_can_give_is_tried(space, normalise, function):
    assert policy_with(space, function, normalise=normalise).actor().network.encoder.width == 2


def test_one_that_fails_later_stops_an_actor_and_is_zero_in_compiled_code():
    actor = policy_with(PLACE, lambda x, y: y * jnp.sqrt(5 - x)).actor()
    obs = {"obs": np.float32([[0, 9]])}
    with pytest.raises(rollcage.RunError, match="The encoder Linear gave NaN or infinity for observation 'obs'"):
        actor.step(obs, None, {}, None)
    assert np.isfinite(actor.decide(xp, obs, None, {}, None).rows).all()
