"""What ML-Agents' keys mean here. Checked against the source of `mlagents` 1.1.0.

A behaviour's keys begin with `behavior.`, whichever it is, and so do those of `default_settings`. `*` is any text.
"""

from rollcage.settings.foreign import NOT_NEEDED, REFUSED, UNSUPPORTED

# Keys that a setting takes as they are.
SAME = {
    "behavior.keep_checkpoints": "checkpoint.keep",
    "behavior.network_settings.normalize": "net.normalise",
    "env_settings.env_args": "env_args.extra_args",
    "env_settings.num_areas": "env_args.num_areas",
    "env_settings.timeout_wait": "env_args.connect_timeout",
    **{
        f"engine_settings.{key}": f"env_args.{key}"
        for key in ("width", "height", "quality_level", "time_scale", "target_frame_rate", "capture_frame_rate")
    },
}
# Likewise under `hyperparameters`, for a setting of the algorithm.
ON_POLICY = {"batch_size": "minibatch", "buffer_size": "batch", "num_epoch": "epochs", "lambd": "gae_lambda"}
OFF_POLICY = {"batch_size": "batch", "buffer_size": "replay_steps", "tau": "target_rate"}
# Each with our name, and where a linear schedule ends.
SCHEDULED = {"learning_rate": ("lr", 1e-10), "beta": ("entropy", 1e-5), "epsilon": ("clip", 0.1)}

# What becomes of the keys that give no setting: the outcome and the note, with the keys. The first that fits counts.
_RULES = {
    (NOT_NEEDED, "a rollout's end is bootstrapped, wherever it falls"): "behavior.time_horizon",
    (NOT_NEEDED, "metrics are written about 200 times in a run"): "behavior.summary_freq",
    (NOT_NEEDED, "checkpoints go by the clock; see checkpoint.every_seconds"): (
        "behavior.checkpoint_interval behavior.even_checkpoints"
    ),
    (NOT_NEEDED, "games play in workers of their own; see ppo.overlap"): "behavior.threaded",
    (REFUSED, "PyTorch checkpoints can't be read. Remove it, or start from a run with --set start_from=RUN."): (
        "behavior.init_path checkpoint_settings.initialize_from"
    ),
    (UNSUPPORTED, "the critic has a network of its own"): "behavior.hyperparameters.shared_critic",
    (NOT_NEEDED, "replay is always saved"): "behavior.hyperparameters.save_replay_buffer",
    (NOT_NEEDED, "rewards are normalised, so the temperature has another scale; it is tuned"): (
        "behavior.hyperparameters.init_entcoef"
    ),
    (NOT_NEEDED, "no reward is learned"): "behavior.hyperparameters.reward_signal_steps_per_update",
    (NOT_NEEDED, "each picture gets an encoder that suits its size; see net.encoders"): (
        "behavior.network_settings.vis_encode_type"
    ),
    (UNSUPPORTED, "a goal is read as any other observation is"): "behavior.network_settings.goal_conditioning_type",
    (NOT_NEEDED, "training finds out whether to play greedily"): "behavior.network_settings.deterministic",
    (NOT_NEEDED, "returns are normalised, so their scale doesn't matter"): "behavior.reward_signals.extrinsic.strength",
    (NOT_NEEDED, "only learned rewards have networks"): "behavior.reward_signals.extrinsic.network_settings*",
    (NOT_NEEDED, "curiosity counts visits, and has no network; see the curiosity setting"): (
        "behavior.reward_signals.curiosity* behavior.reward_signals.rnd*"
    ),
    (UNSUPPORTED, "demonstrations are imitated directly, with no discriminator"): "behavior.reward_signals.gail.*",
    (NOT_NEEDED, "cloning is part of each update; see ppo.data_weight"): "behavior.behavioral_cloning.*",
    (NOT_NEEDED, "all teams learn at once, and an opponent is drawn for each episode"): (
        "behavior.self_play.team_change behavior.self_play.swap_steps"
    ),
    (NOT_NEEDED, "ratings count from random play, at 0"): "behavior.self_play.initial_elo",
    (NOT_NEEDED, "each copy gets a free port"): "env_settings.base_port",
    (NOT_NEEDED, "a game that fails is launched again; see faults.retries"): (
        "env_settings.max_lifetime_restarts env_settings.restarts_rate_limit_*"
    ),
    (NOT_NEEDED, "graphics are used if a camera needs them"): "engine_settings.no_graphics*",
    (NOT_NEEDED, "--out names the run's folder"): "checkpoint_settings.run_id checkpoint_settings.results_dir",
    (NOT_NEEDED, "a run is never overwritten, and `rollcage resume` carries one on"): (
        "checkpoint_settings.force checkpoint_settings.resume checkpoint_settings.*_model"
    ),
    (NOT_NEEDED, "`rollcage eval` plays without learning"): "checkpoint_settings.inference",
    (NOT_NEEDED, "a GPU is used if it works; see the device setting"): "torch_settings.device",
    (NOT_NEEDED, "env_args.show_output shows the game's log"): "debug",
}
RULES = {pattern: rule for rule, patterns in _RULES.items() for pattern in patterns.split()}

# Keys that hold more keys, and may be empty.
SECTIONS = {
    *("behaviors", "behavior", "environment_parameters"),
    *(f"{name}_settings" for name in ("default", "env", "engine", "checkpoint", "torch")),
    *(f"behavior.{name}" for name in ("hyperparameters", "network_settings", "network_settings.memory")),
    *(f"behavior.{name}" for name in ("reward_signals", "reward_signals.extrinsic", "behavioral_cloning", "self_play")),
}
