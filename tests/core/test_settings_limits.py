import pytest
from helpers import cli

from rollcage import InputError
from rollcage.runs.config import for_new_run, for_resume
from rollcage.settings.loading import build_settings, parse_assignments
from rollcage.settings.yaml_io import parse_yaml, to_yaml
from rollcage.sweep.file import SweepFile


def levels(first, later, count=12):
    """Anchors a0, a1, …, where `later` says how each holds nine uses of the one before."""
    rows = [f"a{level}: &a{level} {later.replace('USES', f'*a{level - 1}, ' * 9)}" for level in range(1, count)]
    return f"{{a0: &a0 {first}, {', '.join(rows)}}}"


LONG = "x" * 20_000
GROWING = {
    "merge keys": (levels("{x: 1}", "{<<: [USES]}"), "100,000 values"),
    "empty lists": (levels("[]", "[USES]"), "100,000 values"),
    "pairs": (levels("[1]", "!!pairs [k: [USES]]"), "100,000 values"),
    "ordered maps": (levels("[1]", "!!omap [k: [USES]]"), "100,000 values"),
    "lists as keys": (levels("[1]", "{[USES]: 1}"), "100,000 values"),
    "long text": (levels(LONG, "[USES]", 4), "1,000,000 bytes"),
    "long keys": (f"[&s {LONG}, {'{*s : 1}, ' * 60}]", "1,000,000 bytes"),
    "sets": (levels(f"!!set {{? {LONG}}}", "[USES]", 4), "1,000,000 bytes"),
    "binary": (levels(f"!!binary {LONG}", "[USES]", 4), "1,000,000 bytes"),
    "long numbers": (levels("9" * 4000, "[USES]", 5), "1,000,000 bytes"),
    "a long key over many values": (f"{{? {LONG} : {levels('1', '[USES]', 6)}}}", "every key spelled out"),
    "decimal": ("9" * 5000, "4,300 digits"),
    "hexadecimal": ("0x" + "f" * 4000, "4,300 digits"),
    "a circle": ("&a [*a]", "32 deep"),
    "a circular merge": ("&a {<<: *a}", "32 deep"),
    "a chain": ("[&a0 [], " + "".join(f"&a{n + 1} [*a{n}], " for n in range(40)) + "]", "32 deep"),
}


@pytest.fixture
def file(tmp_path):
    def file(text):
        path = tmp_path / "config.yaml"
        path.write_bytes(text.encode())
        return path

    return file


@pytest.mark.parametrize("name", GROWING)
def test_a_small_value_that_grows_is_refused_wherever_it_is_written(file, name):
    value, words = GROWING[name]
    with pytest.raises(InputError, match=words):
        parse_assignments([f"env_args.a={value}"])
    with pytest.raises(InputError, match=words):
        for_new_run(file(f"env: CartPole-v1\nenv_args:\n  a: {value}"), {})


@pytest.mark.parametrize(
    "text, words",
    [
        ("%YAML 1.1\n---\na: 1" + ":59" * 2000, "4,300 digits"),
        ("%YAML 1.1\n---\na: 1" + ":59" * 2000 + ".5", "doesn't fit its type"),
        (f"%TAG !e! tag:{LONG}\n---\na: [{'!e!x 1, ' * 60}]", "a tag is too long"),
        ("a: !!bool maybe", "doesn't fit its type"),
        ("a: !!int ''", "doesn't fit its type"),
        ("a: !!omap [k: 1, k: 2]", "doesn't fit its type"),
        ("a: *missing", "undefined alias"),
    ],
    ids=["base 60", "real base 60", "tag prefix", "flag", "empty number", "ordered map", "alias"],
)
def test_directives_and_tags_are_refused_plainly(text, words):
    with pytest.raises(InputError, match=words):
        parse_yaml(text, "a.yaml")


def test_aliases_and_merge_keys_work_within_the_limits():
    data = parse_yaml("a: &a {x: 1, y: [2]}\nb: {<<: *a, x: 3}\nc: [*a, *a]", "a.yaml")
    assert data["b"] == {"x": 3, "y": [2]}
    assert data["c"] == [{"x": 1, "y": [2]}] * 2


def nested(kind, count):
    value = kind([1])
    for _ in range(count):
        value = kind([value] * 9)
    return value


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: {"env_args.a": nested(tuple, 12)}, "100,000 values"),
        (lambda: {"env_args": {nested(tuple, 6): 1}}, "100,000 values"),
        (lambda: {"env_args.a": [LONG] * 60}, "1,000,000 bytes"),
        (lambda: {"env_args.a": "😀" * 260_000}, "1,000,000 bytes"),
        (lambda: {"seed": 10**5000}, "4,300 digits"),
        (lambda: {"env_args" + ".a" * 1500: 1}, "32 deep"),
        (lambda: {"ppo": {"lr" + ".a" * 1500: 1}}, "32 deep"),
        (lambda: {"env_args" + ".a" * 30: [[[1]]]}, "32 deep"),
    ],
)
def test_python_keywords_have_the_same_limits(make, words):
    with pytest.raises(InputError, match=words):
        for_new_run("CartPole-v1", make())


def test_a_config_just_within_each_limit_still_resumes(file):
    deep = 1
    for _ in range(30):
        deep = [deep]
    for env_args in ({"deep": deep}, {"text": "x" * 999_000}, {"number": -int("9" * 4300)}):
        path = file(to_yaml({"env": "CartPole-v1", "env_args": env_args}))
        assert for_resume(path.parent, None, {}).env_args == env_args


def test_a_resume_cannot_make_the_config_too_large_to_read(file):
    with pytest.raises(InputError, match="1,000,000 bytes"):
        for_resume(file("env: CartPole-v1").parent, None, {"env_args": {"a": [LONG] * 60}})


def test_keys_do_not_count_as_values():
    table = ", ".join(f"{key}: 0" for key in range(1000))
    data = parse_yaml(f"[&table {{{table}}}, {'*table, ' * 98}]", "a.yaml")
    assert sum(map(len, data)) == 99_000


def test_a_checkpoint_whose_config_is_too_long_for_a_file_still_plays():
    assert len(build_settings({"env_args": {"map": "x" * 2_000_000}}).env_args["map"]) == 2_000_000


def test_only_the_first_of_many_problems_are_explained():
    with pytest.raises(InputError, match="980 more problems") as refusal:
        build_settings({f"key{number}": 1 for number in range(1000)})
    assert str(refusal.value).count("There is no setting") == 20


def test_an_rllib_file_cannot_grow_into_thousands_of_keys(file):
    rows = [f"a{n + 1}: &a{n + 1} {{{', '.join(f'k{key}: *a{n}' for key in range(9))}}}" for n in range(4)]
    with pytest.raises(InputError, match="keys; the limit is 2,000"):
        for_new_run(file(f"run: PPO\nstop: {{a0: &a0 1, {', '.join(rows)}}}"), {})


GRID = f"{{grid_search: {list(range(1, 41))}}}"


@pytest.mark.parametrize(
    "text, words",
    [
        (f"seed: {GRID}\nsteps: {GRID}\nenv_args: {levels('1', '[USES]', 5)}", "1,600 points of up to .* values"),
        (f"seed: {GRID}\nsteps: {GRID}\nenv_args: {levels(LONG, '[USES]', 2)}", "1,600 points .* characters"),
        (f"env_args: {levels('{uniform: [0, 1]}', '[USES]', 5)}", "14,762 points"),
        (f"env_args: {levels('{grid_search: [1, 2, 3, 4, 5, 6]}', '[USES]', 5)}", "too many trials"),
    ],
    ids=["values", "text", "ranges", "grids"],
)
def test_a_sweep_is_measured_over_all_its_points(file, text, words):
    with pytest.raises(InputError, match=words):
        SweepFile(file(f"env: CartPole-v1\n{text}"), {})


def test_a_long_list_of_values_counts_once(file):
    plan = SweepFile(file(f"env: CartPole-v1\nseed: {{grid_search: {list(range(1100))}}}"), {})
    assert plan.size == 1100


def test_the_command_refuses_with_the_limit_and_no_traceback(file):
    done = cli("train", file(f"env: CartPole-v1\n? env_args{'.a' * 1500}\n: 1"), "--dry-run", status=2)
    assert "32 deep" in done.stderr and "Traceback" not in done.stderr
