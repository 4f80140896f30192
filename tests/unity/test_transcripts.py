"""What the real ML-Agents 4.0.0 said in the rig's scenes, while a script named each sign rightly."""

from pathlib import Path

import numpy as np
import pytest
from unity.scenes import TICKS, TRANSCRIPTS, Scripted, played, transcript

import rollcage
from rollcage.data.episodes.unity import read_demo
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.nets.inputs import choose_inputs
from rollcage.spaces.game import GameSpec

DEMO = TRANSCRIPTS / "Script.demo"


def replayed(name):
    heard, told = transcript(name)
    peer = Scripted(heard)
    table = played(peer)
    assert not peer.outputs
    assert peer.sent[-TICKS - 1 :] == told[-TICKS - 1 :]  # so the package would say the same again
    assert peer.sent[1] == told[1]  # with the engine's settings and the parameters
    return table


def test_agents_that_decide_at_their_own_times_get_their_own_rewards():
    table = replayed("Doors")
    assert table.spec.agents == tuple(f"Opener_{seat}" for seat in range(6))
    assert table.spec.usual_agents == 4
    episodes = table.episodes.values()
    assert {each for own in episodes for each in own} == {(2.0, TERMINATED), (2.0, TRUNCATED)}  # the prize is 2
    assert sorted(map(len, episodes)) == [3, 3, 5, 5, 10, 10]  # of four moves, in 40 steps
    [buffers] = table.buffers
    signs = buffers.obs["VectorSensor_size3"].argmax(axis=1)
    assert (~buffers.mask).nonzero()[1].tolist() == (signs + 1).tolist()
    assert buffers.statistics["Doors/Prize"].value == 2
    assert buffers.statistics["Doors/Tried"].value == buffers.statistics["Doors/Prize"].samples > 100


def test_every_kind_of_sensor_and_action():
    table = replayed("Lookout")
    [buffers] = table.buffers
    assert str(choose_inputs(buffers.role.observation, {}, 96)).split(", ") == [
        "Camera: grid CNN (4×5×3)",
        "Grid: grid CNN (4×5×3)",
        "Table: set of up to 3",
        "VectorSensor_size3: MLP",
    ]
    signs = buffers.obs["VectorSensor_size3"].argmax(axis=1)
    lit = np.zeros((2, 4, 5, 3))
    lit[[0, 1], 1, signs, 1] = 1
    np.testing.assert_array_equal(buffers.obs["Grid"], lit)
    np.testing.assert_array_equal(buffers.obs["Camera"], 255 * lit)
    assert buffers.obs["Table"].tolist() == [[[1, sign], [0, 0], [0, 0]] for sign in signs]
    assert set(buffers.reward % 100) == {90.5} and set(buffers.reward // 100) <= {9, 10, 11}  # 0.5, -1, the sign and 1
    stored = GameSpec.from_json(table.spec.to_json())
    assert (stored, stored.teams, stored.can_grow) == (table.spec, (0, 0), True)


def test_an_agent_that_was_disabled_gets_its_groups_later_reward():
    table = replayed("Relay")
    assert set(table.spec.policy_names) == {"Scout", "Runner"}
    for name in ("Scout", "Runner"):
        episodes = [each for agent, own in table.episodes.items() if agent.startswith(name) for each in own[1:]]
        assert len(episodes) > 20 and set(episodes) == {(1.0, TERMINATED)}


def test_teams_of_one_behaviour_share_a_policy_and_are_sides():
    spec = replayed("Duel").spec
    assert set(spec.policy_names) == {"Fencer"}
    assert [[spec.agents[agent] for agent in side] for side in spec.sides] == [
        [f"{team}Fencer_{seat}" for seat in range(4)] for team in ("", "team1_")
    ]


def demonstrated(path, scene="Doors"):
    spec = played(Scripted(transcript(scene)[0])).spec
    return list(read_demo(path, spec.roles, spec.api))


def test_a_demos_action_belongs_to_the_observation_before_it():
    episodes = demonstrated(DEMO)
    assert len(episodes) >= 39
    for episode in episodes[1:-1]:  # the recorder starts late, and stops at a count
        assert episode.actions.tolist() == episode.observations["VectorSensor_size3"][:-1].argmax(axis=1).tolist()
        assert (episode.rewards.tolist(), episode.terminated, episode.agent) == ([0.25] * 4, True, "Opener_0")
        assert episode.masks.sum(axis=1).tolist() == [3] * 4


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: b"\xff" * 100, "is damaged"),
        (lambda data: data[:60] + b"\xff\xff\xff\x7f" + data[64:], "is damaged"),
        (lambda data: b"\x02\x08\x01" + data[3:], "has no steps"),
        (lambda data: b"\x02\x08\x07" + data[3:], "version 7"),
    ],
)
def test_a_damaged_demo_is_named(damage, said, tmp_path):
    Path(tmp_path / "a.demo").write_bytes(damage(DEMO.read_bytes()))
    with pytest.raises(rollcage.InputError, match=rf"(?s)a\.demo .*{said}.*Record it"):
        demonstrated(tmp_path / "a.demo")


def test_no_byte_of_a_demo_can_cause_any_other_error(tmp_path):
    spec = played(Scripted(transcript("Doors")[0])).spec
    rng = np.random.default_rng(0)
    refused = 0
    for place in range(300):
        data = bytearray(DEMO.read_bytes())
        data[place] = rng.integers(256)
        (tmp_path / "a.demo").write_bytes(data)
        try:
            next(read_demo(tmp_path / "a.demo", spec.roles, spec.api))
        except rollcage.InputError:
            refused += 1
    assert 50 < refused < 300


def test_a_demo_of_another_agent_is_refused():
    with pytest.raises(rollcage.InputError, match=r"(?s)Discrete\(4\).*Discrete\(3\).*Record it again"):
        demonstrated(DEMO, "Duel")
