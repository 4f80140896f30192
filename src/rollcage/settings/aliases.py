"""Answer an unknown name with ours: Stable-Baselines3's and RLlib's, one in the wrong section, or a slip."""

import difflib
from collections.abc import Collection

from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, readers_of

# Each of our names, with theirs. `*` is whichever algorithm has that setting.
_THEIRS = {
    "*.lr": "learning_rate lr_schedule actor_lr critic_lr actor_learning_rate critic_learning_rate",
    "*.gamma": "discount discount_factor",
    "*.rollout": "rollout_fragment_length train_freq num_steps",
    "ppo.rollout": "n_steps train_batch_size train_batch_size_per_learner",
    "*.minibatch": "batch_size minibatch_size sgd_minibatch_size",
    "*.batch": "batch_size minibatch_size train_batch_size train_batch_size_per_learner",
    "*.epochs": "n_epochs num_epochs num_sgd_iter",
    "ppo.gae_lambda": "lambda lambda_ lam",
    "ppo.clip": "clip_range clip_param",
    "ppo.value_clip": "clip_range_vf vf_clip_param",
    "*.entropy": "ent_coef entropy_coeff entropy_coeff_schedule entropy_scale",
    "ppo.value_weight": "vf_coef vf_loss_coeff",
    "ppo.max_grad_norm": "grad_clip",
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
    "dreamer.batch": "batch_size_b",
    "dreamer.length": "batch_length_t",
    "dreamer.horizon": "horizon_h",
    "net": "policy_kwargs model model_config",
    "net.hidden": "net_arch fcnet_hiddens hiddens",
    "net.activation": "activation_fn fcnet_activation",
    "net.memory": "use_lstm",
    "net.memory_size": "lstm_hidden_size lstm_cell_size",
    "net.frame_stack": "n_stack framestack",
    "net.normalise": "normalize norm_obs observation_filter",
    "net.encoders": "features_extractor_class custom_model",
    "net.features": "features_dim",
    "algo": "algorithm",
    "steps": "total_timesteps n_timesteps timesteps timesteps_total num_env_steps_sampled_lifetime",
    "envs": "n_envs num_envs num_envs_per_worker num_envs_per_env_runner",
    "workers": "num_workers num_env_runners num_rollout_workers",
    "env": "env_id",
    "env_args": "env_kwargs env_config",
    "wrappers": "env_wrapper wrapper_class",
    "curriculum": "env_task_fn",
    "time_limit": "max_episode_steps horizon",
    "action_repeat": "frame_skip frameskip",
    "device": "num_gpus",
    "lineup": "policy_mapping_fn multiagent",
    "eval.every": "eval_freq evaluation_interval",
    "eval.episodes": "n_eval_episodes evaluation_duration",
    "checkpoint.every_seconds": "save_freq checkpoint_freq checkpoint_frequency",
    "checkpoint.keep": "num_to_keep keep_checkpoints_num",
    "stop.mean_return": "reward_threshold episode_reward_mean episode_return_mean",
    "stop.seconds": "time_total_s",
}
# Their names that no setting of ours stands for.
_WITHOUT = {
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
_NEAR = 0.7  # of two names, as difflib rates them


def ours_for(word: str, valid: Collection[str]) -> list[str]:
    """The settings, of every algorithm, that another library calls `word`."""
    patterns = [ours for ours, theirs in _THEIRS.items() if word.lower() in theirs.split()]
    names = (pattern.replace("*", algo) for algo in ALGORITHMS for pattern in patterns)
    return [name for name in dict.fromkeys(names) if name in valid]


def hint_for(key: str, unknown: str, algo: str, valid: Collection[str]) -> str:
    """`unknown` is the part of the dotted `key` at which it went astray. `algo` needn't be known."""
    is_sure = algo in ALGORITHMS
    algo = algo if is_sure else DEFAULT_ALGORITHM
    holds_settings = unknown in _THEIRS["net"].split()
    for word in (key.rpartition(".")[2], unknown) if holds_settings else (unknown,):
        if word in _WITHOUT:
            return f" {_WITHOUT[word]}"
        found = ours_for(word, valid) or [name for name in valid if name.rpartition(".")[2] == word]
        if not found:
            continue
        own = [name for name in found if algo in readers_of(name)]
        if not own:
            return f" Only other algorithms have it: {', '.join(found)}."
        others = [name for name in found if name not in own]
        also = f" With another algorithm: {', '.join(others)}." if others and not is_sure else ""
        return f" Did you mean '{own[0]}'?{also}"
    return _nearest(key, algo, valid)


def _nearest(key: str, algo: str, valid: Collection[str]) -> str:
    """By the last part of each name first, because a section in common would make any two look alike."""
    section, _, word = key.rpartition(".")
    own = [name for name in valid if algo in readers_of(name) or name in ALGORITHMS]
    names = {theirs: ours for ours in reversed(own) for theirs in _their_names(ours)}
    names |= {name.rpartition(".")[2]: name for name in reversed(own)}
    names |= {name.rpartition(".")[2]: name for name in own if name.rpartition(".")[0] == section}
    near = difflib.get_close_matches(word.lower(), names, 1, _NEAR)
    if near:
        return f" Did you mean '{names[near[0]]}'?"
    near = difflib.get_close_matches(key.lower(), own, 1, 0.8)
    return f" Did you mean '{near[0]}'?" if near else ""


def _their_names(ours: str) -> list[str]:
    section, _, name = ours.rpartition(".")
    for_any = _THEIRS.get(f"*.{name}", "") if section in ALGORITHMS else ""
    return f"{_THEIRS.get(ours, '')} {for_any}".split()
