"""A Sequence in an observation, from its space to the policy that acts on it."""

import dataclasses
import json
from dataclasses import replace
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from core.crowds import GUEST, Party, party_run, plain
from core.strategies import UNREADABLE, nested_spaces
from export.rig import THREE, box, ordered, saved_run
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from hypothesis import given, settings
from hypothesis import strategies as st

import rollcage
from rollcage.errors import Mismatch
from rollcage.evaluation.evaluator import game_of_run
from rollcage.nets.inputs import choose_inputs
from rollcage.nets.network import NetworkSpec
from rollcage.rollouts.game import open_game
from rollcage.rollouts.global_state import add_global_state, global_state_inputs
from rollcage.runs.events import EventLog
from rollcage.runs.policy import load_policy
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role, compile_space
from rollcage.spaces.fitting import resize_game, resize_space
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Space
from rollcage.spaces.values import Reader
from rollcage.workers.tape import COPIES

PAIRS = spaces.Sequence(box(2))
# What a run stored of the party when lists were skipped.
PARTY_WITHOUT_LISTS = ordered(hour=box(1), guests=UNREADABLE, coats=UNREADABLE)


def compiled(declared, capacity=3):
    return resize_space(compile_space(declared, "observation"), capacity)


def test_a_list_is_its_count_and_then_its_items_leaves():
    space = compiled(ordered(bag=spaces.Sequence(ordered(count=THREE, size=box(2))), hp=box(1)))
    assert [(leaf.name, leaf.shape, leaf.list_name, leaf.is_count) for leaf in space.leaves] == [
        ("bag/count'", (), "bag", True),
        ("bag/count", (3,), "bag", False),
        ("bag/size", (3, 2), "bag", False),
        ("hp", (1,), None, False),
    ]
    assert str(space).startswith("{bag: Sequence({count: Discrete(3), size: Box(-1, 1, (2,), float32)}, up to 3), hp")
    assert list(space.to_json()["leaves"][-1]) == ["name", "kind", "shape", "dtype", "low", "high"]


def test_what_a_list_cannot_hold_is_skipped_and_a_list_of_actions_is_refused():
    item = ordered(name=UNREADABLE, path=PAIRS, hp=box(1))
    space = compiled(ordered(units=spaces.Sequence(item), grid=spaces.Sequence(PAIRS)))
    assert list(space.by_name) == ["units/count", "units/hp"]
    assert [each.split("'")[1] for each in space.skipped] == ["units/name", "units/path", "grid"]
    with pytest.raises(Mismatch, match="a policy can't produce"):
        compile_space(PAIRS, "action")
    with pytest.raises(rollcage.InputError, match="Set max_items to 64 or less"):
        compiled(spaces.Sequence(box(1024, 1024)), 65)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(nested_spaces, st.booleans(), st.booleans())
def test_any_list_comes_back_as_the_game_gave_it(item, stack, is_root):
    declared = spaces.Sequence(item, stack=stack)
    declared = declared if is_root else spaces.Tuple([THREE, declared])
    space = Space.from_json(json.loads(json.dumps(compiled(declared, 64).to_json())))
    assert space == compiled(declared, 64)
    declared.seed(0)
    value = declared.sample()
    assert plain(space.nest(Reader(space).read(value))) == plain(value)
    many = batch_space(declared, 2)
    many.seed(0)
    batch = many.sample()
    assert plain(space.nest(Reader(space).read_batch(batch, 2))) == plain(batch)


@pytest.mark.parametrize(
    "given", [(np.float32([1, 2]), np.float32([3, 4])), np.array([[1.0, 2], [3, 4]]), [[1, 2], [[3, 4]]]]
)
def test_a_shorter_list_leaves_zeros_where_a_longer_one_was(given):
    space = compiled(PAIRS)
    rows = space.zeros()
    write = Reader(space).writer(rows)
    write(np.ones((3, 2)))
    write(given)
    assert plain(rows) == {"count": 2, "obs": [[1, 2], [3, 4], [0, 0]]}
    write([])
    assert not rows["count"] and not rows["obs"].any()


@pytest.mark.parametrize(
    ("declared", "given", "said"),
    [
        (PAIRS, None, "holds None, but the space declares a Sequence"),
        (PAIRS, np.zeros(2), r"has shape \(\), but the space declares \(2,\)"),
        (PAIRS, [[1, 2], [1, 2, 3]], r"has shape \(3,\)"),
        (spaces.Sequence(THREE), [1, 0.5], "holds 0.5"),
        (spaces.Sequence(GUEST), [{"mood": 1}], "lacks the declared key 'place'"),
        (spaces.Sequence(GUEST, stack=True), {"place": np.ones((2, 2)), "mood": [1]}, "2 items in one part, and 1"),
    ],
)
def test_a_wrong_list_is_refused(declared, given, said):
    with pytest.raises(Mismatch, match=said):
        Reader(compiled(declared)).read(given)


@pytest.mark.parametrize("encoder", ["set", "mlp"])
def test_clipping_leaves_padding_alone(encoder):
    space = compiled(spaces.Sequence(box(low=1, high=2)))
    inputs = choose_inputs(space, {"obs": encoder}, 64, clip=True)
    assert inputs.prepare(np, Reader(space).read_batch([[0, 5], []], 2))["obs"].tolist() == [[1, 2, 0], [0, 0, 0]]


def test_check_takes_no_padding_for_a_value_out_of_bounds():
    def warnings(**changes):
        findings = rollcage.check(Party, seconds=0.1, workers=0, **changes).findings
        return [each.message for each in findings if each.level in ("warning", "error")]

    assert warnings() == []
    too_long, outside = warnings(max_items=4, env_args={"place": 2.0})
    assert "'guests' has more than 4 items" in too_long and "Raise max_items" in too_long
    assert "'guests/place'[0, 0] is 2." in outside


def test_max_items_is_refused_for_a_game_without_lists():
    (finding,) = rollcage.check("CartPole-v1", workers=0, max_items=8).findings
    assert finding.level == "error" and "max_items is for a Sequence" in finding.message


def test_a_policy_acts_on_one_observation_or_on_any_form_of_batch(tmp_path):
    policy = rollcage.load(saved_run(tmp_path, Party.observation_space, box(2, low=-99, high=99)))
    game = Party()
    each = [game.reset(seed=0)[0], *(game.step(0)[0] for _ in range(3))]
    actions = np.stack([policy.act(obs)[0] for obs in each])
    assert actions.shape == (4, 2) and len(np.unique(actions[:, 0])) == 4
    for count in (1, 4):
        by_key = {key: [obs[key] for obs in each[:count]] for key in each[0]}
        for batch in (each[:count], by_key):
            np.testing.assert_allclose(policy.act(batch)[0], actions[:count], atol=1e-3, strict=True)


def test_a_list_at_the_root_is_told_from_a_batch_of_lists(tmp_path):
    policy = rollcage.load(saved_run(tmp_path, PAIRS, THREE))
    pair = np.ones(2)
    shapes = [np.shape(policy.act(obs)[0]) for obs in ([], [pair], [pair] * 2, [[]], [[pair]], [[pair] * 2, []])]
    assert shapes == [(), (), (), (1,), (1,), (2,)]
    assert policy.act([pair] * 100)[0] in range(3) and "up to 100" in repr(policy)
    policy = rollcage.Policy(dataclasses.replace(load_policy(tmp_path), drops_items=True))
    with pytest.warns(UserWarning, match="first 32 items of 'obs'") as caught:
        policy.act([pair] * 33)
        policy.act([pair] * 34)
    assert len(caught) == 1


def test_a_policy_plays_with_any_capacity_in_workers_too(tmp_path, capsys):
    def play(**changes):
        return rollcage.evaluate(party_run(tmp_path), Party, 4, envs=2, **changes).mean_return

    assert play(workers=0) == play(workers=0, max_items=5) and "dropped" not in capsys.readouterr().err
    play(workers=2, max_items=4)
    assert capsys.readouterr().err.count("'guests' has more than 4 items") == 1


def test_a_padded_mlp_keeps_its_capacity(tmp_path):
    run = party_run(tmp_path, **{"net.encoders.coats": "mlp"})
    rollcage.evaluate(run, Party(), 1)
    with pytest.raises(rollcage.InputError, match=r"(?s)up to 32.*up to 8"):
        rollcage.evaluate(run, Party(), 1, max_items=8)


def test_a_script_sees_the_games_own_lists(tmp_path):
    game, seen = Party(), []
    rollcage.evaluate(party_run(tmp_path), game, 1, seats={"*": lambda obs: seen.append(obs) or 0})
    assert plain(seen[:3]) == plain(game.shown[:3])
    assert type(seen[0]["guests"]) is tuple and seen[0]["coats"].shape == (0, 3)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_of_games_gives_its_lists(mode, tmp_path):
    batch = gymnasium.vector.SyncVectorEnv([Party, lambda: Party((1, 3))], autoreset_mode=mode)
    rollcage.evaluate(party_run(tmp_path / "run"), batch, 2, record=tmp_path / "seen")
    ended = [each for each in rollcage.read_episodes(tmp_path / "seen") if each.terminated]
    assert {tuple(map(len, each.observations["guests"])) for each in ended} == {(2, 0, 5, 1), (1, 3)}


def test_a_run_that_began_without_lists_goes_on_skipping_them(tmp_path, capsys):
    old = party_run(tmp_path / "old", PARTY_WITHOUT_LISTS)
    playable = game_of_run(old, Party(), 0, False, {}, EventLog())
    with open_game(playable.source, playable.settings, EventLog()) as game:
        assert game.spec.roles == playable.checkpoint.game.roles
    alone = rollcage.evaluate(old, Party(), 3).mean_return
    assert "Skipping observation 'guests'" in capsys.readouterr().err
    assert rollcage.evaluate(party_run(tmp_path / "new"), Party(), 3, seats={"*": old}).mean_return == alone


def test_a_central_critic_reads_one_list_of_what_every_agent_sees():
    role = compile_role(spaces.Sequence(box(low=1, high=9)), THREE)
    spec = resize_game(GameSpec.of("", {"a": role, "b": role}), 2)
    space = spec.roles[0].observation
    inputs = (choose_inputs(space, {}, 64),)
    ticks = [Reader(space).read_batch(lists, 2) for lists in ([[1], [2, 3]], [[], [4]])]
    fields = {f"obs/{name}": np.stack([tick[name] for tick in ticks]) for name in space.by_name}
    fields |= {f"final/{name}": array for name, array in space.zeros(1, 2).items()} | {"ending": np.zeros((1, 2))}
    tape = SimpleNamespace(fields={0: fields, COPIES: {"over": np.zeros((1, 1), bool)}})
    add_global_state(SimpleNamespace(spec=spec, inputs=inputs), tape)

    joined = global_state_inputs(spec, inputs)
    seen = {item.name: fields[f"obs/{item.name}"][:, 0] for item in joined.items}
    assert plain(list(seen.values())) == [[3, 1], [[0, 1, 1, 0], [1, 0, 0, 0]], [[1, 2, 3, 0], [4, 0, 0, 0]]]
    encoder = NetworkSpec.choose(spec.roles[0], build_settings({})).encoder("world", joined, frames=1)
    (arranged,) = encoder.arrange(np, encoder.init_stats(), seen).values()
    assert arranged[1].tolist() == [[0, 1, 4, 1], *[[0] * 4] * 3]

    with_state = replace(spec, state=compile_space(PAIRS, "state"))
    assert {item.key for item in global_state_inputs(with_state, inputs).items} == {"@global/state"}
