"""Tokens and passwords stay out of what is shown, and `${VARIABLE}` keeps them out of what is stored."""

import json

import pytest
from games import Signal
from report.rig import made_up

from rollcage.envs.faults import fault_from
from rollcage.envs.loading.placeholders import Placeholders
from rollcage.envs.loading.source import source_for
from rollcage.errors import InputError
from rollcage.report import write_report
from rollcage.runs.config import for_new_run, for_resume, write_config
from rollcage.runs.stored_config import with_secrets, without_secrets
from rollcage.runs.stored_game import game_changes
from rollcage.settings import secrets
from rollcage.settings.loading import build_settings, to_config
from rollcage.settings.secrets import redacted
from rollcage.sweep.file import SweepFile
from rollcage.sweep.result import SweepResult
from rollcage.sweep.trials import SweepState


@pytest.fixture(autouse=True)
def no_secret_in_use(monkeypatch):
    monkeypatch.setattr(secrets, "_in_use", set())


@pytest.mark.parametrize(
    "name, value, shown",
    [
        ("api_token", "abc", "*"),
        ("steamApiKey", "abc", "*"),
        ("env_args.DB_PASSWORD2", 123456, "*"),
        ("openai_key", "sk-4f9a8b7c6d5e4f3a2b1c", "*"),
        ("key", "sk-abcdef", "*"),
        ("keys", ["left", "qWeRtYuIoPaSdFgHjK"], ["left", "*"]),
        ("login", "ghp_abcdefghijklmnopqrst", "*"),
        ("db_pass", "hunter2!x", "*"),
        ("tokens", ["abc", 12], ["*", 12]),
        ("api_keys", ["abc"], ["*"]),
        ("secrets", {"db": "abc", "password": 123456, "found": 1000}, {"db": "*", "password": "*", "found": 1000}),
        ("auth", ["me", "abc"], ["*", "*"]),
        ("credentials", {"user": "me", "tries": 3}, {"user": "*", "tries": 3}),
        ("headers", {"Authorization": "Bearer abc", "Accept": "a/b"}, {"Authorization": "*", "Accept": "a/b"}),
        ("server", "ws://me:a@b/c@localhost:80/play", "ws://me:*@localhost:80/play"),
        ("server", "redis://:abc@{copy}.local", "redis://:*@{copy}.local"),
        ("server", "me:abc@localhost", "me:*@localhost"),
        ("levels", "https://ghp_4f9a8b7c6d5e4f3a@localhost/a.git", "https://*@localhost/a.git"),
        ("server", "http://localhost/?room=1&access_token=abc&a=2", "http://localhost/?room=1&access_token=*&a=2"),
        ("extra_args", "--fast --token abc --password=def", "--fast --token * --password=*"),
        ("extra_args", ["--token", "abc", "--map", "cave"], ["--token", "*", "--map", "cave"]),
        ("wrappers", [{"net.py:Login": {"password": "abc"}}], [{"net.py:Login": {"password": "*"}}]),
    ],
)
def test_a_secret_is_found_by_its_name_or_its_place(name, value, shown):
    assert redacted({name: value}, lambda _: "*") == {name: shown}


def test_a_game_s_ordinary_arguments_and_variables_are_shown():
    args = {
        "max_tokens": 4096,
        "token": 3,
        "token_reward": 1000,
        "secret_room": "left",
        "has_key": True,
        "obs_key": "position",
        "author": "me",
        "hint": "the secret door",
        "password": "${PASSWORD}",
        "server": "ws://me:${PASSWORD}@localhost",
        "art": "http://localhost:80/hero@2x.png",
        "tokens": 12,
        "can_pass": True,
        "mask_key": "legal_actions_this_turn",
        "level": "sk_castle_of_doom_2",
        "map": r"C:\Users\me@work\cave.txt",
    }
    assert redacted(args) == args


def test_a_report_tells_runs_apart_by_a_secret_without_showing_it(tmp_path):
    for seed, token in enumerate(["first-one", "first-one", "second-one"]):
        events = [{"event": "fault", "steps": 1, "message": f"{token} was refused", "traceback": f"KeyError: {token}"}]
        made_up(tmp_path / str(seed), events=events, seed=seed, env_args={"token": token})
    written = write_report([tmp_path], tmp_path / "report.html")
    groups = {group["label"]: len(group["runs"]) for group in written.groups}
    assert groups == {"env_args.token=<hidden 1>": 2, "env_args.token=<hidden 2>": 1}
    assert "-one" not in written.path.read_text("utf-8")


def test_a_sweep_shows_no_secret_in_its_tables_or_its_folders(tmp_path):
    (tmp_path / "sweep.yaml").write_text("env: CartPole-v1\nenv_args: {token: {grid_search: [first-one, second-one]}}")
    file = SweepFile(tmp_path / "sweep.yaml", {})
    state = SweepState(tmp_path, file)
    state.save()
    outcome = SweepResult(state)
    assert [trial.name for trial in state.trials] == ["001_token=hidden-1_seed0", "002_token=hidden-2_seed0"]
    assert [trial.settings.env_args["token"] for trial in state.trials] == ["first-one", "second-one"]
    assert "-one" not in str(outcome) + json.dumps(outcome.to_json())


@pytest.mark.parametrize(
    "text",
    [
        "wrappers: [{Login: {password: hunter2}}]",
        "log_to: {mlflow: 'http://me:hunter2@localhost'}",
        "env_args: {token: hunter2, token: hunter2}",
        "run: PPO\nconfig: {env_config: {token: hunter2}}",
    ],
)
def test_a_message_that_quotes_settings_leaves_secrets_out(tmp_path, capsys, text):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError) as refusal:
        for_new_run(tmp_path / "a.yaml", {})
    assert "hunter2" not in str(refusal.value) + capsys.readouterr().err


def test_a_fault_leaves_out_the_secrets_that_the_game_was_given(monkeypatch):
    monkeypatch.setenv("GAME_TOKEN", "hunter2")
    Placeholders(0).fill_in({"login": "${GAME_TOKEN}", "password": "swordfish", "map": "cave"})
    fault = fault_from(ConnectionError("hunter2 and swordfish can't open cave at ws://me:abc@localhost"), 0, "")
    assert fault.problem.endswith("<hidden> and <hidden> can't open cave at ws://me:<hidden>@localhost")
    assert "hunter2" not in fault.trace


def test_a_variable_reaches_the_game_and_its_wrappers_and_is_never_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("GAME_TOKEN", "hunter2")
    given = []

    def game(**args):
        given.append(args)
        return Signal()

    def wrapper(env, **args):
        given.append(args)
        return env

    args = {"at": ["${GAME_TOKEN}@{copy}"], "text": "$${GAME_TOKEN} $5 $$ ${a b}"}
    settings = build_settings({"env_args": args, "wrappers": [{wrapper: {"token": "${GAME_TOKEN}"}}]})
    source_for(game, settings).build(3, 0).close()
    assert given == [{"at": ["hunter2@3"], "text": "${GAME_TOKEN} $5 $$ ${a b}"}, {"token": "hunter2"}]
    write_config(tmp_path, settings)
    assert "hunter2" not in (tmp_path / "config.yaml").read_text()


def test_an_unset_variable_is_named():
    with pytest.raises(InputError, match=r"(?s)use \$\{NOT_SET\}, but no such.*write \$\$\{NOT_SET\}"):
        Placeholders(0).fill_in({"token": "${NOT_SET}"})


def test_a_config_from_before_variables_keeps_its_text(tmp_path, monkeypatch):
    monkeypatch.setenv("NAME", "value")
    (tmp_path / "config.yaml").write_text("version: 1\nenv_args: {a: '${NAME}', b: ['$${NAME}'], c: '${copy}'}")
    settings = for_resume(tmp_path, None, {"env_args.new": "${NAME}"})
    assert Placeholders(7).fill_in(settings.env_args) == {"a": "${NAME}", "b": ["$${NAME}"], "c": "$7", "new": "value"}


def test_a_stored_variable_is_still_one_after_a_resume(tmp_path):
    write_config(tmp_path, build_settings({"env_args.token": "${GAME_TOKEN}"}))
    assert for_resume(tmp_path, None, {}).env_args == {"token": "${GAME_TOKEN}"}


LOGIN = {
    "env_args": {"token": "hunter2", "pass": 123456, "server": "ws://me:hunter2@a", "levels": {1: {"pw": "hunter2"}}},
    "wrappers": [{"net.py:Login": {"password": "hunter2", "tries": 3}}],
    "net.encoders.tokens": "series",
}


def as_stored(settings):
    return json.loads(json.dumps(without_secrets(to_config(settings))))


def test_secrets_that_a_checkpoint_leaves_out_come_back_from_the_config(tmp_path, capsys):
    settings = build_settings(LOGIN)
    for _ in range(2):
        write_config(tmp_path, settings)
    said = capsys.readouterr().err
    assert said.count("looks like a secret, in env_args.token, env_args.pass") == 1 and "hunter2" not in said
    stored = as_stored(settings)
    assert "hunter2" not in str(stored) and "123456" not in str(stored)
    assert stored["net"]["encoders"] == {"tokens": "series"}
    assert with_secrets(stored, tmp_path) == json.loads(json.dumps(to_config(settings)))


def test_a_secret_may_be_changed_in_the_config_but_not_what_is_around_it(tmp_path):
    edits = {"env_args.token": "${GAME_TOKEN}", "env_args.pass": 654321, "env_args.server": "ws://me:hunter2@b"}
    write_config(tmp_path, build_settings(LOGIN, edits))
    args = with_secrets(as_stored(build_settings(LOGIN)), tmp_path)["env_args"]
    assert (args["token"], args["pass"], args["server"]) == ("${GAME_TOKEN}", 654321, "ws://me:<not-stored>@a")


def test_a_game_is_not_opened_without_a_secret_that_was_left_out(tmp_path):
    stored = with_secrets(as_stored(build_settings(LOGIN)), tmp_path)
    with pytest.raises(InputError, match=r"(?s)'token' holds a secret.*--set env_args"):
        Placeholders(0).fill_in(stored["env_args"])


def test_a_changed_secret_is_named_and_not_shown():
    changes = game_changes({"env_args": {"token": "first-one"}}, {"env_args": {"token": "second-one"}})
    assert changes == ['env_args.token was "<hidden 1>" and is "<hidden 2>"']
