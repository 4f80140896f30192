"""Scenes that start Ray. `test_cluster.py` runs each as the first process of its own namespaces, with no way out."""

import contextlib
import ipaddress
import json
import os
import secrets
import signal
import site
import subprocess
import sys
from pathlib import Path

import psutil
from cluster.project import write_project
from faults.rig import alive, logged_pids, logged_steps, started
from helpers import cli_json, game, lines, wait_until
from opponents import turn_games
from unity.scenes import build

import rollcage
from rollcage.workers.ray.cluster import joined

HEAD = "10.77.0.1"
OTHER = "10.77.0.2"
ADDRESS = f"{HEAD}:6379"


def shell(script):
    subprocess.run(["sh", "-ec", script], check=True)


def faults(run):
    return [event for event in lines(run / "events.jsonl") if event["event"] == "fault"]


def processes(word):
    return [each for each in psutil.process_iter(["cmdline"]) if word in " ".join(each.info["cmdline"] or ())]


def advance(trainer, run, steps):
    target = max(logged_steps(run), default=0) + steps
    wait_until(lambda: trainer.poll() is not None or max(logged_steps(run), default=0) >= target, 300)
    assert trainer.poll() is None


@contextlib.contextmanager
def nothing_sent_outside():
    """Give this machine an address for Ray to prefer, and a default route over a cable that leads nowhere."""
    shell(f"""
        ip link add here type veth peer name nowhere
        ip addr add {HEAD}/24 dev here; ip link set here up; ip link set nowhere up
        ip route add default via {OTHER}
    """)
    yield
    # Any packet for the outside would have made the kernel look for the gateway.
    assert OTHER not in subprocess.check_output(["ip", "neighbour", "show", "nud", "all"], text=True)


def assert_listening_on_loopback():
    listening = {each.laddr.ip for each in psutil.net_connections("tcp") if each.status == psutil.CONN_LISTEN}
    addresses = [ipaddress.ip_address(each.removeprefix("::ffff:")) for each in listening]
    assert addresses and all(address.is_loopback for address in addresses), listening


@nothing_sent_outside()
def local(folder):
    project = write_project(folder / "code")
    run = folder / "run"
    log = folder / "log"
    os.chdir(project)
    args = "--steps", 10**9, "--envs", 4, "--workers", 2, "--set", f"env_args.log={log}"
    with started("train", "game.py:Lamps", "--ray", "local", "--out", run, *args) as trainer:
        advance(trainer, run, 1)
        assert_listening_on_loopback()
        (head,) = processes("gcs_server --")
        assert head.environ()["RAY_USAGE_STATS_ENABLED"] == "0"
        assert all("--disable-frontend" in each.cmdline() for each in processes("dashboard/dashboard.py"))
        assert {(line["file"], line["home"]) for line in lines(log)} == {(str(project / "game.py"), str(Path.home()))}

        victim = processes("ray::Relay")[0]
        victim.kill()
        wait_until(lambda: sum(event["event"] == "restart" for event in lines(run / "events.jsonl")), 120)
        assert faults(run)[0]["kind"] == "lost"
        advance(trainer, run, 2000)
        assert len(alive(logged_pids(log))) == 2 * 4  # the lost actor's games and their children are gone
        trainer.terminate()
        assert trainer.wait(120) == 130
    wait_until(lambda: alive(psutil.pids()) == [1], 30)

    with started("resume", run) as trainer:
        advance(trainer, run, 1)
        (head,) = processes("gcs_server --")
        scratch = Path(head.environ()["HOME"])
        assert list(scratch.glob("ray/session_*/logs/gcs_server.out"))
        os.killpg(trainer.pid, signal.SIGKILL)
    wait_until(lambda: alive(psutil.pids()) == [1] and not scratch.exists(), 60)


@nothing_sent_outside()
def batches(folder):
    """Two batches on Ray play what they play in local workers."""
    options = {"steps": 16_384, "batched": True, "envs": 64, "workers": 2, "quiet": True}
    here = rollcage.train("CartPole-v1", out=folder / "here", **options)
    on_ray = rollcage.train("CartPole-v1", out=folder / "ray", ray="local", **options)
    assert (on_ray.episodes, on_ray.mean_return) == (here.episodes, here.mean_return) and here.mean_return > 30


@nothing_sent_outside()
def steered(folder):
    """A curriculum, a wrapper from a file and a callback reach copies that keep crashing."""
    os.chdir(write_project(folder / "code"))
    answers = []

    class Ask(rollcage.Callback):
        def on_update(self, run, metrics):
            answers[:] = run.call("turns")

    stages = [{"set": {"turns": 2}, "until": {"steps": 512}}, {"set": {"turns": 3}}]
    settings = {"envs": 2, "workers": 2, "ppo.rollout": 128, "env_args": {"fault": "crash", "at": 700}}
    settings |= {"curriculum": stages, "wrappers": ["../bots/doubled.py:Doubled"], "callbacks": [Ask()]}
    run = rollcage.train("game.py:Lamps", steps=3072, out=folder / "run", ray="local", quiet=True, **settings)
    lengths = {(row["curriculum/stage"], row["mean_length"]) for row in lines(run.path / "metrics.jsonl")}
    assert lengths == {(0, 2), (1, 3)} and run.faults and set(answers) - {None} == {3}
    assert run.mean_return > 1


@nothing_sent_outside()
def unity(folder):
    """Each actor launches its own build, and launches it again when it is killed."""
    run = folder / "run"
    args = "--ray", "local", "--envs", 2, "--workers", 2, "--steps", 10**9
    with started("train", f"unity:{build('Doors')}", "--out", run, *args) as trainer:
        advance(trainer, run, 1)
        assert_listening_on_loopback()
        victim, _ = processes("--mlagents-port")
        assert "ray::Relay" in " ".join(word for each in victim.parents() for word in each.cmdline())
        victim.kill()
        wait_until(lambda: faults(run) and len(processes("--mlagents-port")) == 2, 120)
        wait_until(lambda: lines(run / "metrics.jsonl")[-1].get("mean_return", 0) > 0.9, 300)
        trainer.terminate()
        assert trainer.wait(120) == 130
    wait_until(lambda: alive(psutil.pids()) == [1], 30)


@contextlib.contextmanager
def two_nodes_joined(folder):
    """Yields the second node, which has its own network and processes, and can't see `folder/code`."""
    shell(f"""
        mount -t tmpfs tmpfs /run; mkdir /run/ray /run/home; echo '{{}}' > /run/home/ray_bootstrap_config.yaml
        ip netns add other
        ip link add here type veth peer name there netns other
        ip addr add {HEAD}/24 dev here; ip link set here up
        ip -n other addr add {OTHER}/24 dev there; ip -n other link set there up; ip -n other link set lo up
    """)
    # With that file in its home, Ray doesn't look for cloud metadata services.
    os.environ |= {"HOME": "/run/home", "PYTHONUSERBASE": site.getuserbase(), "RAY_AUTH_TOKEN": secrets.token_hex()}
    start = [sys.executable, "-m", "ray.scripts.scripts", "start", "--num-cpus=1", "--object-store-memory=100000000"]
    no_probing = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # for a public address, which it is given anyway
    head = "--head", f"--node-ip-address={HEAD}", "--include-dashboard=false", "--temp-dir=/run/ray"
    subprocess.run([*start, *head], env=os.environ | no_probing | {"NODE": "head"}, cwd="/", check=True)
    apart = "ip", "netns", "exec", "other", "unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"
    hide = 'mount -t tmpfs tmpfs "$0"; mount -t tmpfs tmpfs /run/ray; "$@"; touch "$0/../joined"; exec sleep 3600'
    command = [*apart, "sh", "-ec", hide, folder / "code", *start, f"--address={ADDRESS}", f"--node-ip-address={OTHER}"]
    with subprocess.Popen(command, env=os.environ | {"NODE": "other"}, cwd="/") as node:
        try:
            wait_until((folder / "joined").exists)
            yield node
        finally:
            node.kill()


def two_nodes(folder):
    project = write_project(folder / "code")
    run = folder / "run"
    log = folder / "log"
    os.chdir(project)
    on_both = "--set", f"ray={ADDRESS}", "--set", "workers=2", "--set", f"env_args.log={log}"
    with two_nodes_joined(folder) as node:
        # Hangs, on both nodes.
        hanging = "--set", "env_args.fault=hang", "--set", "env_args.at=203", "--set", "faults.step_timeout=2"
        small = "--envs", 2, "--steps", 800, "--set", "ppo.rollout=128"
        assert cli_json("train", "game.py:Lamps", "--out", folder / "hung", *on_both, *small, *hanging)["faults"] >= 2
        assert {event["copy"] for event in faults(folder / "hung")} == {0, 1}
        assert all(event["kind"] == "hang" and "in step" in event["traceback"] for event in faults(folder / "hung"))
        files = {line["node"]: line["file"] for line in lines(log)}
        assert files["head"] == str(project / "game.py") != files["other"]

        # A function from another folder, among crashes.
        crashing = "--set", "env_args.fault=crash", "--set", "env_args.at=13", "--seat", "agent=../bots/bot.py:play"
        result = cli_json("eval", folder / "hung", "--episodes", 10, *on_both, *crashing)
        assert result["returns"] == [1] * 10 and result["faults"] == 4
        assert not processes("sleep 3587")

        # A node dies.
        args = "--out", run, "--envs", 4, "--steps", 10**9, "--json"
        with started("train", "game.py:Lamps", *args, *on_both, stdout=subprocess.PIPE) as trainer:
            advance(trainer, run, 1)
            built = len(lines(log))
            node.kill()
            wait_until(lambda: len(lines(log)) >= built + 2, 200)
            assert [line["node"] for line in lines(log)[built:]] == ["head"] * 2
            assert faults(run)[0]["kind"] == "lost" and OTHER in faults(run)[0]["message"]
            advance(trainer, run, 20_000)
            trainer.send_signal(signal.SIGINT)
            assert json.loads(trainer.communicate(timeout=120)[0])["faults"] >= 1
        assert cli_json("eval", run, "--episodes", 20)["mean_return"] >= 0.95

        # The trainer dies, and the cluster lives on without its games.
        with started("resume", run) as trainer:
            advance(trainer, run, 1)
            assert len(processes("sleep 3587")) == 4
            os.killpg(trainer.pid, signal.SIGKILL)
        wait_until(lambda: not processes("sleep 3587") and not processes("rollcage"), 60)
        assert processes("gcs_server --")


def cut_cable(folder):
    """A machine that loses its power or its network sends no goodbye."""
    os.chdir(write_project(folder / "code"))
    run = folder / "run"
    log = folder / "log"
    args = "train", "game.py:Lamps", "--ray", ADDRESS, "--steps", 10**9, "--envs", 2, "--set", f"env_args.log={log}"
    with two_nodes_joined(folder), started(*args, "--out", run, "--set", "faults.step_timeout=5") as trainer:
        advance(trainer, run, 1)
        assert sorted(line["node"] for line in lines(log)) == ["head", "other"]  # a worker for each of its CPUs
        shell("ip -n other link set there down")
        wait_until(lambda: len(lines(log)) == 3, 200)
        advance(trainer, run, 5000)
        assert [event["kind"] for event in faults(run)] == ["lost"]  # and the game isn't blamed
        trainer.send_signal(signal.SIGINT)
        assert trainer.wait(120) == 130


def same_run(folder):
    """Without faults, where the workers are makes no difference."""
    os.chdir(write_project(folder / "code"))
    for name, ray in (("here", None), ("ray", "local")):
        rollcage.train("game.py:Lamps", out=folder / name, steps=5000, envs=4, workers=2, ray=ray)
    here, there = (sorted(folder.glob(f"{name}/checkpoints/0*/policies.safetensors"))[-1] for name in ("here", "ray"))
    assert here.read_bytes() == there.read_bytes()
    assert rollcage.evaluate(folder / "ray", ray="local", workers=1).episodes == 10  # a second cluster in this process
    wait_until(lambda: alive(psutil.pids()) == [1], 30)


def searching(folder):
    """A search runs beside its game, and ratings are played there too."""
    for name, ray in (("here", None), ("ray", "local")):
        turn_games.train(game("Race", "opponents/turn_games.py"), 2500, folder / name, workers=1, ray=ray)
    here, there = (sorted(folder.glob(f"{name}/checkpoints/0*/policies.safetensors"))[-1] for name in ("here", "ray"))
    assert here.read_bytes() == there.read_bytes()
    assert any("rating" in line for line in lines(folder / "ray" / "metrics.jsonl"))


def assert_a_token_is_needed(address):
    variables = {"RAY_AUTH_TOKEN": "another", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    join = [sys.executable, "-c", f"import ray; ray.init({address!r})"]
    refused = subprocess.run(join, env=os.environ | variables, capture_output=True, text=True, timeout=120)
    assert refused.returncode and "AuthenticationError" in refused.stderr, refused.stderr


def clusters_in_a_script(home):
    """The user's script has imported Ray and has its own SIGTERM handler, and starts two clusters in turn."""
    import ray

    os.environ |= {"PYTHONUSERBASE": site.getuserbase(), "HOME": str(home)}
    files = set(home.rglob("*"))
    signal.signal(signal.SIGTERM, handler := lambda *_: None)
    for _ in range(2):
        with joined("local"):
            assert ray.get(ray.remote(lambda: 7).remote()) == 7
            assert_listening_on_loopback()
            assert_a_token_is_needed(ray.get_runtime_context().gcs_address)
            assert signal.getsignal(signal.SIGTERM) is handler
        wait_until(lambda: alive(psutil.pids()) == [1], 30)
    assert set(home.rglob("*")) == files


@nothing_sent_outside()
def script_without_a_token(folder):
    clusters_in_a_script(folder)


@nothing_sent_outside()
def script_with_a_token(folder):
    """Ray remembers the first token that it reads, so a later cluster of the user's needs it to be theirs."""
    token = secrets.token_hex()
    (folder / ".ray").mkdir()
    (folder / ".ray" / "auth_token").write_text(f"{token}\n")
    clusters_in_a_script(folder)
    with joined("local"):
        (head,) = processes("gcs_server --")
        assert head.environ()["RAY_AUTH_TOKEN"] == token
    assert "RAY_AUTH_TOKEN" not in os.environ


if __name__ == "__main__":
    assert os.getpid() == 1, "run this through test_cluster.py, which keeps Ray away from real networks"
    shell("ip link set lo up")
    globals()[sys.argv[1]](Path(sys.argv[2]))
