"""Ray itself. It is only ever started inside namespaces, where it can reach no network and outlive no test."""

import os
import shutil
import socket
import subprocess
import sys

import pytest
from faults.rig import unshare
from helpers import HERE, game
from unity.scenes import build

import rollcage


@pytest.mark.slow
@pytest.mark.parametrize(
    "scene",
    [
        "local",
        "same_run",
        "batches",
        "searching",
        "steered",
        "unity",
        "script_without_a_token",
        "script_with_a_token",
        "two_nodes",
        "cut_cable",
    ],
)
def test_a_run_on_ray(tmp_path, scene):
    if not shutil.which("ip"):
        pytest.skip("needs `ip`, from iproute2")
    if scene == "unity":
        build("Doors")  # which skips without the rig
    apart = unshare("--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
    command = [*apart, sys.executable, "-m", "cluster.scenes", scene, tmp_path]
    subprocess.run(command, cwd=HERE, env=os.environ | {"RAY_USAGE_STATS_ENABLED": "0"}, timeout=1500, check=True)


def test_a_missing_extra_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(rollcage.InputError, match=r"pip install .*\[ray\]"):
        rollcage.train(game("Signal"), out=tmp_path / "run", ray="local")
    assert not (tmp_path / "run").exists()


@pytest.fixture
def closed_port(monkeypatch):
    """A port of ours on which nothing listens. Ray itself must not be reached."""
    monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("Ray was started"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield closed.getsockname()[1]


def test_an_address_where_nothing_answers_is_refused(tmp_path, closed_port):
    with pytest.raises(rollcage.InputError, match=f"No Ray cluster answers at 127.0.0.1:{closed_port}"):
        rollcage.train(game("Signal"), out=tmp_path / "run", ray=f"127.0.0.1:{closed_port}")


@pytest.mark.parametrize("address", ["127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "ray://127.0.0.1:{}", ":{}"])
def test_what_is_not_an_address_is_refused(tmp_path, closed_port, address):
    with pytest.raises(rollcage.InputError, match="isn't the address of a Ray head"):
        rollcage.train(game("Signal"), out=tmp_path / "run", ray=address.format(closed_port))
