"""Engines, games that open a window or start playing unasked, and signatures that can't be evaluated."""

import functools
import sys
import types

import gymnasium as gym
import pytest
from batched.batch_games import vector
from core.support import opened, play
from core.test_conventions import STEPS, Steps

from rollcage.envs.batched.vectors import GymnasiumBatch
from rollcage.envs.loading.engines import ENGINES
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError


def test_an_engine_needs_only_a_line_in_the_table_and_may_hold_many_copies(monkeypatch, tmp_path):
    launches = []

    def open_engine(launch):
        launches.append(launch)
        return GymnasiumBatch(vector(2), launch.action_repeat, as_built=False)

    engine = types.SimpleNamespace(open_engine=open_engine, max_copies=lambda path: 1)
    monkeypatch.setitem(sys.modules, "toy_engine", engine)
    monkeypatch.setitem(ENGINES, "toy", "toy_engine")
    chunk, witness = play(f"toy:{tmp_path}", ticks=3, env_args={"port": "{port}"}, action_repeat=2)
    assert chunk.reward.shape == (3, 2) and not witness.faults
    [launch] = launches
    assert (launch.path, launch.action_repeat) == (str(tmp_path.resolve()), 2)
    assert launch.args == {"port": launch.free_port}


class Window(Steps):
    metadata = {"render_modes": ["human", "rgb_array"]}

    def __init__(self, render_mode="human"):
        assert render_mode in self.metadata["render_modes"]
        self.render_mode = render_mode


class Optional(Window):
    def __init__(self, render_mode: str | None = "human"):
        self.render_mode = render_mode


class PassesOn(Window):
    def __init__(self, level=1, **options):
        super().__init__(**options)


class WithConfig(Optional):
    def __init__(self, config, render_mode: str | None = "human"):
        super().__init__(render_mode)


@pytest.mark.parametrize(
    ("env", "args", "mode"),
    [
        (Window, {}, "rgb_array"),
        (Optional, {}, None),
        (PassesOn, {}, "rgb_array"),
        (WithConfig, {"level": 2}, None),
        (lambda render_mode="human": Optional(render_mode), {}, None),
        (gym.envs.registration.EnvSpec("Window-v0", Optional), {}, None),
        (gym.envs.registration.EnvSpec("Window-v0", PassesOn, kwargs={"render_mode": "human"}), {}, "rgb_array"),
        (Window, {"render_mode": "human"}, "human"),
        (functools.partial(Window, render_mode="human"), {}, "human"),
    ],
)
def test_a_game_opens_no_window_unless_one_is_asked_for(env, args, mode):
    assert Source.of(env, args).build(0, 0).environment.render_mode == mode


def test_a_window_that_cannot_be_shut_is_named():
    [warning] = play(lambda: gym.Wrapper(Window()))[1].warnings
    assert 'render_mode="human"' in warning
    assert not play(Window)[1].warnings + play(Window, env_args={"render_mode": "human"})[1].warnings


def test_a_game_that_needs_its_window_is_told_how_to_get_it():
    class OnlyHuman(Window):
        metadata = {"render_modes": ["human"]}

    with pytest.raises(AssertionError, match=r"env_args\.render_mode=human"):
        Source.of(OnlyHuman, {}).build(0, 0)


LIMIT = "faults.launch_timeout"
LOOPS = {
    "while": "while True:\n    time.sleep(0.01)",
    "function": "main()",
    "episodes": "for _ in range(10**12):\n    game.step(0)",
    "swallowed": "while True:\n    try:\n        time.sleep(0.01)\n    except Exception:\n        pass",
    "blocked": "time.sleep(1000)",
}
PREAMBLE = f"import time\n{STEPS}game = Steps(); game.reset()\ndef main():\n    while True: pass\n"


@pytest.mark.parametrize("loop", LOOPS)
def test_a_file_that_plays_when_imported_is_stopped_at_its_line(loop, tmp_path, capsys):
    if loop == "blocked" and sys.platform == "win32":
        pytest.skip("Only a worker can be stopped in a sleep there.")
    (file := tmp_path / "plays.py").write_text(PREAMBLE + LOOPS[loop])
    line = f"plays.py, line 6: {LOOPS[loop].splitlines()[0]}"
    limit = 0.5 if loop == "blocked" else 4
    with pytest.raises(InputError, match="__main__") as refusal, opened(f"{file}:Steps", **{LIMIT: limit}):
        pass
    assert line in str(refusal.value)
    assert line in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="It blocks a signal.")
def test_a_worker_reports_a_loop_that_cannot_be_interrupted(tmp_path):
    text = "import signal, time\nsignal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGURG])\nwhile True: time.sleep(999)"
    (file := tmp_path / "native.py").write_text(text)
    with pytest.raises(InputError, match=r"native\.py, line 3"), opened(f"{file}:Steps", workers=1, **{LIMIT: 20}):
        pass


def test_a_slow_library_and_a_slow_table_are_waited_for(tmp_path, monkeypatch, capsys):
    (library := tmp_path / "site-packages").mkdir()
    (library / "heavy.py").write_text("import time\nend = time.time() + 0.4\nwhile time.time() < end: pass")
    monkeypatch.syspath_prepend(library)
    (file := tmp_path / "imports.py").write_text(f"import heavy\n{STEPS}")
    assert not play(f"{file}:Steps", **{LIMIT: 4})[1].faults
    assert "Waiting" not in capsys.readouterr().err
    (file := tmp_path / "table.py").write_text(f"import time\nfor _ in range(4): time.sleep(0.1)\n{STEPS}")
    assert not play(f"{file}:Steps", **{LIMIT: 4})[1].faults


def test_a_file_that_exits_when_imported_gets_the_same_remedy(tmp_path):
    (file := tmp_path / "exits.py").write_text("raise SystemExit")
    with pytest.raises(InputError, match="__main__"):
        play(f"{file}:Game")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Annotations are evaluated at once before Python 3.14.")
def test_annotations_may_name_what_only_a_type_checker_imports(tmp_path):
    (file := tmp_path / "typed.py").write_text(f"""{STEPS}
class Typed(Steps):
    def __init__(self, level: Level = 1, render_mode: Mode | None = "human"): ...
    def reset(self, *, seed: Seed = None, options=None) -> Observation:
        return super().reset()
def wrapper(env: Game, factor: Factor = 1) -> Game:
    return env
""")
    assert not play(f"{file}:Typed", env_args={"level": 2}, wrappers=[f"{file}:wrapper"])[1].faults


def test_a_file_may_register_an_id_that_has_a_namespace(tmp_path):
    registering = "import gymnasium, games\ngymnasium.register('Arcade/Lamps-v1', games.Signal)\n"
    (tmp_path / "arcade_ids.py").write_text(registering)
    with opened(f"{tmp_path / 'arcade_ids.py'}:Arcade/Lamps-v1") as found:
        assert found.spec.roles[0].observation.leaves[0].shape == (3,)
