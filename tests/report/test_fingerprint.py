"""Which changes to a game make its runs those of another game."""

import threading

import gymnasium as gym
import pytest
from report.rig import SPEC, swept

from rollcage.envs.loading.source import source_for
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.fingerprint import GYMNASIUM, code_fingerprint, run_fingerprint
from rollcage.runs.state import RunState, SourceState
from rollcage.settings.tree import Settings

FILES = {
    "maze_game.py": "import numpy\nimport maze_rules\n\ndef make():\n    from maze_parts import doors\n",
    "maze_rules.py": "REWARD = 1\n",
    "maze_parts/__init__.py": "",
    "maze_parts/doors.py": "from .keys import COUNT\n",
    "maze_parts/keys.py": "COUNT = 1\n",
    "maze_ids.py": "register('Maze-v0', entry_point='maze_game:make')",
    "maze_wrapper.py": "SCALE = 1\n",
    "train_maze.py": "SEED = 1\n",
    "project/project.godot": "name = 1",
    "project/player/player.gd": "var speed = 1",
    "project/.godot/cache.res": "1",
    "project/runs/a/metrics.jsonl": "1",
    "build/maze.x86_64": "1",
    "build/maze.pck": "1",
    "build/other.pck": "1",
}


def fingerprint(env, **settings):
    return code_fingerprint(source_for(env, Settings(**settings)))


def write_game(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(autouse=True)
def in_a_games_folder(tmp_path, monkeypatch):
    write_game(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("env", "file", "matters"),
    [
        ("maze_game.py:make", "maze_rules.py", True),
        ("maze_game.py:make", "maze_parts/keys.py", True),
        ("maze_game:make", "maze_parts/keys.py", True),
        ("maze_ids:Maze-v0", "maze_rules.py", True),
        ("maze_game.py:make", "train_maze.py", False),
        ("godot:project", "project/player/player.gd", True),
        ("godot:project/project.godot", "project/player/player.gd", True),
        ("godot:project", "project/.godot/cache.res", False),
        ("godot:project", "project/runs/a/metrics.jsonl", False),
        ("godot:build/maze.x86_64", "build/maze.pck", True),
        ("godot:build/maze", "build/maze.x86_64", True),
        ("godot:build/maze.x86_64", "build/other.pck", False),
    ],
)
def test_it_covers_the_files_that_the_game_uses_and_no_others(tmp_path, env, file, matters):
    before = fingerprint(env)
    (tmp_path / file).write_text(FILES[file].replace("1", "2"))
    assert before and (fingerprint(env) != before) == matters


def test_a_wrapper_is_part_of_the_game(tmp_path):
    before = fingerprint("CartPole-v1", wrappers=["maze_wrapper.py:Scaled"])
    (tmp_path / "maze_wrapper.py").write_text("SCALE = 2\n")
    assert fingerprint("CartPole-v1") == GYMNASIUM
    assert len({GYMNASIUM, None, before, fingerprint("CartPole-v1", wrappers=["maze_wrapper.py:Scaled"])}) == 4


def test_a_library_from_another_environment_is_no_part_of_the_game(tmp_path, monkeypatch):
    (packages := tmp_path / "other" / "site-packages").mkdir(parents=True)
    monkeypatch.syspath_prepend(packages)
    (tmp_path / "maze_rules.py").write_text("import maze_physics\n")
    found = set()
    for gravity in (1, 2):
        (packages / "maze_physics.py").write_text(f"GRAVITY = {gravity}\n")
        found.add(fingerprint("maze_game.py:make"))
    assert len(found) == 1 and None not in found


def test_comments_and_a_move_change_nothing(tmp_path):
    write_game(tmp_path / "moved")
    (tmp_path / "moved" / "maze_rules.py").write_text("# For the coin.\n\nREWARD = (1)\n")
    assert fingerprint("maze_game.py:make") == fingerprint("moved/maze_game.py:make") is not None


def test_a_run_that_is_resumed_on_changed_code_is_like_no_other(tmp_path):
    def resumed(earlier):
        checkpoint = Checkpoint(100, SPEC, {}, {}, [], RunState(source=SourceState(code=earlier)))
        return run_fingerprint(source_for("maze_game.py:make", Settings()), Settings(), checkpoint)

    now = fingerprint("maze_game.py:make")
    assert (resumed(now), resumed(None)) == (now, None) and resumed("old") not in (now, "old", None)


def test_a_scripted_opponent_is_part_of_the_game(tmp_path):
    settings = Settings(policies={"bot": {"kind": "function", "function": "maze_rules.py:act"}})
    before = run_fingerprint(source_for("CartPole-v1", settings), settings, None)
    (tmp_path / "maze_rules.py").write_text("REWARD = 2")
    assert run_fingerprint(source_for("CartPole-v1", settings), settings, None) != before


def test_python_objects_that_a_config_cannot_hold_are_told_apart():
    def factory(size):
        return lambda: gym.make("FrozenLake-v1", map_name=size)

    assert fingerprint(factory("4x4")) == fingerprint(factory("4x4")) != fingerprint(factory("8x8"))
    levels = [fingerprint("CartPole-v1", env_args={"level": range(size)}) for size in (3, 3, 4)]
    assert levels[0] == levels[1] != levels[2]


def test_what_cannot_be_read_has_none():
    assert fingerprint("godot") is fingerprint("godot:missing") is fingerprint("missing.py:Game") is None
    assert fingerprint(gym.make("CartPole-v1")) is None
    assert fingerprint("CartPole-v1", env_args={"lock": threading.Lock()}) is None


def test_a_sweep_that_is_carried_on_warns_if_its_game_has_been_edited(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    game = tmp_path / "maze.py"
    game.write_text("class Maze:\n    reward = 1\n")
    trials = {"a": [{"returns": [0, 1, 2], "code": fingerprint("maze.py:Maze")}]}
    swept(tmp_path, trials)
    swept(tmp_path, trials)
    assert "has changed" not in capfd.readouterr().err
    game.write_text("class Maze:\n    reward = -1\n")
    swept(tmp_path, trials)
    assert "The game's code has changed since 001_x=a_seed0 ran" in capfd.readouterr().err
