from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollcage.errors import InputError
from rollcage.settings.base import value_at, words_of
from rollcage.settings.loading import build_settings, parse_assignments, to_config
from rollcage.settings.reference import markdown, rows, sections
from rollcage.settings.yaml_io import parse_yaml, read_yaml, to_yaml

NAMES = [name for prefix, section in sections() for name, *_ in rows(section, prefix) if "[" not in name]


def test_files_assignments_and_keywords_say_the_same():
    from_file = parse_yaml("steps: 1e5\nppo:\n  lr: 1e-4\nnet: {hidden: [32, 16], memory: lstm}", "file")
    from_flags = parse_assignments(["steps=100_000", "ppo.lr=1e-4", "net.hidden=[32,16]", "net.memory=lstm"])
    keywords = {"steps": 100_000, "ppo": {"lr": 0.0001}, "net": {"hidden": (32, 16), "memory": "lstm"}}
    assert build_settings(from_file) == build_settings(from_flags) == build_settings(keywords)


@pytest.mark.parametrize("text", ["{port}", "{port}/x", "http://127.0.0.1:{port}/x", "{copy}", "{copy+8000}.log"])
def test_a_placeholder_is_assigned_as_text(text):
    assert build_settings(parse_assignments([f"env_args.at={text}"])).env_args == {"at": text}


def test_later_layers_change_only_what_they_name():
    first = {"ppo": {"lr": {"start": 1, "end": 0}, "gamma": 0.5}, "env_args": {"a": {"b": 1}}}
    settings = build_settings(first, {"ppo.lr": 0.1, "env_args.a.c": 2})
    assert (settings.ppo.lr, settings.ppo.gamma, settings.env_args) == (0.1, 0.5, {"a": {"b": 1, "c": 2}})
    assert first["env_args"] == {"a": {"b": 1}}


@given(st.sampled_from(NAMES))
def test_a_misspelt_key_is_refused_with_a_suggestion(name):
    with pytest.raises(InputError, match=f"no setting '{name}x'. Did you mean"):
        build_settings({f"{name}x": 1})


@pytest.mark.parametrize(
    "layer, words",
    [
        ({"ppo.epoch": 3}, "ppo.epochs"),
        ({"gamma": 0.9}, "ppo.gamma"),
        ({"ppo.gamma": 1.5}, "less than or equal to 1"),
        ({"ppo.lr": "fast"}, "schedule"),
        ({"ppo.lr": float("nan")}, "schedule"),
        ({"ppo.lr": [[5, 1], [2, 0]]}, "rising"),
        ({"ppo.lr": 10**400}, "schedule"),
        ({"algo": "TD3"}, "can't be 'TD3'"),
        ({"ppo": 3}, "group of settings"),
        ({"steps": True}, "number"),
        ({"steps": 1.5}, "integer"),
        ({"level_seeds": "0-99"}, "must be a number"),
        ({"version": 99}, "Upgrade"),
        ({"algo": "dreamer", "ppo.gamma": 0.5}, "no effect"),
        ({"record.every": 5}, "--record"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(layer, words):
    with pytest.raises(InputError, match=words):
        build_settings(layer)


plain_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text("a1 :#{}e-.'\"é\n"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab.", min_size=1), inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.text("ab. ", min_size=1), plain_values, max_size=3), st.floats(0, 1))
def test_a_written_config_reads_back_the_same(env_args, lr):
    settings = build_settings({"env_args": env_args, "ppo": {"lr": lr, "entropy": [[0, 1], [9, 0]]}})
    assert settings.env_args == env_args
    assert build_settings(parse_yaml(to_yaml(to_config(settings)), "config")) == settings


def test_a_later_layer_never_writes_into_an_earlier_one():
    first = {"net": {"encoders": {"a": "mlp"}}, "ppo": {"lr": {"start": 1, "end": 0}}}
    settings = build_settings(first, {"net.encoders.b": "skip", "ppo.lr.end": 0.5})
    assert settings.net.encoders == {"a": "mlp", "b": "skip"}
    assert first == {"net": {"encoders": {"a": "mlp"}}, "ppo": {"lr": {"start": 1, "end": 0}}}


@given(st.text(st.sampled_from("a '\"\\\n\t\x00\x85\xa0\u2028\ufeff\udce9\ud83d\ude00é😀"), min_size=1))
def test_any_text_survives_being_saved(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any_text.yaml"
    config = {"env": f"{text}.py:Game", "env_args": {text: text, "list": [text]}}
    path.write_bytes(to_yaml(config).encode())
    assert read_yaml(path) == config


def test_an_assignment_may_hold_a_name_that_is_not_utf8():
    assigned = parse_assignments(["env_args.map=caf\udce9.txt", "env_args.maps=[caf\udce9, b]"])
    assert assigned == {"env_args.map": "caf\udce9.txt", "env_args.maps": ["caf\udce9", "b"]}


WORDS = [
    (section, name, word)
    for _, section in sections()
    for name, field in section.model_fields.items()
    for word in words_of(field.annotation)
    if name not in ("kind", "encoders")
]


@pytest.mark.parametrize("section, name, word", WORDS)
def test_a_fixed_word_is_read_in_any_letter_case(section, name, word):
    assert getattr(section(**{name: word.upper()}), name) == word


def test_letter_case_is_kept_in_names_and_ignored_in_words():
    layer = {"algo": "PPO", "ray": "Local", "net.memory": "LSTM", "net.encoders": {"Map": "Grid"}}
    settings = build_settings(layer, {"policies.Bot.kind": "Random", "env_args.algo": "PPO"})
    assert (settings.algo, settings.ray, settings.net.memory) == ("ppo", "local", "lstm")
    assert settings.net.encoders == {"Map": "grid"}
    assert settings.policies["Bot"].kind == "random"
    assert settings.env_args == {"algo": "PPO"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "a.yaml").write_bytes("env_args:\r\n  map: café\r\n  cheat: no\r\nppo:\r\n".encode(encoding))
    assert build_settings(read_yaml(tmp_path / "a.yaml")).env_args == {"map": "café", "cheat": "no"}


@pytest.mark.parametrize("text, encoding", [("Уровень", "cp1251"), ("café", "cp1252"), ("a", "utf-16-le")])
def test_another_encoding_is_refused(tmp_path, text, encoding):
    (tmp_path / "a.yaml").write_bytes(f"env_args: {{level: {text}}}".encode(encoding))
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_yaml(tmp_path / "a.yaml")


def test_a_no_break_space_is_kept_in_quotes_and_between_words():
    text = "a: '~b~'\nc: Level~1  # a~ comment".replace("~", "\xa0")
    assert parse_yaml(text.encode(), "file") == {"a": "\xa0b\xa0", "c": "Level\xa01"}


@pytest.mark.parametrize("line", ["~~b: 1", "  b:~1", "  b: 1~", "  b: 1~# why", "  -~1", "  b: [1,~2]"])
def test_a_no_break_space_as_layout_is_refused(line):
    with pytest.raises(InputError, match="line 2: it has a no-break space"):
        parse_yaml(f"env_args:\n{line}\n".replace("~", "\xa0").encode(), "file")


@pytest.mark.parametrize(
    "text, words",
    [
        ("a: 1\na: 2", "line 2"),
        ("a:\n\tb: 1", "line 2"),
        ("a: " + "[" * 500 + "]" * 500, "32 deep"),
        ("a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)), "100,000 values"),
        ("a: !!python/object/apply:os.getcwd []", "constructor"),
        ("#" * 1_000_001, "larger than"),
        ("", "empty"),
    ],
    ids=["twice", "tab", "deep", "aliases", "code", "large", "empty"],
)
def test_a_bad_file_is_refused(tmp_path, text, words):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError, match=words):
        read_yaml(tmp_path / "a.yaml")


def test_schedules_are_straight_lines():
    assert value_at({"start": 1.0, "end": 0.0}, 25, 100) == 0.75
    assert [value_at([(10, 2.0), (20, 4.0)], steps, 100) for steps in (0, 15, 99)] == [2, 3, 4]


def test_the_reference_page_is_current():
    assert (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8") == markdown(), "run `make docs`"
