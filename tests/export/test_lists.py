"""Observations with lists, on every runtime."""

import numpy as np
import onnxruntime
import pytest
from core.crowds import GUEST, Party, plain
from export.rig import (
    MIXED,
    THREE,
    box,
    call,
    change_policy,
    export_and_run,
    ordered,
    output,
    program,
    run_c,
    saved_run,
)
from gymnasium import spaces

import rollcage
from rollcage.policies.policy import Policy
from rollcage.runs.policy import load_policy

WIDE = box(2, low=-50, high=50)
PAIRS = spaces.Sequence(box(2))
CASES = {
    "nested, and clipped": (Party.observation_space, {"out_of_bounds": "clip"}),
    "stacked at the root, with memory": (
        spaces.Sequence(GUEST, stack=True),
        {"net.frame_stack": 2, "net.memory": "gru"},
    ),
    "read padded, or not at all": (
        ordered(a=spaces.Sequence(THREE), b=spaces.Sequence(spaces.Tuple([box(2, 2), spaces.MultiBinary(2)])), c=PAIRS),
        {"net.encoders.a": "mlp", "net.encoders.c": "skip"},
    ),
}
ITEMS = [[0.5, -0.25], [-1, 0.75], [0, 0]]


@pytest.mark.parametrize("case", CASES)
def test_a_source_file_acts_on_lists_as_the_policy_does(case, suffix, tmp_path):
    observation, settings = CASES[case]
    export_and_run(saved_run(tmp_path, observation, MIXED, **settings), suffix)


@pytest.mark.parametrize("case", CASES)
def test_a_model_acts_on_lists_as_the_policy_does(case, tmp_path):
    observation, settings = CASES[case]
    assert rollcage.export_policy(saved_run(tmp_path, observation, MIXED, **settings), tmp_path / "a.onnx").exists()


def test_a_script_takes_the_games_own_lists_in_any_order_and_never_cuts_one(nested_suffix, tmp_path):
    run = saved_run(tmp_path, Party.observation_space, WIDE)
    game = Party((40, 5, 0))
    long, five, empty = game.reset(seed=0)[0], game.step(0)[0], game.step(0)[0]
    reordered = five | {"guests": five["guests"][::-1]}
    file = export_and_run(run, nested_suffix)
    answers = call(file, [[plain(obs), True, []] for obs in (long, five, reordered, empty)])
    assert answers[0] == 'obs["guests"] has 40 items, and this file takes 32. Export with a higher --max-items.'
    expected, _ = rollcage.load(run).act([five, five, empty])
    np.testing.assert_allclose(answers[1:], expected, atol=1e-3)
    assert 'obs["guests"][i]["mood"]: a whole number from 1 to 3' in file.read_text()


def test_a_policy_that_trained_on_cut_lists_goes_on_cutting_them_and_says_so(nested_suffix, tmp_path):
    run = saved_run(tmp_path, PAIRS, WIDE)
    change_policy(run, drops_items=True)
    items = [[0, 0]] * 39 + [[1, -1]]
    file = export_and_run(run, nested_suffix)
    np.testing.assert_allclose(call(file, [[items]] * 2), [rollcage.load(run).act(items[:32])[0]] * 2, atol=1e-3)
    assert "It drops any item past 32." in file.read_text()


def test_max_items_lets_a_script_read_a_longer_list_to_its_end(nested_suffix, tmp_path):
    run = saved_run(tmp_path, PAIRS, WIDE)
    items = [[0, 0]] * 39 + [[1, -1]]
    policy = Policy(load_policy(run).with_capacity(40))
    assert np.abs(policy.act(items)[0] - policy.act(items[:32])[0]).max() > 0.1
    (answer,) = call(export_and_run(run, nested_suffix, max_items=40), [[items]])
    np.testing.assert_allclose(answer, policy.act(items)[0], atol=1e-3)


@pytest.mark.parametrize(
    ("observation", "encoders", "max_items", "said"),
    [
        (ordered(a=PAIRS), {"a": "mlp"}, 40, "train with --set max_items=40"),
        (box(2), {}, 40, "has no Sequence"),
        (PAIRS, {}, 0, "from 1 to 4,096"),
    ],
)
def test_a_max_items_that_cannot_apply_is_refused(observation, encoders, max_items, said, tmp_path):
    run = saved_run(tmp_path, observation, THREE, net={"encoders": encoders})
    with pytest.raises(rollcage.InputError, match=said):
        rollcage.export_policy(run, run / "a.h", max_items=max_items)


def test_c_and_onnx_refuse_a_count_beyond_their_slots(tmp_path):
    run = saved_run(tmp_path, PAIRS, WIDE)
    session = onnxruntime.InferenceSession(rollcage.export_policy(run, run / "a.onnx"))
    with pytest.raises(Exception, match=r"obs/count must be from 0 to 32.*--max-items"):
        session.run(None, {"obs": padded_forms(), "obs/count": np.int32([3, 33, 3])})
    rollcage.export_policy(run, run / "policy.h")
    done = run_c(run, "obs[0] = POLICY_MAX_ITEMS + 1; policy_act(&state, obs, NULL, 1, action);")
    assert done.returncode and "--max-items" in done.stderr


def test_a_wrong_list_is_explained(nested_suffix, tmp_path):
    file = export_and_run(saved_run(tmp_path, spaces.Sequence(GUEST, stack=True), THREE), nested_suffix)
    mistakes = {
        'obs["place"] must be a list, which may be empty.': {"mood": []},
        'obs["place"][i] must be 2 numbers, but it has a list of 3.': {"place": [[1, 1, 1]], "mood": [1]},
        'obs["mood"] must have as many items as the other parts of its list.': {"place": [[1, 1]], "mood": [1, 2]},
    }
    assert call(file, [[obs, True, []] for obs in mistakes.values()]) == list(mistakes)


def padded_forms():
    """[form, slot, value]: the items with zeros, in another order, and with something left in the spare slots."""
    slots = np.zeros((3, 32, 2), np.float32)
    slots[2] = 0.9
    slots[:, :3] = ITEMS, ITEMS[::-1], ITEMS
    return slots


def test_order_and_padding_change_nothing_in_onnx(tmp_path):
    run = saved_run(tmp_path, PAIRS, WIDE)
    session = onnxruntime.InferenceSession(rollcage.export_policy(run, run / "a.onnx"))
    (actions,) = session.run(None, {"obs": padded_forms(), "obs/count": np.int32([3, 3, 3])})
    np.testing.assert_allclose(actions, [rollcage.load(run).act(ITEMS)[0]] * 3, atol=1e-3)
    assert np.abs(actions[0] - rollcage.load(run).act(ITEMS[:2])[0]).max() > 0.1, "an item of zeros counts"


def test_order_and_padding_change_nothing_in_c(tmp_path):
    run = saved_run(tmp_path, PAIRS, WIDE)
    text = rollcage.export_policy(run, run / "policy.h").read_text()
    assert 'obs[0], "count": how many items' in text and "obs[1..64]: 32 slots, each a list of 2 numbers" in text
    rows = ", ".join(f"{{3, {', '.join(map(str, form.ravel()))}}}" for form in padded_forms())
    (run / "main.c").write_text(f"""#include <stdio.h>
        #include "policy.h"
        int main(void) {{
            static policy_state state;
            float obs[3][POLICY_OBS_SIZE] = {{{rows}}}, action[2];
            for (int i = 0; i < 3; i++) {{
                policy_act(&state, obs[i], NULL, 1, action);
                printf("%f %f\\n", action[0], action[1]);
            }}
        }}""")
    output(run, program("cc"), "main.c", "-lm", "-o", "main")
    actions = np.loadtxt(output(run, run / "main").stdout.splitlines())
    np.testing.assert_allclose(actions, [rollcage.load(run).act(ITEMS)[0]] * 3, atol=1e-3)


def test_the_godot_plugins_model_is_refused_with_the_way_to_send_a_list(tmp_path):
    run = saved_run(tmp_path, ordered(obs=box(2), enemies=PAIRS), ordered(jump=THREE))
    with pytest.raises(rollcage.InputError, match=r"'enemies' is a Sequence.*net\.encoders\.enemies=set") as refusal:
        rollcage.export_policy(run, run / "a.onnx", "godot")
    assert "flat dictionary" not in str(refusal.value)
    assert rollcage.export_policy(run, run / "a.gd", "godot").exists()
