"""PPO on Atari Breakout with the Nature CNN and RL Baselines3 Zoo's settings, on two cores."""

from collections.abc import Iterator

from harness import Row, bare, ours, peer, race, versus

CORES = 2
OURS = {
    "envs": 8,
    "net": {"features": 512},
    "ppo": {"rollout": 128, "minibatch": 256, "epochs": 4, "lr": 2.5e-4, "clip": 0.1, "entropy": 0.01},
}
THEIRS = {
    "envs": 8,
    "policy": "CnnPolicy",
    "options": {
        "n_steps": 128,
        "batch_size": 256,
        "n_epochs": 4,
        "learning_rate": 2.5e-4,
        "clip_range": 0.1,
        "ent_coef": 0.01,
    },
}
# With these, ale-py's batch does what Stable-Baselines3's Atari wrappers and a stack of four frames do.
AS_THEIR_WRAPPERS = {"repeat_action_probability": 0.0, "episodic_life": True}
BATCH = {"env": "ale_py:ALE/Breakout-v5", "batched": True, "env_args": AS_THEIR_WRAPPERS}


def run() -> Iterator[Row]:
    batched, wrapped, alone = race(
        ours(CORES, **BATCH, **OURS),
        peer(CORES, "stable_baselines3", "BreakoutNoFrameskip-v4", atari=True, **THEIRS),
        bare(CORES, **BATCH, envs=8),
        turns=8,
        seconds=4,
    )
    yield versus("Breakout, ale-py's batch against Stable-Baselines3 with its wrappers", batched, wrapped, 2.2)
    yield versus("Breakout, share of the bare batch", batched, alone)
    game = "games.py:breakout"
    rates = race(ours(CORES, game, **OURS), peer(CORES, "stable_baselines3", game, **THEIRS), turns=3, seconds=2)
    yield versus("Breakout, the same unbatched game on both sides", *rates)
