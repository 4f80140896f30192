import pytest
from helpers import invoke_json

from rollcage import InputError
from rollcage.sweep.file import SweepFile

TUNE = """
balance:
  env: CartPole-v1
  run: PPO
  num_samples: 3
  config:
    seed: 10
    num_sgd_iter: {grid_search: [2, 5]}
    framework: {grid_search: [tf, torch]}
    model: {fcnet_hiddens: [{grid_search: [8, 16]}, 4]}
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **changes):
        (tmp_path / "a.yaml").write_text(text if "env:" in text else f"env: CartPole-v1\n{text}")
        return SweepFile(tmp_path / "a.yaml", changes)

    return read


def test_a_grid_is_every_combination_with_nested_or_dotted_keys(read):
    made = read(
        "ppo: {lr: {grid_search: [1e-3, 1e-4]}}\nnet.hidden: {grid_search: [[8], [8, 8]]}\nsweep: {seeds: [7, 3]}"
    )
    found = [(each.ppo.lr, each.net.hidden) for each in map(made.settings, made.grid)]
    assert found == [(1e-3, [8]), (1e-3, [8, 8]), (1e-4, [8]), (1e-4, [8, 8])]
    assert made.seeds(made.examples[0]) == [7, 3] and not made.is_search


def test_tunes_samples_are_seeds_and_points_that_change_nothing_are_skipped(read, capsys):
    made = read(TUNE)
    found = [(each.ppo.epochs, each.net.hidden) for each in map(made.settings, made.grid)]
    assert found == [(2, [8, 4]), (2, [16, 4]), (5, [8, 4]), (5, [16, 4])]
    assert made.seeds(made.examples[0]) == [10, 11, 12]
    said = capsys.readouterr().err
    assert said.count("config.num_sgd_iter") == 1 and "4 of the grid's 8 points" in said


def test_with_a_range_tunes_samples_are_draws(read):
    made = read(TUNE.replace("{grid_search: [2, 5]}", "{randint: [2, 5]}"))
    assert (made.is_search, made.size, made.seeds_each) == (True, 3, 1)


def test_words_that_differ_only_in_letter_case_are_one_point(read):
    made = read("net.memory: {grid_search: [LSTM, lstm, GRU]}\nsweep: {goal: MIN}")
    assert [made.settings(point).net.memory for point in made.grid] == ["lstm", "gru"]
    assert made.options.goal == "min"


def test_a_trial_is_known_by_its_own_values_not_by_the_rest_of_the_grid(read):
    before = read("steps: 5\nppo.epochs: {grid_search: [1, 2]}").fingerprint((1,))
    assert read("ppo.epochs: {grid_search: [2, 3]}\nsteps: 5\nsweep: {seeds: 4}").fingerprint((0,)) == before
    assert read("steps: 5\nppo.epochs: {grid_search: [1, 2]}", steps=6).fingerprint((1,)) != before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ppo.gamma: {grid_search: [0.9, 7]}", "'ppo.gamma' can't be 7"),
        ("ppo.gamma: {uniform: [0.9, 1.1]}", "'ppo.gamma' can't be 1.1"),
        ("ppo.gama: {grid_search: [0.9]}", "Did you mean 'ppo.gamma'"),
        ("ppo.gamma: {grid_search: []}", "at least one value"),
        ("ppo.lr: {loguniform: [0, 1]}", "two positive numbers"),
        ("ppo.epochs: {randint: [1.5, 3]}", "two whole numbers"),
        ("ppo: {grid_search: [{lr: {grid_search: [1]}}]}", "another choice"),
        ("sweep: {seed: 3}", "Did you mean 'seeds'"),
        ("sweep: {seeds: 0}", "a count, or a list"),
        ("sweep: 3", "Indent"),
        ("sweep: {trials: 3}", "nothing to search"),
        ("sweep: {prune: true}", "no effect on a grid"),
        ("sweep: {seeds: 1e12}", "the limit is 2,000"),
    ],
)
def test_a_bad_file_is_refused_before_anything_runs(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_a_dry_run_lists_the_grid_and_starts_nothing(tmp_path):
    (tmp_path / "a.yaml").write_text(TUNE)
    answer = invoke_json("sweep", "a.yaml", "--dry-run", cwd=tmp_path)
    assert answer["trials"] == 12 and answer["grid"][-1]["num_sgd_iter"] == 5
    assert not (tmp_path / "runs").exists()
