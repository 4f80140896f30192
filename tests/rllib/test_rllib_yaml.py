import json

import pytest
from helpers import game, invoke, lines
from hypothesis import given
from hypothesis import strategies as st

import rollcage
from rollcage.runs.config import for_new_run
from rollcage.settings.loading import build_settings, flatten, to_config
from rollcage.settings.rllib import keys, translate
from rollcage.settings.yaml_io import read_yaml, to_yaml

GODOT = """
algorithm: PPO
checkpoint_frequency: 5
stop: {training_iteration: 100, timesteps_total: 1e6, episode_reward_mean: 40}
config:
  env: godot
  env_config: {env_path: null, speedup: 4, show_window: no, action_repeat: null, level: cave}
  framework: torch
  num_workers: 3
  num_envs_per_worker: 8
  rollout_fragment_length: 20
  train_batch_size: 960
  sgd_minibatch_size: 96
  num_sgd_iter: 3
  lr: 2e-4
  vf_clip_param: .inf
  entropy_coeff_schedule: null
  model: {fcnet_hiddens: [32, 16], use_lstm: off, lstm_cell_size: 8, framestack: 4}
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **changes):
        path = tmp_path / "old.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return flatten(to_config(for_new_run(path, changes)[1]))

    return read


def experiment(config=None, **top):
    return to_yaml({"trial": {"run": "PPO", "env": "CartPole-v1", "config": config or {}, **top}})


def has(settings, expected):
    assert {key: settings[key] for key in expected} == expected


def test_a_godot_file_without_a_path_waits_for_the_editor_and_keeps_its_batch(read):
    settings = read(GODOT)
    has(settings, {"env": "godot", "envs": 1, "ppo.rollout": 960 // 8, "steps": 96_000, "stop.mean_return": 40})
    has(settings, {"ppo.minibatch": 96, "ppo.epochs": 3, "ppo.lr": 2e-4, "net.hidden": [32, 16]})
    has(settings, {"net.memory": "none", "net.frame_stack": 1, "env_args.show_window": False})
    has(settings, {"env_args.speedup": 4, "env_args.extra_args.level": "cave"})


def test_a_launched_godot_game_gets_one_copy_per_worker(read, tmp_path):
    (tmp_path / "my game.x86_64").touch()
    in_file = read(GODOT.replace("env_path: null", "env_path: my game.x86_64"))
    has(in_file, {"env": f"godot:{tmp_path / 'my game.x86_64'}", "envs": 3, "workers": 3, "ppo.rollout": 40})
    has(read(GODOT, env="godot:other"), {"envs": 3, "ppo.rollout": 40})
    has(read(GODOT, env="godot:other", envs=2), {"envs": 2, "ppo.rollout": 60})


def test_godot_agents_are_counted_from_the_batch_when_the_file_says_one(read):
    text = GODOT.replace("num_envs_per_worker: 8", "num_envs_per_worker: 1")
    has(read(text, env="godot:x"), {"envs": 3, "ppo.rollout": 20})
    has(read(f"env_is_multiagent: true{GODOT}", env="godot:x"), {"envs": 24, "ppo.rollout": 40})


def test_godot_arguments_are_kept_from_another_game(read):
    assert read(GODOT, env="CartPole-v1")["env_args"] == {}


def test_every_key_is_accounted_for(read, capsys):
    read(GODOT)
    fates = {line.split()[0]: line for line in capsys.readouterr().err.splitlines()[1:-1]}
    assert len(fates) == 25 and all("mapped: " in line or "not needed: " in line for line in fates.values())
    assert "ppo.epochs = 3" in fates["config.num_sgd_iter"] and "Atari" in fates["config.model.framestack"]


def test_old_and_new_names_mean_the_same(read):
    old = {"num_workers": 2, "num_envs_per_worker": 3, "train_batch_size": 600, "sgd_minibatch_size": 50}
    old |= {"num_sgd_iter": 2, "lambda": 0.8, "lr": 1, "lr_schedule": [[0, 0.1], [9, 0.01]]}
    old |= {"evaluation_interval": 2, "evaluation_num_episodes": 3, "model": {"use_lstm": True, "lstm_cell_size": 12}}
    new = {"num_env_runners": 2, "num_envs_per_env_runner": 3, "train_batch_size_per_learner": 300, "num_learners": 2}
    new |= {"minibatch_size": 50, "num_epochs": 2, "lambda_": 0.8, "lr": [[0, 0.1], [9, 0.01]]}
    new |= {"evaluation_interval": 2, "evaluation_duration": 3}
    new |= {"model_config": {"use_lstm": True, "lstm_cell_size": 12}}
    settings = read(experiment(old, stop={"timesteps_total": 5000, "episode_reward_mean": -1}))
    stop = {"num_env_steps_sampled_lifetime": 5000, "env_runners": {"episode_return_mean": -1}}
    assert read(experiment(new, stop=stop)) == settings
    has(settings, {"envs": 6, "ppo.rollout": 100, "ppo.lr": [[0, 0.1], [9, 0.01]], "ppo.gae_lambda": 0.8})
    has(settings, {"eval.every": 1200, "eval.episodes": 3, "net.memory_size": 12, "steps": 5000})
    has(settings, {"stop.mean_return": -1})


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"output": "logdir", "output_compress_columns": ["obs"]}, {"record.enabled": True}),
        ({"observation_filter": "NoFilter", "horizon": 50}, {"net.normalise": False, "time_limit": 50}),
        ({"use_gae": False, "lambda": 0.5, "kl_coeff": 0, "kl_target": 0.1}, {"ppo.gae_lambda": 1}),
        ({"env_config": {"a.b": 1, "size": None}}, {"env_args.a.b": 1, "env_args.size": None}),
        ({"num_workers": 0}, {"envs": 1, "workers": None}),
        ({"grad_clip": 40, "vf_loss_coeff": 2, "seed": 7}, {"ppo.max_grad_norm": 40, "ppo.value_weight": 2, "seed": 7}),
    ],
)
def test_keys_become_their_settings(read, config, expected):
    has(read(experiment(config)), expected)


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"batch_mode": "complete_episodes"}, "fixed length"),
        ({"model": {"vf_share_layers": True}}, "layers of its own"),
        ({"vf_share_layers": True}, "layers of its own"),
        ({"kl_coeff": 1.0}, "no KL penalty"),
        ({"shuffle_sequences": False}, "always shuffled"),
        ({"grad_clip_by": "value"}, "global norm"),
        ({"multiagent": {"count_steps_by": "agent_steps"}}, "steps of the game"),
        ({"model": {"conv_filters": [[16, [4, 4], 2]]}}, "chosen by the input's shape"),
        ({"model": {"fcnet_weights_initializer": "xavier_uniform_"}}, "orthogonal"),
    ],
)
def test_a_key_that_only_tunes_learning_is_noted_and_changes_no_setting(read, capsys, config, words):
    assert read(experiment(config)) == read(experiment())
    (note,) = [line for line in capsys.readouterr().err.splitlines() if "unsupported: " in line]
    assert words in note


def test_the_retired_keys_of_a_saved_config_are_not_needed(read):
    model = {"vf_share_layers": False, "lstm_use_prev_action_reward": -1}
    saved = {"vf_share_layers": -1, "replay_mode": -1, "buffer_size": -1, "model": model}
    assert read(experiment(saved)) == read(experiment())


def test_words_are_read_in_any_letter_case(read, capsys):
    config = {"batch_mode": "Truncate_Episodes", "input": "Sampler", "model": {"fcnet_activation": "ReLU"}}
    config |= {"exploration_config": {"type": "stochasticsampling"}}
    config |= {"evaluation_interval": 1, "evaluation_duration": 3, "evaluation_duration_unit": "Episodes"}
    has(read(experiment(config, run="ppo", scheduler="fifo")), {"net.activation": "relu", "eval.episodes": 3})
    assert "unsupported" not in capsys.readouterr().err


def test_a_run_stopped_only_by_time_is_not_cut_short_by_our_default_steps(read):
    settings = read(experiment(stop={"time_total_s": 60}))
    assert settings["stop.seconds"] == 60 and settings["steps"] > 10**9


def test_games_are_found_as_rllib_found_them(read):
    assert read(experiment(env="pkg.mod.Maze"))["env"] == "pkg.mod:Maze"
    atari = read(experiment({"model": {"framestack": True, "dim": 42}}, env="ALE/Pong-v5"))
    has(atari, {"env": "ale_py:ALE/Pong-v5", "net.frame_stack": 4, "net.image_size": 42})


@pytest.mark.parametrize(
    ("agents", "seats", "kinds"),
    [
        ({"policies": ["all"]}, {"*": "all"}, {"all": "learning"}),
        (
            {"policies": {"cat": None, "mouse": [None, None, None, {}]}, "policies_to_train": ["cat"]},
            {"cat": "cat", "mouse": "mouse"},
            {"cat": "learning", "mouse": "random"},
        ),
        ({"policies": ["p"], "policy_mapping_fn": "lambda agent, *a, **k: 'p'"}, {"*": "p"}, {"p": "learning"}),
        ({"policies": ["a"], "policy_mapping_fn": "lambda id, episode: id"}, {"a": "a"}, {"a": "learning"}),
        ({"policy_mapping_fn": {"cat_*": "cat"}}, {"cat_*": "cat"}, {"cat": "learning"}),
    ],
)
def test_policies_get_their_seats_under_either_layout(read, agents, seats, kinds):
    settings = read(experiment({"multiagent": agents}))
    assert settings == read(experiment(agents))
    assert settings["lineup"][0]["seats"] == seats
    has(settings, {f"policies.{name}.kind": kind for name, kind in kinds.items()})


@pytest.mark.parametrize(("name", "gets_a_lineup"), [("godot:game.x86_64", False), ("godot_like.py:Game", True)])
def test_only_a_godot_game_is_left_to_name_its_own_policies(name, gets_a_lineup):
    data = {"run": "PPO", "env": name, "config": {"policies": ["all"]}}
    assert ("lineup" in translate(data, "old.yaml", {}).settings) == gets_a_lineup


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (experiment({"gama": 0.9}), "config.gama: .*Did you mean 'gamma'"),
        (experiment({"num_sgd_iters": 2}), "Did you mean 'num_sgd_iter'"),
        (experiment({"fcnet_hiddens": [8]}), "Move it under config.model"),
        (experiment(stop={"episodes_total": 5}), "can't stop on that"),
        (experiment({"clip_rewards": True, "soft_horizon": True}), "(?s)2 keys.*clip them in the game.*time_limit"),
        (experiment({"kl_coeff": 1.0, "clip_param": 100}), "ppo.target_kl"),
        (experiment({"model": {"custom_model": "mine"}}), "would change learning"),
        (experiment({"model": {"fcnet_activation": "swish"}}), "tanh, relu"),
        (experiment({"model": {"lstm_use_prev_action": True}}), "would change learning"),
        (experiment({"action_mask_key": "Action_Mask"}), "Call the key 'action_mask'"),
        (experiment({"batch_mod": "complete_episodes"}), "Did you mean 'batch_mode'"),
        (experiment({"num_sgd_iter": 2, "num_epochs": 3}), "another name for it"),
        (experiment({"num_workers": "many"}), "whole number"),
        (experiment({"gamma": 7}), "ppo.gamma"),
        (experiment({"model": 3}), "Indent its keys"),
        (experiment({"policy_mapping_fn": "lambda agent: print('ran')"}), "no code in a file is run"),
        (experiment({"policies": {"a": [None, None, None, {"gamma": 0.5}]}}), "'a' has its own config"),
        (experiment(run="IMPALA"), "only RLlib's PPO"),
        (experiment(run="SAC"), "--algo sac"),
        (experiment(run="DreamerV3"), "--algo dreamer"),
        (experiment({"lr": {"grid_search": [0.1, 0.2]}}), "rollcage sweep"),
        (experiment(num_samples=3), "rollcage sweep"),
        ("env: CartPole-v1\nsweep: {seeds: 2}", "rollcage sweep"),
        (experiment() + experiment().replace("trial", "other"), "2 experiments"),
        (GODOT.replace("speedup", "speed_up"), "Did you mean 'speedup'"),
    ],
)
def test_what_cannot_be_followed_is_refused_with_a_remedy(read, text, words):
    with pytest.raises(rollcage.InputError, match=words):
        read(text)


def test_a_file_saved_on_windows_reads_the_same(read):
    assert read(GODOT.replace("\n", "\r\n").encode("utf-8-sig")) == read(GODOT)


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["godot", "auto", "1e3", "x", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "env_path", 1]), inner),
    max_leaves=4,
)
_NAMES = [name.partition(".")[2] for name in (*keys.SAME, *keys.RENAMED, *keys.SECTIONS)]
_NAMES += ["env", "train_batch_size", "policies", "policies_to_train", "policy_mapping_fn", "evaluation_interval"]


@given(st.sampled_from(_NAMES), st.sampled_from(["training_iteration", "time_total_s"]), _VALUES)
def test_any_value_is_taken_or_refused_but_never_crashes(name, metric, value):
    for each in ({"config": {name: value}}, {"stop": {metric: value}}):
        try:
            translation = translate(each, "x.yaml", {})
            build_settings(translation.settings)
        except rollcage.InputError:
            continue
        assert all(entry.outcome and entry.note for entry in translation.entries)


def test_a_dry_run_prints_a_config_and_starts_nothing(tmp_path):
    (tmp_path / "old.yaml").write_text(GODOT)
    done = invoke("train", "old.yaml", "--dry-run", "--json", "--set", "ppo.epochs=5", cwd=tmp_path)
    assert json.loads(done.stdout)["ppo"]["epochs"] == 5 and "config.framework" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["old.yaml"]


def test_a_file_trains_in_updates_of_its_own_batch_size(tmp_path):
    config = {"num_workers": 0, "num_envs_per_worker": 4, "train_batch_size": 200, "sgd_minibatch_size": 50}
    (tmp_path / "old.yaml").write_text(experiment(config, env=game("Signal"), stop={"training_iteration": 3}))
    run = rollcage.train(tmp_path / "old.yaml", out=tmp_path / "run", workers=0)
    assert [line["steps"] for line in lines(run.path / "metrics.jsonl")] == [200, 400, 600]
    assert read_yaml(run.path / "config.yaml")["ppo"]["minibatch"] == 50
