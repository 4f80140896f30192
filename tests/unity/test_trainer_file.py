"""ML-Agents' trainer files."""

import pytest

import rollcage
from rollcage.runs.config import for_new_run

PPO = """
behaviors:
  Ball:
    trainer_type: ppo
    hyperparameters:
      batch_size: 64
      buffer_size: 12000
      learning_rate: 0.0003
      beta: 0.001
      beta_schedule: constant
      epsilon: 0.2
      lambd: 0.99
      num_epoch: 3
      learning_rate_schedule: linear
    network_settings: {normalize: true, hidden_units: 96, num_layers: 3, memory: {sequence_length: 8, memory_size: 64}}
    reward_signals: {extrinsic: {gamma: 0.995, strength: 1.0}, curiosity: {strength: 0.02, gamma: 0.99}}
    keep_checkpoints: 5
    max_steps: 5.0e5
    time_horizon: 1000
    summary_freq: 12000
"""


@pytest.fixture
def read(tmp_path):
    def settings_of(text, **changes):
        (tmp_path / "config.yaml").write_bytes(text.encode())
        return for_new_run(tmp_path / "config.yaml", changes)[1]

    return settings_of


def test_ppo_is_translated_and_every_key_is_accounted_for(read, capsys):
    settings = read(PPO)
    ppo, net = settings.ppo, settings.net
    assert (settings.env, settings.algo, settings.steps, settings.checkpoint.keep) == ("unity", "ppo", 500_000, 5)
    assert (ppo.minibatch, ppo.batch, ppo.epochs, ppo.gae_lambda, ppo.gamma) == (64, 12_000, 3, 0.99, 0.995)
    assert (ppo.lr, ppo.entropy, ppo.clip) == ({"start": 3e-4, "end": 1e-10}, 1e-3, {"start": 0.2, "end": 0.1})
    assert (net.hidden, net.memory, net.memory_size, ppo.sequence) == ([96] * 3, "lstm", 32, 8)
    assert settings.curiosity
    rows = [line for line in capsys.readouterr().err.splitlines() if "behaviors.Ball." in line]
    assert len(rows) == 23 and all("mapped: " in row or "not needed: " in row for row in rows)


def test_it_reads_the_same_as_people_type_it(read):
    typed = "\ufeff" + PPO.replace("ppo", "PPO").replace("linear", "Linear").replace("0.0003", "3e-4")
    assert read(typed.replace("true", "yes").replace("\n", "\r\n")) == read(PPO)


def test_sac_can_be_dqn_for_a_game_with_only_choices(read):
    text = "behaviors: {A: {trainer_type: sac, hyperparameters: {batch_size: 32, tau: 0.005, steps_per_update: 10}}}"
    for settings in (read(text), read(text, algo="dqn")):
        own = getattr(settings, settings.algo)
        assert (own.batch, own.target_rate, own.updates_per_step) == (32, 0.005, 0.1)


@pytest.mark.parametrize("algo", ["sac", "dreamer"])
def test_another_algorithm_leaves_out_what_is_for_ppo(read, algo, capsys):
    assert read(PPO.replace(", memory: {sequence_length: 8, memory_size: 64}", ""), algo=algo).algo == algo
    assert "unsupported: it is for ppo" in capsys.readouterr().err


def test_behaviours_add_their_steps_and_share_the_first_ones_settings(read, capsys):
    settings = read("""
        default_settings: {max_steps: 1000, hyperparameters: {num_epoch: 5, batch_size: 8}}
        behaviors:
          A: {trainer_type: poca, max_steps: 200, hyperparameters: {batch_size: 16}}
          B: {hyperparameters: {batch_size: 32}}
    """)
    assert (settings.steps, settings.ppo.epochs, settings.ppo.minibatch) == (1200, 5, 16)
    assert "unsupported: all behaviours share one value, which is that of A" in capsys.readouterr().err


def test_self_play_seats_past_selves(read):
    settings = read(
        "behaviors: {Fencer: {max_steps: 900, self_play: {window: 4, play_against_latest_model_ratio: 0.75}}}"
    )
    past = settings.policies["past_Fencer"]
    assert (past.kind, past.policy, past.keep, past.every, settings.steps) == ("past", "Fencer", 4, 20_000, 1200)
    assert [(each.seats, each.odds) for each in settings.lineup] == [
        ({}, 0.75),
        ({"*Fencer_[0-9]*": "past_Fencer"}, 0.25),
    ]


def test_the_game_and_its_parameters(read, tmp_path):
    (tmp_path / "Game").touch()
    settings = read("""
        env_settings: {env_path: Game, num_envs: 3, seed: -1, base_port: 5005, env_args: null}
        engine_settings: {time_scale: 10, no_graphics: false}
        checkpoint_settings: {run_id: a, initialize_from: null, resume: false}
        environment_parameters:
          walls.height: 8
          mass: {sampler_type: uniform, sampler_parameters: {min_value: 0.5, max_value: 10}}
          size: {curriculum: [{name: only, value: {sampler_type: constant, sampler_parameters: {seed: 1, value: 2}}}]}
    """)
    assert (settings.env, settings.envs, settings.seed) == (f"unity:{tmp_path / 'Game'}", 3, 0)
    mass = {"sampler_type": "uniform", "sampler_parameters": {"min_value": 0.5, "max_value": 10}}
    assert settings.env_args == {"time_scale": 10, "parameters": {"walls.height": 8, "mass": mass, "size": 2}}


def course(name, measure, *thresholds):
    criteria = [f", completion_criteria: {{measure: {measure}, behavior: A, threshold: {each}}}" for each in thresholds]
    lessons = (f"{{name: n, value: {value}{each}}}" for value, each in enumerate([*criteria, ""]))
    return f"  {name}: {{curriculum: [{', '.join(lessons)}]}}\n"


@pytest.mark.parametrize(
    ("measure", "untils"),
    [
        ("progress", [{"steps": 100}, {"steps": 200}, {"steps": 200}]),
        ("reward", [{"mean_return": x} for x in (0.1, 0.3, 0.5)]),
    ],
)
def test_parameters_that_advance_on_their_own_become_one_list_of_stages(read, measure, untils):
    courses = course("x", measure, 0.1, 0.5) + course("y", measure, 0.3, 0.5)
    stages = read(f"behaviors: {{A: {{max_steps: 1000}}}}\nenvironment_parameters:\n{courses}").curriculum
    assert [each.set for each in stages] == [{"x": 0, "y": 0}, {"x": 1}, {"y": 1}, {"x": 2, "y": 2}]
    assert [each.until for each in stages] == [*untils, {}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("behaviors: {A: {hyperparameters: {batchsize: 8}}}", "Did you mean 'hyperparameters.batch_size'"),
        ("behaviors: {A: {batch_size: 8}}", "isn't a key of ML-Agents"),
        ("behaviors: {A: {trainer_type: a2c}}", "Write ppo, sac or poca"),
        ("behaviors: {A: {max_steps: lots}}", "whole number"),
        ("behaviors: {A: {hyperparameters: 5}}", "Indent its keys"),
        ("behaviors: [A]", "Indent its keys"),
        ("behaviors: {A: {init_path: old.pt}}", "start_from"),
        ("behaviors: {A: {network_settings: {num_layers: 1e9}}}", "at most 16"),
        ("environment_parameters: {x: {sampler_type: normal, sampler_parameters: {}}}", "gaussian"),
        ("environment_parameters: {x: {curriculum: [{value: 1}, {value: 2}]}}", "completion_criteria needs keys"),
        ("environment_parameters:\n" + course("x", "reward", 1) + course("y", "progress", 0.5), "one measure"),
    ],
)
def test_what_cannot_be_followed_is_refused_with_the_remedy(read, text, said):
    with pytest.raises(rollcage.InputError, match=said):
        read(text)
