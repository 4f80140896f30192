"""What the rig can't be made to say, in messages written by hand."""

import io
import socket
import struct
import sys
import threading

import grpc
import numpy as np
import pytest
from PIL import Image
from unity.scenes import Scripted, Table

import rollcage
from rollcage.envs.loading.engines import EngineLaunch
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.unity import connection, open_engine
from rollcage.envs.unity.behaviours import BehaviourName
from rollcage.envs.unity.census import Seats, with_seats
from rollcage.envs.unity.game import UnityGame
from rollcage.envs.unity.messages import DemoRecord, Message, encode_actions
from rollcage.envs.unity.options import UnityOptions
from rollcage.envs.unity.peers import find_program
from rollcage.envs.unity.sensors import Sensors
from rollcage.envs.unity.side_channels import Parameters
from rollcage.errors import InputError, RunError


def floats(*values):
    return {"data": np.float32(values).tobytes()}


def agent(id, seen=0.0, **fields):
    return {"id": id, "observations": [{"shape": [1], "floats": floats(seen)}], **fields}


def step(*agents, others=(), **fields):
    """Of the behaviours A and B."""
    names = {"A?team=0": agents, "B?team=0": others}
    brains = [{"name": name, "actions": {"branches": [2]}} for name in names]
    listed = [{"name": name, "agents": {"each": each}} for name, each in names.items()]
    return Message(output={"step": {"behaviours": listed, **fields}, "start": {"brains": brains}}).output


def opened(*steps, protocol="1.5.0"):
    greeting = Message(output={"start": {"protocol": protocol, "package": "3.0.0"}}).output
    return UnityGame(Scripted([greeting, None, *steps]), UnityOptions(), EngineLaunch(None, {}), has_graphics=True)


def played(first, *steps, seats=0):
    game = opened(first, first, *steps)
    table = Table(game, with_seats(game.spec, [Seats(BehaviourName("A", 0), game.spec.roles[0], seats)]))
    for _ in steps:
        table.step()
    return table


def actions_sent(table):
    return {each.name: len(each.actions.each) for each in table.game._peer.sent[-1].step.behaviours}


def test_a_reward_belongs_to_the_move_before_and_an_ending_keeps_its_observation():
    table = played(
        step(agent(0, reward=100), agent(1)),  # before any move
        step(agent(0, reward=1), agent(9, done=True, reward=100)),  # 9 never asked
        step(agent(1, 7, reward=2, done=True, is_truncated=True), agent(1, 8, reward=100)),
        step(agent(0, 5, reward=4, done=True)),
    )
    assert table.episodes == {"A_0": [(5, TERMINATED)], "A_1": [(2, TRUNCATED)]}
    assert table.buffers[0].final["obs_0"].ravel().tolist() == [5, 7]
    assert table.buffers[0].obs["obs_0"][1] == 8


def test_an_agent_that_asks_and_then_ends_in_one_message_is_answered_and_leaves():
    table = played(step(agent(0), agent(1)), step(agent(0, reward=1), agent(1), agent(0, reward=2, done=True)), step())
    assert table.episodes == {"A_0": [(3, TERMINATED)]}
    assert table.buffers[0].playing.tolist() == [False, True]
    assert actions_sent(table) == {"A?team=0": 2}


def test_a_leaver_gets_what_its_group_earned_after_it_left_and_nothing_twice():
    """The group earns 1, then 2, then 4. Agent 0 has had the 1 when it leaves, and the other behaviour hasn't."""
    table = played(
        step(agent(0, group=5), others=[agent(1, group=5), agent(2, group=5)]),
        step(agent(0, group=5, group_reward=1, reward=10, done=True)),
        step(others=[agent(1, group=5, group_reward=1 + 2)]),
        step(others=[agent(1, group=5, group_reward=4, done=True), agent(2, group=5, group_reward=7, done=True)]),
    )
    assert table.episodes == {"A_0": [(17, TERMINATED)], "B_0": [(7, TERMINATED)], "B_1": [(7, TERMINATED)]}


@pytest.mark.parametrize("comer", [0, 3])
def test_a_leavers_episode_ends_when_it_comes_back_or_its_seat_is_needed(comer):
    table = played(
        step(agent(0, group=5), agent(1, group=5)),
        step(agent(0, group=5, done=True)),
        step(agent(1, group=5, group_reward=1), agent(comer, group=5, group_reward=1)),
        step(agent(1, group=5, group_reward=2, done=True), agent(comer, group=5, group_reward=2, done=True)),
    )
    assert table.episodes == {"A_0": [(1, TERMINATED), (2, TERMINATED)], "A_1": [(3, TERMINATED)]}
    assert not table.buffers[0].larger_spec


def test_an_agent_keeps_its_seat_and_a_newcomer_takes_the_longest_empty():
    table = played(step(agent(0)), step(agent(0, done=True)), step(agent(4, 4), agent(0, 9)), seats=3)
    assert table.buffers[0].obs["obs_0"].ravel().tolist() == [9, 4, 0]


def test_agents_with_no_seat_are_answered_and_a_larger_spec_is_asked_for():
    table = played(step(agent(0)), step(agent(0), agent(1), others=[agent(2, forbidden=b"\1\0")]), step())
    assert table.buffers[0].larger_spec.agents == ("A_0", "A_1", "A_2", "A_3", "B_0", "B_1")
    assert actions_sent(table) == {"A?team=0": 2, "B?team=0": 1}
    assert table.game._peer.sent[-1].step.behaviours[1].actions.each[0].discrete == [1]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (step({"id": 0, "observations": [{"shape": [2], "floats": floats(1, 2)}]}), "same sensors"),
        (step({"id": 0}), "same sensors"),
        (step(agent(0, forbidden=b"\0\0\0")), "same branches"),
        (step(agent(0, forbidden=b"\1\1")), "nothing legal"),
        (step(agent(0, np.nan)), "(?i)nan"),
        (step(agent(0, reward=np.inf)), "reward is inf"),
        (step(agent(0), side_channels=b"short"), "side channels"),
    ],
)
def test_a_message_that_breaks_the_rules_is_named(message, said):
    with pytest.raises(InputError, match=said):
        played(step(agent(0)), message)


def test_a_side_channel_of_the_games_own_gets_one_warning():
    table = played(step(agent(0)), *[step(agent(0), side_channels=bytes(16) + struct.pack("<i", 1) + b"x")] * 2)
    [warning] = table.buffers[0].reader.warnings.values()
    assert "side channel of its own" in warning


@pytest.mark.parametrize("protocol", ["2.0.0", "1.0.0", "0.15.0", ""])
def test_another_protocol_is_refused(protocol):
    with pytest.raises(InputError, match=r"(?s)speaks protocol.*from 2\.0 to 4\.x"):
        opened(protocol=protocol)


def seen(package, **observation):
    record = DemoRecord(agent={"observations": [observation]})
    return Sensors(record.agent.observations, package).read([record.agent])["obs_0"][0]


@pytest.mark.parametrize(
    ("package", "shape", "dimensions", "order"),
    [
        ("2.0.1", [2, 3, 4], [2, 2, 1], (0, 1, 2)),
        ("3.0.0-exp.1", [4, 2, 3], [1, 2, 2], (0, 1, 2)),
        ("4.0.0", [4, 2, 3], [1, 2, 2], (0, 1, 2)),
        ("4.0.1", [4, 2, 3], [1, 2, 2], (2, 0, 1)),
    ],
)
def test_each_package_has_its_order_of_a_pictures_floats(package, shape, dimensions, order):
    picture = np.arange(24).reshape(2, 3, 4)
    found = seen(package, shape=shape, dimensions=dimensions, floats=floats(*picture.transpose(order).ravel()))
    np.testing.assert_array_equal(found, picture)


def pngs(*colours, size=(3, 2)):
    file = io.BytesIO()
    for colour in colours:
        Image.new("RGB", size, colour).save(file, "PNG")
    return {"is_compressed": True, "pngs": file.getvalue(), "dimensions": [1, 2, 2]}


@pytest.mark.parametrize(
    ("mapping", "pixel"),
    [([], [20]), ([], [10, 20, 30, 40]), ([0, 0, 0, 1, 1, 1], [20, 50]), ([0, 1, -1, 2, 3, -1], [10, 20, 40, 50])],
)
def test_compressed_channels_go_where_the_mapping_says(mapping, pixel):
    found = seen("3.0.0", shape=[len(pixel), 2, 3], channel_mapping=mapping, **pngs((10, 20, 30), (40, 50, 60)))
    assert found.tolist() == [[pixel] * 3] * 2


@pytest.mark.parametrize("sent", [pngs(), pngs("red"), pngs("red", "red", size=(999, 999))])
def test_pictures_that_are_not_as_declared_are_refused(sent):
    with pytest.raises(InputError, match="no 3×2 PNGs with 4 channel"):
        seen("3.0.0", shape=[4, 2, 3], **sent)


@pytest.mark.parametrize(
    ("value", "payload"),
    [
        (8, struct.pack("<if", 0, 8)),
        ({"sampler_type": "Gaussian", "sampler_parameters": {"mean": 2}}, struct.pack("<iff", 1, 2, 1)),
        (
            {"sampler_type": "multirangeuniform", "sampler_parameters": {"intervals": [[1, 2], [5, 6]]}},
            struct.pack("<ii4f", 2, 4, 1, 2, 5, 6),
        ),
    ],
)
def test_a_parameter_is_sent_once_as_ml_agents_reads_it(value, payload):
    parameters = Parameters(0, {"mass": value})
    data = parameters.take_unsent()
    assert data[16:28] == struct.pack("<ii", len(data) - 20, 4) + b"mass" and data.endswith(payload)
    assert not parameters.take_unsent()


@pytest.mark.parametrize("values", [{"mass": "heavy"}, {"mass": float("nan")}, {"mass": 1e300}, {"größe": 1}])
def test_a_parameter_that_unity_cannot_take_is_refused(values):
    with pytest.raises(InputError, match=r"Give a number|ASCII"):
        Parameters(0, values)


def test_a_port_in_use_is_named():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InputError, match=r"(?s)in use.*env_args\.port"),
    ):
        connection.Connection(taken.getsockname()[1])


@pytest.mark.parametrize(
    ("data", "error", "said"),
    [(bytes(2000), InputError, "the limit is"), (b"\xff", InputError, "can't be read"), (b"", RunError, "closed")],
)
def test_a_call_that_cannot_be_used_is_named_and_told_goodbye(data, error, said, monkeypatch):
    monkeypatch.setattr(connection, "MAX_MESSAGE_BYTES", 1000)
    server = connection.Connection(0)
    with grpc.insecure_channel(f"127.0.0.1:{server.port}", [("grpc.enable_http_proxy", 0)]) as channel:
        answer = channel.unary_unary("/communicator_objects.UnityToExternalProto/Exchange").future(data)
        with pytest.raises(error, match=said):
            server.receive(lambda _: None)
        threading.Thread(target=server.close).start()
        assert Message.FromString(answer.result()).header.status == 400


@pytest.mark.skipif(sys.platform == "win32", reason="every file is executable there")
def test_a_build_is_found_by_its_stem_or_its_folder_and_mistakes_are_named(tmp_path):
    for name in ("Game.exe", "UnityCrashHandler64.exe", "Game.x86_64"):
        (tmp_path / name).touch(0o755 if name.endswith(".exe") else 0o644)
    assert find_program(tmp_path, "win32") == find_program(tmp_path / "Game", "win32") == str(tmp_path / "Game.exe")
    with pytest.raises(InputError, match="chmod"):
        find_program(tmp_path / "Game", "linux")
    with pytest.raises(InputError, match=r"Did you mean .*Game\.exe"):
        find_program(tmp_path / "Gaem.exe", "win32")
    (tmp_path / "Other.exe").touch(0o755)
    with pytest.raises(InputError, match=r"(?s)several builds.*Game\.exe, .*Other\.exe"):
        find_program(tmp_path, "win32")
    with pytest.raises(InputError, match=r"unity:.*Game\.exe or godot:"):
        rollcage.train(str(tmp_path / "Game.exe"), out=tmp_path / "run")
    (tmp_path / "ProjectSettings").mkdir()
    with pytest.raises(InputError, match=r"(?s)is a project.*press Play"):
        find_program(tmp_path, "win32")


@pytest.mark.parametrize(
    ("launch", "said"),
    [
        (EngineLaunch(None, {"timescale": 5}), "Did you mean 'time_scale'"),
        (EngineLaunch(None, {"time_scale": 0}), "time_scale can't be 0"),
        (EngineLaunch(None, {"extra_args": "--mlagents-port 9"}), "Use env_args.port"),
        (EngineLaunch(None, {}, action_repeat=4), "Decision Period"),
        (EngineLaunch(None, {}, render_mode="rgb_array"), "--render"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_listens(launch, said):
    with pytest.raises(InputError, match=said):
        open_engine(launch)


@pytest.mark.parametrize(("choices", "reals"), [(1, 0), (0, 1), (3, 2), (50, 40)])
def test_actions_encoded_at_once_read_back_one_by_one(choices, reals):
    rng = np.random.default_rng(0)
    discrete = rng.choice([0, 1, 127, 128, 16_383, 16_384, 65_535], (9, choices))
    continuous = rng.uniform(-1, 1, (9, reals)).astype("<f4")
    actions = Message().input.step.behaviours.add().actions
    actions.ParseFromString(encode_actions(discrete.astype(np.float32), continuous))
    assert [list(each.discrete) for each in actions.each] == discrete.tolist()
    assert [each.continuous for each in actions.each] == [each.tobytes() for each in continuous]
