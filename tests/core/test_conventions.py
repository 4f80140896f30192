"""Games keep the habits that they were written with: how they are named, built, reset and sent actions."""

import argparse
import json
import os
import pickle
import socket
import subprocess
import sys
import types
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import yaml
from core.support import play, playing
from gymnasium import spaces
from helpers import cli

from rollcage.envs.loading.placeholders import Placeholders, uses_copy_index
from rollcage.envs.loading.source import Source, source_for
from rollcage.envs.rules import REPEATED, TERMINATED
from rollcage.errors import InputError
from rollcage.settings.loading import build_settings
from rollcage.sweep.runner import _why_alone
from rollcage.workers.ray.uploads import pack


class Steps(gym.Env):
    """Shows the step's number, and pays 1 on the third and last."""

    observation_space = spaces.Box(0, 9, (1,), np.float32)
    action_space = spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        self.t = 0
        return self.observe(), {}

    def observe(self):
        return np.float32([self.t])

    def act(self, action):
        pass

    def step(self, action):
        self.t += 1
        self.act(action)
        return self.observe(), float(self.t == 3), self.t == 3, False, {}


STEPS = "from core.test_conventions import Steps\n"
TESTS_ON_PATH = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])}


def rows(env):
    """What the game shows in four steps, in a worker process."""
    chunk, _ = play(env, ticks=4, workers=1)
    return chunk.obs["obs"]


def run_script(folder, text, *args):
    (folder / "script.py").write_text("from core.test_conventions import rows\n" + text)
    command = [sys.executable, "script.py", *args]
    done = subprocess.run(command, cwd=folder, env=os.environ | TESTS_ON_PATH, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done


def assert_plays_cleanly(env, **settings):
    chunk, witness = play(env, ticks=4, copies=2, **settings)
    assert chunk.obs["obs"].reshape(4, 2).T.tolist() == [[0, 1, 2, 0]] * 2
    assert witness.faults == 0
    return witness


# Registered ids


def test_workers_know_the_ids_that_the_script_and_its_imports_registered(tmp_path):
    (tmp_path / "registers.py").write_text(
        f"import gymnasium\n{STEPS}class Mine(Steps): pass\ngymnasium.register('Mine-v0', 'registers:Mine')\n"
    )
    script = f"""
import threading, gymnasium as gym, registers
{STEPS}
class Own(Steps): pass
gym.register("Own-v0", Own)
gym.register("Pole-v0", "gymnasium.envs.classic_control:CartPoleEnv")
gym.register("Unsendable-v0", Own, kwargs=dict(lock=threading.Lock()))
print(rows(lambda: (gym.make("Own-v0"), gym.make("Mine-v0"))[1]).ravel().tolist(), rows("Pole-v0").shape)
"""
    done = run_script(tmp_path, script)
    assert done.stdout.strip() == "[0.0, 1.0, 2.0, 0.0] (4, 1, 4)"
    assert "Overriding" not in done.stderr


def test_a_cluster_is_sent_the_folder_of_a_registered_game(tmp_path, monkeypatch):
    (tmp_path / "far_away.py").write_text(STEPS)
    monkeypatch.syspath_prepend(tmp_path)
    spec = gym.envs.registration.EnvSpec("Far-v0", "far_away:Steps")
    monkeypatch.setitem(gym.registry, "Far-v0", spec)
    _, needs = pack(Source.of(lambda: gym.make("Far-v0"), {}).for_worker())
    assert tmp_path.resolve() in needs


@pytest.mark.parametrize("name", ["Coins-v1", "Coins", "{folder}/coins.py:Coins-v1", "{folder}/coins.py:Coins"])
def test_ids_are_found_in_the_registry_of_old_gym(name, tmp_path, monkeypatch):
    """With a stand-in for Gym 0.21, which today's pip can't install."""
    spec = type("EnvSpec", (), {"__module__": "gym.envs.registration", "id": "Coins-v1", "entry_point": Steps})()
    registry = types.SimpleNamespace(env_specs={spec.id: spec})
    old_gym = types.SimpleNamespace(make=lambda id, **args: registry.env_specs[id].entry_point(**args))
    monkeypatch.setitem(sys.modules, "gym", old_gym)
    monkeypatch.setitem(sys.modules, "gym.envs.registration", types.SimpleNamespace(registry=registry))
    (tmp_path / "coins.py").write_text("")
    assert_plays_cleanly(name.format(folder=tmp_path))


def test_a_plain_id_imports_nothing_from_the_stored_folder(tmp_path):
    Source("CartPole-v1", folder=str(tmp_path)).build(0, 0).close()
    assert str(tmp_path) not in sys.path


# Endings


class NanAtTheEnd(Steps):
    def observe(self):
        return np.float32([np.nan if self.t == 3 else self.t])


def test_a_nan_after_a_termination_keeps_the_last_reward():
    chunk, witness = play(NanAtTheEnd, ticks=3)
    assert chunk.reward.ravel().tolist() == [0, 0, 1]
    assert chunk.ending[2, 0] == TERMINATED | REPEATED
    assert chunk.after["obs"].ravel().tolist() == [2]
    assert witness.faults == 0
    assert "last observation" in witness.game_info.repairs[0]


def test_a_nan_after_a_truncation_is_a_fault():
    class Truncated(NanAtTheEnd):
        def step(self, action):
            obs, reward, ended, _, info = super().step(action)
            return obs, reward, False, ended, info

    assert play(Truncated, ticks=3)[1].faults == 1


# reset() and step()


def test_a_reset_that_needs_a_seed_gets_a_new_and_repeatable_one_each_time():
    seeds = []

    class NeedsBoth(Steps):
        def reset(self, seed, /, options):
            seeds.append(seed + 0)
            return super().reset()

    play(NeedsBoth, ticks=7)
    play(NeedsBoth, ticks=7)
    assert len(set(seeds)) == 3
    assert seeds[:3] == seeds[3:]


def test_a_plain_class_is_probed_with_the_arguments_that_its_reset_needs():
    class Plain:
        observation_space, action_space = Steps.observation_space, Steps.action_space
        observe, act, step = Steps.observe, Steps.act, Steps.step

        def reset(self, *, seed, options):
            self.t = 0
            return self.observe(), {}

    assert_plays_cleanly(Plain)


@pytest.mark.parametrize("nested", [False, True])
def test_a_choice_is_an_int_with_the_attributes_of_numpy(nested):
    class Habit(Steps):
        action_space = spaces.Dict(move=spaces.Tuple([Steps.action_space])) if nested else Steps.action_space

        def step(self, action):
            choice = action["move"][0] if nested else action
            assert choice.item() == choice.astype(float) == json.loads(json.dumps(choice))
            assert isinstance(choice, int)
            assert type(pickle.loads(pickle.dumps(choice))) is int
            return super().step(action)

    assert_plays_cleanly(Habit)


def test_a_step_is_sent_once_whatever_it_asks_of_a_choice():
    sent = []

    class CountsFirst(Steps):
        def act(self, action):
            sent.append(action)
            action.item()

    play(CountsFirst, ticks=5)
    assert len(sent) == 5


def test_another_attribute_error_is_still_a_fault():
    class Typo(Steps):
        def act(self, action):
            action.itme()

    assert play(Typo, ticks=2)[1].faults == 1


def late_game(before):
    class Late(gym.Env):
        observe, act, step = Steps.observe, Steps.act, Steps.step

        def __init__(self):
            if before != "absent":
                self.observation_space = before
                self.action_space = before and spaces.Discrete(1)

        def load_level(self):
            self.observation_space = Steps.observation_space
            self.action_space = Steps.action_space

        def reset(self, *, seed=None, options=None):
            self.load_level()
            self.t = 0
            return self.observe(), {}

    return Late


@pytest.mark.parametrize("before", ["absent", None, spaces.Box(0, 1, (0,))])
def test_the_first_reset_may_set_the_spaces(before):
    assert_plays_cleanly(late_game(before))
    assert str(Source.of(late_game(before), {}).build(0, 0).spec.roles[0].action) == "Discrete(3)"


@pytest.mark.parametrize("before", [spaces.Box(0, 1, (5,)), Steps.observation_space])
def test_spaces_that_look_real_and_are_then_replaced_are_refused(before):
    with pytest.raises(InputError, match=r"(?s)replaced the game's spaces.*Discrete\(3\).*None"):
        play(late_game(before))


def test_a_level_may_narrow_the_spaces():
    class Narrows(Steps):
        def reset(self, **options):
            self.action_space = spaces.Discrete(2)
            return super().reset()

    assert_plays_cleanly(Narrows)


def test_a_game_with_its_spaces_declared_is_not_reset_to_be_recognised():
    class SeatBuffers(Steps):
        n = 3

    assert not hasattr(Source.of(SeatBuffers, {}).build(0, 0).game.env, "t")


# env_args


def test_each_copy_gets_a_config_with_its_own_worker_index():
    seen = []

    def by_any_name(c):
        seen.append((c["level"], c.worker_index, c.vector_index, c.num_workers))
        return Steps()

    source = Source.of(by_any_name, {"level": 2})
    source.copies = 2
    for copy in range(2):
        source.build(copy, 0)
    assert seen == [(2, 1, 0, 2), (2, 2, 0, 2)]


@pytest.mark.parametrize("parameter", ["env_config", "cfg", "game_settings=None", "anything={}"])
def test_a_parameter_named_as_a_config_may_keep_it_for_later(parameter):
    name = parameter.partition("=")[0]
    factory = eval(f"lambda {parameter}: type('Game', (Steps,), dict(kept={name}))()")
    assert Source.of(factory, {"level": 2}).build(0, 0).game.env.kept == {"level": 2}


def test_a_game_that_needs_an_exact_dict_is_built_once_and_told_how_to_get_one():
    calls = []

    def factory(config):
        calls.append(config)
        yaml.safe_dump(config)

    with pytest.raises(yaml.YAMLError, match=r"use dict\(config\)"):
        Source.of(factory, {"level": 2}).build(0, 0)
    assert len(calls) == 1


@pytest.mark.parametrize(
    "parameters, args, given",
    [
        ("config, seed=7", {"level": 2}, {"config": {"level": 2}, "seed": 7}),
        ("config, seed=7", {}, {"config": {}, "seed": 7}),
        ("cfg=None, seed=7", {"level": 2, "seed": 1}, {"cfg": {"level": 2, "seed": 1}, "seed": 1}),
        ("size=1, env_config=None", {"level": 2}, {"size": 1, "env_config": {"level": 2}}),
        ("config, /, *rest, **more", {"level": 2}, {"config": {"level": 2}, "rest": (), "more": {}}),
        ("env_config=None, **more", {"level": 2}, {"env_config": {"level": 2}, "more": {}}),
        ("config=None, **more", {"level": 2}, {"config": None, "more": {"level": 2}}),
        ("config=None, seed=7", {"seed": 1}, {"config": None, "seed": 1}),
        ("config, seed=7", {"config": "a.ini"}, {"config": "a.ini", "seed": 7}),
    ],
)
def test_a_config_may_stand_beside_other_parameters(parameters, args, given):
    factory = eval(f"lambda {parameters}: type('Game', (Steps,), dict(given=dict(locals())))()")
    assert Source.of(factory, args).build(0, 0).game.env.given == given


def test_a_parameter_that_is_annotated_as_a_dict_is_a_config():
    def factory(given: dict[str, int] | None = None):
        assert given == {"level": 2}
        return Steps()

    assert not assert_plays_cleanly(factory, env_args={"level": 2}).warnings


def test_a_lone_parameter_that_nothing_else_could_fill_gets_the_dict_and_a_warning():
    [warning] = assert_plays_cleanly(lambda size: Steps(), env_args={"width": 3}).warnings
    assert "env_args.size=VALUE" in warning
    with pytest.raises(TypeError, match=r"env_args\.size=VALUE"):
        Source.of(lambda size: range(size), {"width": 3}).build(0, 0)


def sized(size: int):
    return Steps()


@pytest.mark.parametrize(
    "factory, args, words",
    [
        (lambda size: Steps(), {"sise": 3}, "Did you mean 'size'"),
        (sized, {"width": 3}, "It takes size"),
        (lambda c=None: Steps(), {"level": 2}, "annotated as a dict"),
        (lambda size: range(size), {}, "It takes size"),
        (lambda render_mode=None: Steps(), {"level": 2}, "It takes render_mode"),
        (lambda options: Steps(), {"optoins": 2}, "Did you mean 'options'"),
        (lambda config=None, level=1: Steps(), {"levle": 2}, "Did you mean 'level'"),
        (lambda config, level: Steps(), {"size": 2}, "missing a required argument: 'level'"),
    ],
)
def test_one_ordinary_parameter_is_not_taken_for_a_config(factory, args, words):
    with pytest.raises(InputError, match=words):
        Source.of(factory, args).build(0, 0)


def test_each_copy_gets_one_free_port_for_every_use():
    ports = []

    def factory(port, url, unquoted):
        assert url == f"localhost:{port}"
        assert unquoted == [port]
        socket.create_server(("127.0.0.1", port)).close()
        ports.append(port)
        return Steps()

    play(factory, copies=4, env_args={"port": "{port}", "url": "localhost:{port}", "unquoted": [{"port": None}]})
    assert len(set(ports)) == 4


def test_a_port_stays_claimed_before_its_game_binds_it(monkeypatch):
    first, second = Placeholders(0), Placeholders(1)
    port = first.fill_in({"port": "{port}"})["port"]
    monkeypatch.setattr("rollcage.envs.loading.placeholders._PORTS", range(port, port + 1))
    with pytest.raises(RuntimeError, match="No port"):
        second.fill_in({"port": "{port}"})
    first.release()
    assert second.fill_in({"port": "{port}"}) == {"port": port}
    second.release()


@pytest.mark.parametrize(
    "value, is_used", [("{copy}", True), (["a:{copy+1}"], True), ({"copy": None}, True), ("{port}", False), (3, False)]
)
def test_a_copy_s_index_is_noticed_anywhere_in_the_arguments(value, is_used):
    assert uses_copy_index({"server": value}) == is_used


def test_a_port_of_none_is_passed_as_it_is():
    assert Placeholders(0).fill_in({"port": None}) == {"port": None}


@pytest.mark.parametrize("port, is_alone", [("{port}", False), ({"port": None}, False), (9000, True)])
def test_sweep_trials_with_free_ports_run_side_by_side(port, is_alone):
    settings = build_settings({}).model_copy(update={"env_args": {"port": port}})
    assert bool(_why_alone([settings])) == is_alone


# The working directory and sys.argv


@pytest.mark.parametrize("where", ["import", "constructor"])
def test_a_game_keeps_its_folder_and_we_keep_ours(where, tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "level").touch()
    (tmp_path / "mover.py").write_text(f"""
import os
{STEPS}
if {where == "import"}:
    os.chdir("assets")
class Game(Steps):
    def __init__(self):
        if {where == "constructor"}:
            os.chdir("assets")
        os.stat("level")
    def act(self, action):
        os.stat("level")
""")
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        with playing("mover.py:Game", copies=2) as (next_rollout, witness):
            assert next_rollout().steps == 16
            assert Path.cwd() == tmp_path
        assert witness.faults == 0


def test_a_game_that_changes_folder_only_once_is_told_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "assets" / "level").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    calls = []

    def moves_once():
        if not calls:
            os.chdir("assets")
        calls.append(Path.cwd())
        Path("level").stat()
        return Steps()

    source = Source.of(moves_once, {})
    source.build(0, 0)
    with pytest.raises(FileNotFoundError, match=r"Call os\.chdir for each copy"):
        source.build(1, 0)
    assert len(calls) == 2
    assert Path.cwd() == tmp_path / "assets"


def test_a_game_whose_parser_rejects_the_arguments_of_the_script_is_refused(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["script.py", "--speed", "5"])
    with pytest.raises(InputError, match="parse_known_args"):
        Source.of(lambda: argparse.ArgumentParser().parse_args(), {}).build(0, 0)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_game_sees_none_of_our_command_line(workers, tmp_path):
    (tmp_path / "parses.py").write_text(f"import argparse\nargparse.ArgumentParser().parse_args()\n{STEPS}")
    args = "check", tmp_path / "parses.py:Steps", "--seconds", 0.2, "--set", f"workers={workers}"
    assert "It can be trained" in cli(*args, env=os.environ | TESTS_ON_PATH).stdout


def test_workers_see_the_arguments_of_the_script(tmp_path):
    (tmp_path / "reads.py").write_text(f"""
import sys
{STEPS}
START = int(sys.argv[1])
class Reads(Steps):
    def observe(self):
        return super().observe() + START
""")
    script = "import reads\nprint(rows(lambda: reads.Reads())[0].item())"
    assert run_script(tmp_path, script, "5").stdout.split() == ["5.0"]


# Masks under other names


def with_members(**members):
    return type("Game", (Steps,), members)


def with_info(info):
    return with_members(step=lambda self, action: (*Steps.step(self, action)[:4], info))


def with_key(key, space, value):
    return with_members(
        observation_space=spaces.Dict({"t": Steps.observation_space, key: space}),
        observe=lambda self: {"t": Steps.observe(self), key: value},
    )


def all_but_now(self):
    return np.arange(3) != self.t


@pytest.mark.parametrize(
    "env, name",
    [
        (with_members(valid_action_mask=all_but_now), "valid_action_mask()"),
        (with_members(legal_actions=lambda self: {0, 1, 2} - {self.t}), "legal_actions()"),
        (with_members(valid_moves=property(lambda self: np.flatnonzero(all_but_now(self)))), "valid_moves"),
        (lambda: gym.Wrapper(with_members(getActionMask=all_but_now)()), "getActionMask()"),
    ],
)
def test_legal_moves_under_a_name_that_can_mean_nothing_else_are_obeyed(env, name):
    chunk, witness = play(env, ticks=6, copies=2)
    assert (chunk.mask == (np.arange(3) != chunk.obs["obs"])).all()
    assert not witness.warnings and name in witness.game_info.repairs[0]


@pytest.mark.parametrize(
    "env",
    [
        with_info({"legal_moves": [0, 2]}),
        with_info({"valid_actions": [1, 0, 1]}),
        with_key("avail_actions", spaces.MultiBinary(3), np.int8([1, 0, 1])),
    ],
)
def test_so_are_those_in_the_info_or_the_observation(env):
    chunk, _ = play(env, ticks=6, copies=2)
    assert chunk.mask[[1, 2, 4, 5]].reshape(-1, 3).tolist() == [[True, False, True]] * 8


def test_each_agent_is_asked_for_its_own_moves():
    class Pair:
        possible_agents = agents = ["a", "b"]
        observation_space = action_space = spaces.Discrete(3)

        def reset(self):
            return dict.fromkeys(self.agents, 0)

        def step(self, actions):
            assert actions == {"a": 0, "b": 2}
            return self.reset(), {}, {"__all__": False}, {}

        def legal_actions(self, agent):
            return [0] if agent == "a" else [2]

    assert not play(Pair)[1].faults


@pytest.mark.parametrize(
    "env, name",
    [
        (with_key("mask", spaces.MultiBinary(3), np.int8([1, 0, 1])), "'mask'"),
        (with_members(valid_actions=[0, 2]), "valid_actions"),
        (with_members(possible_actions=lambda self: [0, 2]), "possible_actions()"),
        (lambda: gym.wrappers.TransformAction(with_members(legal_moves=lambda _: [0])(), abs, None), "legal_moves()"),
    ],
)
def test_what_only_may_be_a_mask_gets_one_warning_and_is_not_used(env, name):
    chunk, witness = play(env, copies=2)
    [warning] = witness.warnings
    assert name in warning
    assert "action_masks()" in warning
    assert chunk.mask.all()


def test_a_method_that_only_may_give_a_mask_is_never_called():
    calls = []
    _, witness = play(with_members(get_mask=lambda self: calls.append(self)))
    assert not calls and "get_mask()" in witness.warnings[0]


def test_a_run_that_began_without_a_mask_goes_on_without(monkeypatch):
    monkeypatch.setattr("core.support.source_for", lambda *given: replace(source_for(*given), as_built=True))
    chunk, witness = play(with_members(valid_action_mask=all_but_now))
    assert chunk.mask.all() and "valid_action_mask()" in witness.warnings[0]


@pytest.mark.parametrize(
    "env",
    [
        with_members(mask=np.ones((4, 4))),
        with_members(legal_actions=lambda self: ["up", "down"]),
        with_members(get_action_mask=lambda self: 1 / 0),
        with_members(action_masks=lambda self: [1, 1, 1], valid_action_mask=lambda self: [1, 1, 1]),
        with_info({"mask": [0.2, 3, 1], "legal_moves": 2}),
        with_key("mask", spaces.MultiBinary(4), np.int8([1, 0, 1, 1])),
    ],
)
def test_what_cannot_be_an_unread_mask_gets_no_warning(env):
    _, witness = play(env)
    assert witness.warnings == []
    assert witness.faults == 0


def test_a_seed_is_offered_to_any_keywords_until_an_old_reset_behind_them_refuses_it():
    seeds = []

    class Keywords(Steps):
        def reset(self, **keywords):
            seeds.append(keywords.get("seed"))
            return super().reset()

    class Old(Steps):
        def reset(self):
            return super().reset()

    class Passing(gym.Wrapper):
        def reset(self, **keywords):
            return self.env.reset(**keywords)

    assert not play(Keywords)[1].faults and seeds and None not in seeds
    assert not play(lambda: Passing(Old()))[1].faults
