import itertools
import os
import subprocess
import sys
from types import SimpleNamespace

import jax
import pytest
from core.support import opened
from games import Signal
from helpers import command, game

from rollcage import InputError
from rollcage.device import selection as device
from rollcage.workers.devices import jax_limited_to


def test_a_plug_in_that_fails_to_start_costs_one_line():
    code = (
        "from rollcage.device.selection import *; print(on_best_device('auto', lambda: jax.numpy.ones(2).sum(), print))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"JAX_PLATFORMS": "METAL"}, capture_output=True, text=True
    )
    message, result = done.stdout.splitlines()
    assert message.startswith("Using the CPU: ") and result == "2.0" and "Traceback" not in done.stderr


def test_an_accelerator_that_cannot_run_the_update_is_given_up(monkeypatch):
    metal, said, chosen = SimpleNamespace(device_kind="Metal"), [], {}
    monkeypatch.setattr(device, "_find_accelerator", lambda: (metal, None))
    monkeypatch.setattr(jax.config, "update", chosen.__setitem__)

    def build():
        if chosen["jax_default_device"] is metal:
            raise RuntimeError("UNIMPLEMENTED: while loops\nand pages more")
        return chosen["jax_default_device"].platform

    assert device.on_best_device("auto", build, said.append) == "cpu"
    assert said == ["Using the CPU: Metal can't run the update (UNIMPLEMENTED: while loops)."]
    with pytest.raises(InputError, match="No usable GPU"):
        device.on_best_device("gpu", build, said.append)


def test_dreamer_is_planned_for_the_device_that_started(tmp_path):
    """A driver and a plug-in are installed, but the plug-in fails."""
    (tmp_path / "nvidia-smi").touch(0o755)
    (tmp_path / "broken_plugin.py").write_text("def initialize():\n    raise RuntimeError('no driver')\n")
    (metadata := tmp_path / "broken_plugin-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: broken_plugin\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[jax_plugins]\nbroken = broken_plugin\n")
    paths = {name: os.pathsep.join([str(tmp_path), os.environ.get(name, "")]) for name in ("PATH", "PYTHONPATH")}
    args = command("train", game("Signal"), "--algo", "dreamer", "--out", tmp_path / "run", "--workers", 0)
    variables = os.environ | paths | {"CUDA_VISIBLE_DEVICES": ""}
    with subprocess.Popen(args, env=variables, stderr=subprocess.PIPE, text=True) as trainer:
        said = list(itertools.takewhile(lambda line: not line.startswith("Game:"), trainer.stderr))
        policy = next(line for line in trainer.stderr if line.startswith("Policy"))
        trainer.kill()
    assert "Using the CPU" in "".join(said) and "Dreamer small" in policy


def test_a_game_in_the_trainers_process_cannot_preallocate_the_gpu():
    code = "import os, rollcage; rollcage.train; print(os.environ['XLA_PYTHON_CLIENT_PREALLOCATE'])"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XLA_")}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == "false"


def test_the_compilation_cache_is_bounded_and_evicts_entries_of_unknown_age(tmp_path):
    (folder := tmp_path / "rollcage" / "compiled").mkdir(parents=True)
    with (folder / "jit_old-0-cache").open("wb") as file:
        file.truncate(2**28)
    code = """import jax
from rollcage.device.selection import configure
configure()
jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
jax.jit(lambda x: x + 1)(1)"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("JAX_")}
    subprocess.run([sys.executable, "-c", code], env=environment | {"XDG_CACHE_HOME": str(tmp_path)}, check=True)
    (entry,) = folder.glob("*-cache")
    assert entry.name != "jit_old-0-cache"


def test_a_user_with_no_home_has_no_compilation_cache(monkeypatch):
    def no_home(*_, **__):
        raise RuntimeError("could not determine the home directory")

    chosen = {}
    config = SimpleNamespace(jax_compilation_cache_dir=None, update=chosen.__setitem__)
    monkeypatch.setattr(device, "jax", SimpleNamespace(config=config))
    monkeypatch.setattr(device.platformdirs, "user_cache_path", no_home)
    device.configure()
    assert chosen == {"jax_cpu_enable_async_dispatch": False}


def test_device_cpu_holds_for_this_process_and_its_workers_until_the_game_closes(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    before = jax.config.jax_platforms
    with jax_limited_to("auto"):
        assert os.environ == {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    with jax_limited_to("cpu"):
        assert os.environ["JAX_PLATFORMS"] == jax.config.jax_platforms == "cpu"
    assert "JAX_PLATFORMS" not in os.environ and jax.config.jax_platforms == before


class Reporter(Signal):
    def jax_variables(self):
        return os.environ.get("JAX_PLATFORMS"), os.environ.get("XLA_PYTHON_CLIENT_PREALLOCATE")


@pytest.mark.parametrize("workers", [0, 1])
def test_any_command_s_game_is_kept_off_the_accelerator_by_device_cpu(monkeypatch, workers):
    for name in ("JAX_PLATFORMS", "XLA_PYTHON_CLIENT_PREALLOCATE"):
        monkeypatch.delenv(name, raising=False)
    with opened(Reporter, workers=workers, device="cpu") as opened_game:
        assert opened_game.calls.call_one("jax_variables") == ("cpu", "false")
