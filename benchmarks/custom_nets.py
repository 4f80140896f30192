"""The built-in MLP's hidden layers, as custom encoders."""

import flax.linen as nn
import jax.numpy as jnp


class MLP(nn.Module):
    """With no hidden layers behind it, the policy is the built-in one. The critic shares it."""

    @nn.compact
    def __call__(self, x):
        for _ in range(2):
            x = nn.tanh(nn.Dense(64)(x))
        return x


class TwinMLP(nn.Module):
    """As much to learn as the built-in actor and critic have, and twice as much to act with."""

    @nn.compact
    def __call__(self, x):
        return jnp.concatenate([MLP()(x), MLP()(x)], axis=1)
