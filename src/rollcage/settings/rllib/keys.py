"""What RLlib's and Tune's keys mean here. Checked against the sources of Ray 1.13, 2.9 and 2.61.

A name is a section, then a key. `*` stands for any text.
"""

from typing import Any, NamedTuple

from rollcage.settings.foreign import NOT_NEEDED, REFUSED, UNSUPPORTED
from rollcage.settings.other_names import same_settings


class KeyRule(NamedTuple):
    """What becomes of a key that gives no setting."""

    outcome: str
    note: str  # `{}` stands for the key's value
    ours: tuple[Any, ...] = ()  # values that ask for what Rollcage does anyway


def _in(section: str, keys: str) -> list[str]:
    return [f"{section}.{key}" for key in keys.split()]


# Keys that hold more keys.
SECTIONS = {
    "experiment.config": "config",
    "experiment.param_space": "config",
    "experiment.stop": "stop",
    "experiment.checkpoint_config": "experiment",
    "config.env_config": "env_config",
    "config.multiagent": "config",
    **dict.fromkeys(_in("config", "model model_config _model_config model_config_dict"), "model"),
}

_OTHER_NAMES = {
    "experiment.run": ["experiment.algorithm"],
    "experiment.num_to_keep": ["experiment.keep_checkpoints_num"],
    "config.env": ["experiment.env"],
    "config.lambda": ["config.lambda_"],
    "config.input": ["config.input_"],
    "config.callbacks": ["config.callbacks_class"],
    "config.minibatch_size": _in("config", "sgd_minibatch_size mini_batch_size_per_learner"),
    "config.num_epochs": ["config.num_sgd_iter"],
    "config.num_env_runners": _in("config", "num_workers num_rollout_workers"),
    "config.num_envs_per_env_runner": ["config.num_envs_per_worker"],
    "config.num_learners": ["config.num_learner_workers"],
    "config.train_batch_size_per_learner": ["config._train_batch_size_per_learner"],
    "config.evaluation_duration": ["config.evaluation_num_episodes"],
    "model.vf_share_layers": ["config.vf_share_layers"],
    "model.head_fcnet_hiddens": ["model.post_fcnet_hiddens"],
}
RENAMED = {old: name for name, others in _OTHER_NAMES.items() for old in others}

# Keys that a setting takes as they are.
SAME = same_settings("rllib", "ppo")

_NOT_NEEDED_BECAUSE = {
    "Rollcage has one framework": _in(
        "config",
        "framework framework_str use_pytorch eager eager_tracing eager_max_retraces enable_tf1_exec_eagerly"
        " *tf_session_args torch_compile_* torch_ddp_kwargs simple_optimizer export_native_model_files",
    ),
    "it chooses among RLlib's internals": [
        *_in(
            "config",
            "_disable_* _enable_* _use_* _tf_policy_* _is_* _validate_config _dont_auto_sync_* enable_connectors"
            " enable_rl_module_and_learner enable_env_runner_and_connector_v2 add_default_connectors_to_*"
            " auto_wrap_old_gym_envs preprocessor_pref episodes_to_numpy episode_lookback_horizon policy_map_*"
            " policy_states_are_swappable sample_collector in_evaluation gym_env_vectorize_mode"
            " algo_class worker_cls never_skip_update stats_cls_lookup _torch_grad_scaler_class"
            " _prior_exploration_config",
        ),
        *_in("model", "_time_major _use_default_native_models _disable_* always_check_shapes"),
    ],
    "a GPU is used when one works; `device` overrides that": _in(
        "config", "num_gpus num_gpus_per_* _fake_gpus local_gpu_idx"
    ),
    "Rollcage places and feeds its own processes": [
        *_in(
            "config",
            "num_cpus_* custom_resources_* placement_strategy memory memory_per_worker object_store_memory*"
            " num_learners num_aggregator_actors_per_learner max_requests_in_flight_* create_env_on_*"
            " create_local_env_runner remote_worker_envs remote_env_batch_wait_ms sample_async compress_observations"
            " evaluation_num_workers evaluation_num_env_runners evaluation_parallel_to_training"
            " enable_async_evaluation *env_runner_state* synchronize_filters *_worker_filter_stats sync_filters_*",
        ),
        *_in("experiment", "reuse_actors resources_per_trial"),
    ],
    "a game that crashes or hangs is always rebuilt; see the `faults` settings": [
        *_in(
            "config",
            "ignore_worker_failures ignore_env_runner_failures recreate_failed_* restart_failed_* max_num_*_restarts"
            " delay_between_* num_consecutive_* *_health_probe_timeout_s *_restore_timeout_s *sample_timeout_s"
            " evaluation_unhealthy_workers_timeout_s evaluation_error_after_*",
        ),
        *_in("experiment", "RAY_IGNORE_UNHANDLED_ERRORS max_failures"),
    ],
    "every game is checked as it starts": _in("config", "disable_env_checking validate_*_after_construction"),
    "metrics always go to metrics.jsonl and TensorBoard, with returns over the last 100 matches": [
        *_in(
            "config",
            "log_level log_sys_usage log_gradients logger_* metrics_* collect_metrics_timeout min_*_per_iteration"
            " min_*_per_reporting min_iter_time_s timesteps_per_iteration keep_per_episode_custom_metrics"
            " always_attach_evaluation_results sampler_perf_stats_ema_coef",
        ),
        *_in("experiment", "verbose log_to_file"),
    ],
    "checkpoints are saved by time (checkpoint.every_seconds) and at the end, and the best is kept": [
        *_in("experiment", "checkpoint_freq checkpoint_frequency checkpoint_at_end checkpoint_score_*"),
        "config.checkpoint_trainable_policies_only",
    ],
    "--out names the run's folder": _in("experiment", "name local_dir storage_path"),
    "one run is one sample; `rollcage sweep` runs more": ["experiment.num_samples"],
    "episodes have one format, Parquet, under the run's episodes/": ["config.output_*"],
    "it applies only to offline data": _in(
        "config",
        "input_* actions_in_input_normalized postprocess_inputs shuffle_buffer_size *offline_* prelearner_*"
        " materialize_* *_batches_kwargs dataset_num_iters_* ignore_final_observation"
        " off_policy_estimation_methods ope_split_batch_by_episode",
    ),
    "PPO has no replay buffer": _in(
        "config", "buffer_size learning_starts prioritized_replay* replay_batch_size replay_sequence_length"
    ),
    "actions are always scaled and clipped to their space": _in("config", "normalize_actions clip_actions"),
    "returns are normalised, so the value loss needs no cap": ["config.vf_clip_param"],
    "an update that isn't finite is always discarded": ["config.torch_skip_nan_gradients"],
    "the batch size alone sets the length of a rollout": ["config.rollout_fragment_length"],
    "the game itself names each agent's policy": ["experiment.env_is_multiagent"],
    "it applies only with evaluation_interval": ["config.evaluation_duration"],
    "evaluation always plays whole new episodes": _in(
        "config", "evaluation_force_reset_envs_before_iteration evaluation_auto_duration_*"
    ),
    "it applies only with use_lstm": _in("model", "lstm_cell_size max_seq_len"),
    "it applies only with use_attention": ["model.attention_*"],
    "it applies only to layers after fcnet_hiddens": _in("model", "post_fcnet_activation head_fcnet_activation"),
    "it applies only with kl_coeff": ["config.kl_target"],
    "RLlib applied it only to Atari games; net.frame_stack stacks frames for any": ["model.framestack"],
    "RLlib applied it only to Atari games; net.image_size shrinks images for any": _in(
        "model", "dim grayscale zero_mean"
    ),
    "the deviation is always one learned number per action": _in("model", "free_log_std log_std_clip_param"),
    "the game declares its spaces": _in("config", "observation_space action_space"),
}

# A saved config gives -1 for these when they aren't in use.
DEPRECATED = {*_in("config", "env_task_fn replay_mode"), *_in("model", "vf_share_layers lstm_use_prev_action_reward")}


def _only(section: str, keys: str, ours: tuple[Any, ...], remedy: str) -> dict[str, KeyRule]:
    """Keys that change learning, and that we can follow only at some values."""
    note = "{} is unsupported, and would change learning. " + remedy
    return dict.fromkeys(_in(section, keys), KeyRule(REFUSED, note, ours))


def _instead(section: str, keys: str, ours: tuple[Any, ...], what_we_do: str) -> dict[str, KeyRule]:
    """Keys that tune how PPO learns, but not what it sees or aims for."""
    return dict.fromkeys(_in(section, keys), KeyRule(UNSUPPORTED, "{} is left out; " + what_we_do, ours))


def _harmless(section: str, keys: str, advice: str) -> dict[str, KeyRule]:
    return dict.fromkeys(_in(section, keys), KeyRule(UNSUPPORTED, f"it doesn't change learning; {advice}", (False,)))


_NO_CODE = "Rollcage can't run RLlib's classes. Remove it"
# Of the patterns that match a key, the first counts.
RULES = {
    **_only("config", "soft_horizon no_done_at_end", (False,), "The game or time_limit ends an episode. Remove it."),
    **_only("config", "clip_rewards", (False,), "Rewards are normalised instead. Remove it, or clip them in the game."),
    **_only("config", "explore", (True,), "Training always samples. Remove it; see `rollcage eval --greedy`."),
    **_only("config", "use_critic", (True,), "It is always on. Remove it."),
    **_only("config", "exploration_config", ({"type": "StochasticSampling"},), "Remove it; entropy_coeff explores."),
    **_only("config", "input", ("sampler",), "To learn from recorded episodes, use --algo bc --data PATH."),
    **_only("config", "replay_mode", ("independent",), "Each policy learns from its own steps. Remove it."),
    **_only("config", "action_mask_key", ("action_mask",), "Call the key 'action_mask' in the game."),
    **_only("config", "fake_sampler", (False,), "Remove it."),
    **_only("config", "optimizer _torch_lr_scheduler_classes", (), "The optimiser is Adam, with `lr`. Remove it."),
    **_only("config", "extra_python_environs_for_*", (), "Set those variables in your shell, and remove it."),
    **_only("config", "callbacks callbacks_on_*", (), f"{_NO_CODE}; rollcage.train takes callbacks of its own."),
    **_only("config", "env_task_fn observation_fn env_runner_cls *_connector", (), f"{_NO_CODE}, and wrap the game."),
    **_only("config", "*learner_class learner_config_dict *rl_module_spec *_overrides_per_module", (), f"{_NO_CODE}."),
    **_only("experiment", "restore", (), "RLlib's checkpoints can't be read. Remove it; see `rollcage resume`."),
    **_only("experiment", "scheduler scheduler_config search_alg", ("FIFO",), "Remove it; see `rollcage sweep`."),
    **_only("model", "custom_*", (), f"{_NO_CODE}; Dict observations, images and masks need no custom model."),
    **_only("model", "use_attention", (False,), "There is no attention. Use use_lstm, or --set net.frame_stack=N."),
    **_only("model", "lstm_use_prev_*", (False,), "Remove it, or add the last action or reward to the observation."),
    **_only("model", "head_fcnet_hiddens fusionnet_*", ([],), "Remove it, and add those layers to fcnet_hiddens."),
    **_only("model", "no_final_linear encoder_latent_dim *_use_layernorm", (False,), "Layers are plain. Remove it."),
    **_instead("config", "batch_mode", ("truncate_episodes",), "rollouts have a fixed length, and bootstrap"),
    **_instead("config", "shuffle_sequences shuffle_batch_per_epoch", (True,), "minibatches are always shuffled"),
    **_instead("config", "grad_clip_by", ("global_norm",), "gradients are clipped by their global norm"),
    **_instead("config", "count_steps_by", ("env_steps",), "the batch size is read as steps of the game"),
    **_instead("model", "conv_filters conv_activation", ("relu",), "convolutions are chosen by the input's shape"),
    **_instead("model", "*_initializer*", (), "weights start orthogonal"),
    **_harmless("config", "render_env record_env monitor", "watch with `rollcage eval --render` or --video"),
    **_harmless("experiment", "upload_dir sync_config", "copy the run's folder; it can be moved"),
    **_harmless("experiment", "export_formats", "use `rollcage export`"),
    **_harmless("config", "evaluation_config", "evaluation plays the training game, as the policy is stored to act"),
    **_harmless("config", "evaluation_duration_unit", "evaluation counts whole episodes"),
    **_harmless("config", "custom_eval_function custom_evaluation_function", "see eval.function"),
    **_harmless("config", "custom_async_evaluation_function", "see eval.function"),
    **{name: KeyRule(NOT_NEEDED, reason) for reason, names in _NOT_NEEDED_BECAUSE.items() for name in names},
}
