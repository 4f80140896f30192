"""What other libraries call our settings: Stable-Baselines3, RLlib and Godot RL Agents."""

# Each of our names, with theirs. `*` is whichever algorithm has that setting.
# A name written as `library:key` means just the same, so that library's files or flags pass its value on as it is.
_THEIRS = {
    "*.lr": "learning_rate lr_schedule actor_lr critic_lr actor_learning_rate critic_learning_rate",
    "*.gamma": "discount discount_factor rllib:config.gamma",
    "*.rollout": "rollout_fragment_length train_freq num_steps",
    "ppo.rollout": "n_steps",
    "*.minibatch": "batch_size rllib:config.minibatch_size sgd_minibatch_size",
    "*.batch": "train_batch_size train_batch_size_per_learner",
    **{f"{algo}.batch": "batch_size minibatch_size" for algo in ("sac", "dqn")},
    "*.epochs": "n_epochs rllib:config.num_epochs num_sgd_iter",
    "ppo.gae_lambda": "rllib:config.lambda lambda_ lam",
    "ppo.clip": "clip_range rllib:config.clip_param",
    "ppo.value_clip": "clip_range_vf vf_clip_param",
    "*.entropy": "ent_coef entropy_coeff entropy_coeff_schedule entropy_scale",
    "ppo.value_weight": "vf_coef rllib:config.vf_loss_coeff",
    "ppo.max_grad_norm": "rllib:config.grad_clip",
    "ppo.target_kl": "kl_target kl_coeff",
    "ppo.normalise_returns": "norm_reward",
    "ppo.sequence": "max_seq_len",
    "*.n_step": "n_steps",
    "*.replay_steps": "buffer_size replay_buffer_config capacity",
    "*.start_steps": "learning_starts num_steps_sampled_before_learning_starts",
    "*.target_rate": "tau target_update_interval target_network_update_freq",
    "*.updates_per_step": "gradient_steps training_intensity",
    "*.hindsight": "replay_buffer_class n_sampled_goal goal_selection_strategy",
    "sac.first_temperature": "ent_coef initial_alpha",
    "dqn.epsilon": "exploration_fraction exploration_initial_eps exploration_final_eps exploration_config",
    "dreamer.size": "model_size",
    "dreamer.train_ratio": "training_ratio training_intensity",
    "dreamer.batch": "batch_size minibatch_size batch_size_b",
    "dreamer.length": "batch_length_t",
    "dreamer.horizon": "horizon_h",
    "net": "policy_kwargs model model_config",
    "net.hidden": "net_arch rllib:model.fcnet_hiddens hiddens",
    "net.activation": "activation_fn fcnet_activation",
    "net.memory": "use_lstm",
    "net.memory_size": "lstm_hidden_size lstm_cell_size",
    "net.frame_stack": "n_stack framestack",
    "net.normalise": "normalize norm_obs observation_filter",
    "net.encoders": "features_extractor_class custom_model",
    "net.features": "features_dim",
    "algo": "algorithm",
    "steps": "total_timesteps n_timesteps godot:timesteps timesteps_total num_env_steps_sampled_lifetime",
    "envs": "n_envs godot:n_parallel num_envs num_envs_per_worker num_envs_per_env_runner",
    "workers": "num_workers num_env_runners num_rollout_workers",
    "env": "env_id",
    "env_args": "env_kwargs env_config",
    "env_args.speedup": "godot:speedup",
    "env_args.show_window": "godot:viz",
    "seed": "rllib:config.seed",
    "wrappers": "env_wrapper wrapper_class",
    "curriculum": "env_task_fn",
    "time_limit": "max_episode_steps rllib:config.horizon",
    "action_repeat": "frame_skip frameskip",
    "device": "num_gpus",
    "lineup": "policy_mapping_fn multiagent",
    "eval.every": "eval_freq evaluation_interval",
    "eval.episodes": "n_eval_episodes evaluation_duration",
    "checkpoint.every_seconds": "save_freq checkpoint_freq checkpoint_frequency",
    "checkpoint.keep": "rllib:experiment.num_to_keep keep_checkpoints_num",
    "stop.mean_return": "reward_threshold episode_reward_mean episode_return_mean",
    "stop.seconds": "time_total_s",
}
# Their names that no setting of ours stands for.
WITHOUT_SETTING = {
    "policy": "The network is chosen from the observation; net.encoders overrides that.",
    "verbose": "Progress is shown unless you pass --quiet (in Python, quiet=True).",
    "progress_bar": "Progress is shown unless you pass --quiet (in Python, quiet=True).",
    "tensorboard_log": "Every run writes to tensorboard/ in its folder, which --out names.",
    "callback": "In Python, pass callbacks=[…].",
    "use_sde": "There is no gSDE.",
    "normalize_advantage": "Advantages are always normalised.",
    "double_q": "DQN is always double and duelling.",
    "dueling": "DQN is always double and duelling.",
    "framework": "There is only one, JAX.",
}


def their_names(ours: str) -> list[str]:
    """Without their libraries and sections. `ours` is spelled as in the table."""
    return [name.rpartition(":")[2].rpartition(".")[2] for name in _THEIRS.get(ours, "").split()]


def same_settings(library: str, algo: str = "*") -> dict[str, str]:
    """Each of a library's keys whose value a setting takes as it is, with that setting."""
    return {
        name.removeprefix(f"{library}:"): ours.replace("*", algo)
        for ours, theirs in _THEIRS.items()
        for name in theirs.split()
        if name.startswith(f"{library}:")
    }
