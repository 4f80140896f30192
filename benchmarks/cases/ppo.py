"""PPO on CartPole-v1, with two 64×64 tanh networks on each side."""

from collections.abc import Iterator

from harness import Row, bare, ours, peer, race, versus

GAME = "CartPole-v1"
OURS = {"envs": 8, "ppo": {"rollout": 128, "minibatch": 256, "epochs": 4, "lr": 3e-4}}
THEIRS = {"envs": 8, "options": {"n_steps": 128, "batch_size": 256, "n_epochs": 4}}
OURS_AS_THEIR_DEFAULTS = {"envs": 1, "ppo": {"rollout": 2048, "minibatch": 64, "epochs": 10, "lr": 3e-4}}


def run() -> Iterator[Row]:
    one, sb3, sbx, alone = race(
        ours(1, GAME, **OURS),
        peer(1, "stable_baselines3", GAME, **THEIRS),
        peer(1, "sbx", GAME, **THEIRS),
        bare(1, GAME),
    )
    yield versus("One core, 8 × 128, against Stable-Baselines3", one, sb3, 6)
    yield versus("One core, 8 × 128, against SBX", one, sbx, 4)
    yield versus("One core, 8 × 128, share of the bare game loop", one, alone)
    rates = race(ours(1, GAME, **OURS_AS_THEIR_DEFAULTS), peer(1, "stable_baselines3", GAME))
    yield versus("One core, Stable-Baselines3's defaults", *rates, 12)
