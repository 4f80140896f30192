"""What a Ray actor does, without Ray: the user's files are packed, then removed, as if they were on another machine."""

import contextlib
import importlib
import pickle
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from cluster.project import write_project

from rollcage.envs.loading.imports import Named
from rollcage.envs.loading.source import Source
from rollcage.policies.scripted import FunctionActor
from rollcage.probing.random_play import random_job
from rollcage.workers.collector import Assignment
from rollcage.workers.ray.relay import Relay, RemoteCall, WorkerStart, fill_out
from rollcage.workers.ray.uploads import MOST_BYTES, TrainerPath, Upload, Uploads, pack
from rollcage.workers.tape import COPIES, layout_of


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_project(tmp_path / "code"))
    return Path.cwd()


@pytest.fixture
def relay():
    with contextlib.closing(Relay()) as relay:
        yield relay


def packed(value):
    data, needs = pack(value)
    return data, [Upload.of(*need) for need in needs.items()]


def first_call(name, **args):
    source = Source.of(name, args)
    data, uploads = packed(source.for_worker())
    start = WorkerStart(data, TrainerPath.of(Path(source.folder)), {})
    return RemoteCall("describe", pickle.dumps((0,)), start=start), *uploads


def answer(relay, *call):
    reply = relay.begin(*call)
    while reply.kind == "busy":
        reply = relay.wait()
    return reply


@pytest.mark.parametrize(("name", "by_name"), [("game.py:Lamps", True), ("game:Lamps", False)])
def test_a_game_and_a_function_play_where_their_files_are_not(project, relay, monkeypatch, name, by_name):
    describe = first_call(name, fault="crash", at=13)
    bots = project.parent / "bots"
    shutil.rmtree(project)
    monkeypatch.chdir(bots.parent)
    spec = answer(relay, *describe).value.spec

    job, request = random_job(spec, 16)
    with monkeypatch.context() as importing:
        importing.syspath_prepend(bots)
        function = Named(f"{bots / 'bot.py'}:play") if by_name else importlib.import_module("bot").play
        job = replace(job, players=(replace(job.players[0], actor=FunctionActor(spec.roles[0], function)),))
        data, uploads = packed((Assignment(job, range(1), None), {0: 0}, request.seatings))
        for module in ("bot", "eyes"):
            sys.modules.pop(module, None)
    shutil.rmtree(bots)
    assert answer(relay, RemoteCall("prepare", data, layout_of(job, 1)), *uploads).value.started == [0]

    reply = answer(relay, RemoteCall("collect", pickle.dumps((request,))))
    assert reply.kind == "lost" and "SIGSEGV" in reply.value and "game.py" in reply.trace
    thin, _ = pickle.loads(pickle.dumps(reply.tape))
    committed = reply.heartbeat.committed
    tape = fill_out(thin)
    assert committed == 12 and tape[COPIES]["fresh"].all()
    assert np.allclose(tape[0]["reward"][:12], 1 / 5)
    assert len(thin[0]["final/obs"]) == 2 and tape[0]["final/obs"].sum(axis=(1, 2)).nonzero()[0].tolist() == [4, 9]


def test_a_stale_neighbour_on_the_node_is_not_used(project, relay):
    describe = first_call("game.py:Lamps")
    (project / "parts" / "lamps.py").write_text("LAMPS = 7\n")
    assert "Discrete(3)" in str(answer(relay, *describe).value.spec)


def test_secrets_environments_and_runs_stay_at_home(project):
    for name in (".env", ".git/HEAD", "env/pyvenv.cfg", "runs/a/config.yaml", "runs/a/metrics.jsonl", "__pycache__/x"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    (project / "parts" / "loop").symlink_to(project)
    names = {Path(place.path).relative_to(project).as_posix() for place in first_call("game.py:Lamps")[1].files}
    assert names == {"game.py", "parts/lamps.py", "assets/level.json"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def sent(upload):
    return {Path(place.path).relative_to(upload.folder.path).as_posix() for place in upload.files}


def test_well_known_secrets_stay_at_home_with_no_gitignore_and_are_listed(project, capsys):
    secrets = [".env", "assets/credentials.json", "id_rsa", "server.PEM"]
    write(project, dict.fromkeys([*secrets, "assets/token.png", "assets/keys.json"], ""))
    [upload] = Uploads(lambda upload: upload).covering(pack(Source.of("game.py:Lamps", {}).for_worker()).needs)
    assert sent(upload) == {"game.py", "parts/lamps.py", "assets/level.json", "assets/token.png", "assets/keys.json"}
    said = capsys.readouterr().err
    assert all(name in said for name in secrets)


def test_every_gitignore_up_to_the_repository_s_top_is_obeyed(project):
    write(project.parent.parent, {".gitignore": "*.json"})
    write(project.parent, {".git/HEAD": "", ".gitignore": "*.txt\n/project/private/\nbuild\\\n*.so"})
    write(project, {".gitignore": "\ufeff/login.py\r\n", "assets/.gitignore": "!story.txt"})
    write(project, dict.fromkeys(["a.txt", "assets/story.txt", "private/a", "login.py", "parts/login.py", "a.so"], ""))
    _, upload = first_call("game.py:Lamps")
    assert sent(upload) - {"game.py", "parts/lamps.py", "assets/level.json"} == {
        "assets/story.txt",
        "parts/login.py",
        "a.so",
    }
    assert upload.withheld == ["a.txt", "login.py", "private"]


@pytest.mark.parametrize("name", ["game.py:Lamps", "game:Lamps"])
def test_imported_code_and_named_files_arrive_though_git_ignores_them(project, name):
    write(project, {".gitignore": "*", "parts/lamps.py": "from . import made\nLAMPS = 3", "parts/made.py": ""})
    write(project, dict.fromkeys(["parts/unused.py", "maps/all/a", "maps/all/id_rsa", "maps/b", "ca.pem"], ""))
    _, upload = first_call(name, level="assets/level.json", more={"maps": ["./maps/all"], "trust": "ca.pem"}, at=".")
    assert sent(upload) == {"game.py", "parts/lamps.py", "parts/made.py", "assets/level.json", "maps/all/a", "ca.pem"}


def test_a_later_function_brings_its_ignored_file_and_changes_no_other(project):
    write(project, {".gitignore": "bot.py", "bot.py": "def play(obs): ..."})
    uploads = Uploads(lambda upload: upload)
    game = pack(Source.of("game.py:Lamps", {}).for_worker()).needs
    [first] = uploads.covering(game)
    write(project, {"parts/lamps.py": "LAMPS = 7"})
    assert uploads.covering(game, pack(Named("game.py:Lamps")).needs) == [first]
    [second] = uploads.covering(game, pack(Named("bot.py:play")).needs)
    assert sent(second) - sent(first) == {"bot.py"} and second.files.items() >= first.files.items()


@pytest.mark.parametrize("name", ["CartPole-v1", "gymnasium.envs.classic_control:CartPoleEnv"])
def test_installed_games_are_not_shipped(name):
    assert pack(Source.of(name, {}).for_worker())[1] == {}


def test_a_folder_over_the_limit_is_refused_only_by_a_node_that_lacks_it(project, tmp_path, relay):
    with (project / "movie.bin").open("wb") as file:
        file.truncate(MOST_BYTES)
    call, upload = first_call("game.py:Lamps")
    assert len(pickle.dumps(upload)) < 10_000 and not upload.unpack(str(tmp_path / "node"))
    (project / "game.py").unlink()
    reply = relay.begin(call, upload)
    assert reply.kind == "error" and f"{project} is too large" in str(reply.value) and "100 MB" in str(reply.value)


def test_another_version_on_a_node_is_refused(project, relay):
    call, upload = first_call("game.py:Lamps")
    call.start.version = "0.0.0"
    reply = relay.begin(call, upload)
    assert reply.kind == "error" and "this machine has 0.0.0" in str(reply.value)
