"""What crosses the wire, against a peer that recites fixed replies."""

import json
import math

import numpy as np
import pytest
from godot.rig import env_info, reciting, reset, step
from hypothesis import given
from hypothesis import strategies as st

from rollcage.envs.godot.spaces import read_spec
from rollcage.envs.godot.values import ActionWriter
from rollcage.envs.godot.wire import MAX_FRAME_BYTES, parse
from rollcage.envs.rules import REPEATED, TERMINATED, TRUNCATED
from rollcage.errors import BadValue, Mismatch, RunError

MIXED = {
    "zoom": {"size": 1, "action_type": "continuous"},
    "jump": {"size": 3, "action_type": "discrete"},
    "aim": {"size": 2, "action_type": "continuous"},
}


def box(*size, **more):
    return {"space": "box", "size": list(size), **more}


def test_a_session_opens_with_the_handshake_and_ends_with_close():
    with reciting(env_info(), reset(), step()) as scene:
        scene.reset().step(0.5)
    assert [json.loads(text) for text in scene.heard] == [
        {"type": "handshake", "major_version": "0", "minor_version": "7"},
        {"type": "env_info"},
        {"type": "reset"},
        {"type": "action", "action": [{"move": [0.5]}, {"move": [0.5]}]},
        {"type": "close"},
    ]


def test_both_forms_of_env_info_give_one_spec():
    old = env_info({"obs": box(2)}, MIXED)
    new = env_info([{"obs": box(2.0)}] * 2, [MIXED] * 2, agent_policy_names=["shared_policy"] * 2)
    assert read_spec(old) == read_spec(new)
    assert read_spec(old).agents == ("agent_0", "agent_1")
    assert read_spec(old).policy_names == ("shared_policy", "shared_policy")


def test_agents_with_different_spaces_each_get_their_own():
    seen = [{"obs": box(1)}, {"room": {"space": "discrete", "size": 4}, "grid": box(2, 2, low=0, high=9)}]
    info = env_info(seen, [{"go": {"size": 2, "action_type": "discrete"}}, MIXED], agent_policy_names=["cat", "mouse"])
    obs = [{"obs": [0.25]}, {"room": 3.0, "grid": [1, 2, 3, 4]}]
    with reciting(info, reset(*obs), step(obs=obs)) as scene:
        scene.reset().step(1)
    assert scene.spec.policy_names == ("cat", "mouse")
    assert str(scene.spec.roles[1].observation) == "{room: Discrete(4), grid: Box(0, 9, (2, 2), float32)}"
    assert scene.boards[0].obs["obs"][0].tolist() == [0.25]
    assert (scene.boards[1].obs["room"][1], scene.boards[1].obs["grid"][1].tolist()) == (3, [[1, 2], [3, 4]])
    assert json.loads(scene.heard[3])["action"] == [{"go": 1}, {"zoom": [1], "jump": 1, "aim": [1, 1]}]


def test_mixed_actions_keep_their_declared_order_and_are_clipped():
    with reciting(env_info(action=MIXED), reset(), step()) as scene:
        scene.reset().step([2, 0.25, -7, 0.5])
    assert list(scene.spec.roles[0].action.by_name) == ["zoom", "jump", "aim"]
    assert '{"zoom":[0.25],"jump":2,"aim":[-1,0.5]}' in scene.heard[3]


@given(st.text(min_size=1), st.lists(st.floats(-1, 1, width=32), min_size=1, max_size=5))
def test_any_action_key_and_value_crosses_exactly_as_ascii(key, values):
    spec = read_spec(env_info(action={key: {"size": len(values), "action_type": "continuous"}}, agents=1))
    sent = json.loads(ActionWriter(spec).write([{key: np.float32(values)}]).encode("ascii"))
    assert np.float32(sent["action"][0][key]).tolist() == values


def test_nan_is_never_sent():
    with reciting(env_info(), reset(), step()) as scene, pytest.raises(BadValue, match=r"agent_0.*NaN.*'move'"):
        scene.reset().step(math.nan)
    assert not any('"action"' in text for text in scene.heard)


def test_a_value_outside_its_box_is_kept():
    with reciting(env_info(), reset({"obs": [1.246, 0]}, {"obs": [0, -3]})) as scene:
        assert scene.reset().board.obs["obs"].tolist() == [[np.float32(1.246), 0], [0, -3]]


PIXELS = np.arange(2 * 5 * 3, dtype=np.uint8).reshape(2, 5, 3)


@pytest.mark.parametrize(
    "sent", [PIXELS, np.dstack([PIXELS, np.full((2, 5), 255, np.uint8)]), (PIXELS / 255).astype(np.float16)]
)
def test_a_camera_image_keeps_its_true_pixel_order(sent):
    with reciting(env_info({"camera_2d": box(3, 2, 5)}, agents=1), reset({"camera_2d": sent.tobytes().hex()})) as scene:
        np.testing.assert_array_equal(scene.reset().board.obs["camera_2d"][0], PIXELS, strict=True)


@pytest.mark.parametrize(
    ("sent", "said"), [(None, "show_window"), ("0102", "2 bytes.*takes 30"), ([0.5] * 30, "rename the key")]
)
def test_a_broken_image_is_explained(sent, said):
    with (
        reciting(env_info({"camera_2d": box(3, 2, 5)}, agents=1), reset({"camera_2d": sent})) as scene,
        pytest.raises(Mismatch, match=f"(?s)agent_0.*camera_2d.*{said}"),
    ):
        scene.reset()


def test_done_ends_one_agents_episode_and_its_observation_begins_the_next():
    before, after = [{"obs": [0.5, 0]}] * 2, [{"obs": [0.75, 0]}] * 2
    ending = step(obs=after, reward=[1, -2.5], done=[False, True], info=[{}, {"is_success": True}])
    with reciting(env_info(), reset(), step(obs=before), ending) as scene:
        board = scene.reset().step().step().board
    assert board.reward.tolist() == [1, -2.5]
    assert scene.ended == [("agent_1", TERMINATED | REPEATED, {"is_success": 1.0})]
    assert board.obs["obs"][1, 0] == 0.75
    assert sum('"reset"' in text for text in scene.heard) == 1


def test_info_can_mark_a_done_as_a_time_limit_and_dones_may_be_consecutive():
    ending = step(done=[True, False], info=[{"truncated": True}, {}])
    with reciting(env_info(), reset(), step(), ending, step(done=[1, 0])) as scene:
        scene.reset().step().step().step()
    assert [how for _, how, _ in scene.ended] == [TRUNCATED | REPEATED, TERMINATED | REPEATED]


def test_a_done_that_answers_our_reset_is_no_episode():
    with reciting(env_info(), reset(), step(done=[True, False], reward=[-10.0, 1.0])) as scene:
        board = scene.reset().step().board
    assert (scene.ended, board.reward.tolist(), board.withdrawn) == ([], [0, 1], [0])
    assert all(seat.playing for seat in scene.game.seats)


def test_the_answers_to_call_go_into_each_agents_info():
    answers = [{"type": "call", "returns": returns} for returns in ([1, 2], [3, 4])]
    with reciting(env_info(), reset(), answers[0], step(info=[{"a": 0}, {}]), answers[1], call="laps") as scene:
        assert [seat.info for seat in scene.reset().game.seats] == [{"laps": 1}, {"laps": 2}]
        assert [seat.info for seat in scene.step().game.seats] == [{"a": 0, "laps": 3}, {"laps": 4}]
    assert json.loads(scene.heard[3]) == {"type": "call", "method": "laps"}


def test_answers_that_cant_be_matched_to_agents_go_to_all_with_a_warning():
    with reciting(env_info(), reset(), {"type": "call", "returns": [1, 2, 3]}, call=["laps"]) as scene:
        assert scene.reset().game.seats[1].info == {"laps": [1, 2, 3]}
    assert "aren't training" in str(scene.board.reader.warnings)


def test_calling_an_unknown_method_is_refused():
    with (
        reciting(env_info(), reset(), {"type": "call", "returns": None}, call="nope") as scene,
        pytest.raises(Mismatch, match=r"nope\(\)"),
    ):
        scene.reset()


@pytest.mark.parametrize("token", ["null", "nan", "-nan", "-nan(ind)", "inf", "-inf", "1e99999", "-1e99999", "1e300"])
@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"obs": [{"obs": [0, 0]}, {"obs": [0, "?"]}]}, r"observation 'obs' is .* at \[1\]"),
        ({"reward": [0, "?"]}, "reward"),
    ],
)
def test_a_bad_number_is_a_fault_that_names_the_agent_and_key(token, changes, place):
    with (
        reciting(env_info(), reset(), json.dumps(step(**changes)).replace('"?"', token)) as scene,
        pytest.raises(BadValue, match=f"agent_1.*{place}"),
    ):
        scene.reset().step()


@pytest.mark.parametrize(
    ("reply", "error", "said"),
    [
        (step(obs=[{"obs": [0, 0]}] * 3), Mismatch, "began with 2 agents, but now sends 'obs' for 3"),
        (step(reward=[0]), Mismatch, "once, at startup"),
        (step(obs=None), RunError, "freed agent"),
        (step(obs=[{"obs": [0, 0]}, None]), RunError, "agent_1.*script error"),
        (step(obs=[{"obs": [0, 0]}, {"obs": [0]}]), Mismatch, r"agent_1.*'obs' has shape \(1,\).*declares \(2,\)"),
        (step(obs=[{"obs": [0, "(1.0, 2.0)"]}] * 2), Mismatch, "Vector arrives as text"),
        (step(obs=[{"view": [0, 0]}] * 2), Mismatch, r"only \['view'\].*'obs'"),
        (step(reward=[0, [1, 2]]), Mismatch, "agent_1.*reward"),
        (step(done=[False, "yes"]), Mismatch, "agent_1.*'done'"),
        (reset(), Mismatch, "a 'step' message was due"),
        ("{oops", Mismatch, "isn't JSON"),
        pytest.param("[" * 100_000, Mismatch, "nested too deeply", id="deep"),
        ((MAX_FRAME_BYTES + 1).to_bytes(4, "little"), Mismatch, "the limit is 128 MiB"),
    ],
)
def test_a_broken_reply_is_explained(reply, error, said):
    with reciting(env_info(), reset(), reply) as scene, pytest.raises(error) as caught:
        scene.reset().step()
    assert type(caught.value) is error
    caught.match(said)


@pytest.mark.parametrize(
    ("info", "error", "said"),
    [
        (env_info({}), RunError, r"get_obs_space\(\) returned nothing"),
        (env_info(agents=0), Mismatch, "0 training agents"),
        (env_info(agents=10**9), Mismatch, "1 to 4096"),
        (env_info([{"obs": box(2)}]), Mismatch, "2 agents but lists 1"),
        (env_info({"obs": box(10**6, 10**6)}), Mismatch, "at most"),
        (env_info({"obs": box(0)}), Mismatch, "above 0"),
        (env_info({"obs": box(2, low=3)}), Mismatch, "low below high"),
        (env_info({"obs": {"space": "repeated", "size": [2]}}), Mismatch, "Pad a list"),
        (env_info(action={"move": {"size": 2, "action_type": "continous"}}), Mismatch, "agent_0.*'move'"),
    ],
)
def test_a_broken_declaration_is_explained(info, error, said):
    with pytest.raises(error, match=said):
        read_spec(info)


@given(st.text(st.sampled_from('nainf -"\\v\v\t,é')))
def test_mending_bare_nan_leaves_text_alone(text):
    as_godot_writes = '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\v", "\\v") + '"'
    found = parse(f'{{"info":{as_godot_writes},"x":[nan,-inf]}}'.encode())
    assert found["info"] == text
    assert math.isnan(found["x"][0]) and found["x"][1] == -math.inf
