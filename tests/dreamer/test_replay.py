import json
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from dreamer.parts import FORM, LATENT, row_format
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from rollcage.data.replay.rows import RowFormat
from rollcage.data.replay.segments import RowsLost
from rollcage.data.replay.sequences import SequenceSampler
from rollcage.data.replay.store import Replay
from rollcage.errors import InputError
from rollcage.nets.inputs import choose_inputs
from rollcage.spaces.compile import compile_role
from rollcage.spaces.fitting import resize_role

LENGTH, ROOMY = 3, 2**30


def new_replay(folder, capacity=80, budget=ROOMY, warn=pytest.fail):
    """With this capacity, a segment has 10 rows."""
    return SequenceSampler(Replay(folder, FORM.row, LATENT, capacity, budget, warn), LENGTH)


def add(replay, seat, values):
    rows, latents = np.zeros(len(values), FORM.row), np.zeros(len(values), LATENT)
    rows["seat"], rows["obs0"][:, 0], latents["deter"][:, 0] = seat, values, values
    replay.add(rows, latents)


def draw(replay, count, **options):
    rows, _ = replay.read(replay.draw(np.random.default_rng(0), count, **options))
    return rows["obs0"][..., 0].T.astype(int).tolist()


def contents(replay):
    rows, latents = replay.read(np.int64([[number for held in replay.replay.log.stretches() for number in held]]))
    return rows["obs0"].ravel().tolist(), latents["deter"][:, 0].tolist()


def restored(folder, saved, warn=pytest.fail, **options):
    replay = new_replay(folder, **options)
    replay.restore(json.loads(json.dumps(saved)), warn)
    return replay


def test_fresh_windows_come_first_and_cover_each_row_once(tmp_path):
    replay = new_replay(tmp_path)
    add(replay, 0, range(11))
    assert draw(replay, 5)[:3] == [[0, 1, 2, 3], [3, 4, 5, 6], [6, 7, 8, 9]]
    add(replay, 0, [11, 12])
    assert draw(replay, 1) == [[9, 10, 11, 12]]


def test_other_windows_are_uniform(tmp_path):
    replay = new_replay(tmp_path)
    add(replay, 0, range(9))
    add(replay, 1, range(100, 105))
    starts, counts = np.unique([window[0] for window in draw(replay, 8000, fresh=False)], return_counts=True)
    assert starts.tolist() == [0, 1, 2, 3, 4, 5, 100, 101]
    assert counts == pytest.approx(1000, rel=0.12)


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 25), st.booleans()), max_size=14), st.sampled_from([1, ROOMY])
)
def test_windows_are_unbroken_stretches_of_one_seat_through_eviction_spilling_and_resumes(additions, budget):
    with tempfile.TemporaryDirectory() as name:
        replay, added, counts = new_replay(Path(name), budget=budget), [], [0, 0, 0]
        for seat, count, resumes in additions:
            values = [500 * seat + counts[seat] + step for step in range(count)]
            add(replay, seat, values)
            added, counts[seat] = added + values, counts[seat] + count
            if resumes:
                replay = restored(Path(name), replay.save(keep=1), budget=budget)
        held = added[len(added) - len(replay.replay) :]
        assert min(len(added), 71) <= len(held) <= 80
        assert contents(replay) == (held, held)
        windows = [list(range(value, value + 4)) for value in held if value + 3 in held]
        assert len(replay) == len(windows)
        assert not windows or all(window in windows for window in draw(replay, 50))


@pytest.mark.parametrize("budget", [1, ROOMY])
def test_training_rewrites_latents_but_not_the_context_rows(tmp_path, budget):
    replay = new_replay(tmp_path, budget=budget)
    add(replay, 0, range(30))
    latents = np.zeros(LENGTH, LATENT)
    latents["deter"] = -1
    replay.refresh(replay.draw(np.random.default_rng(0), 1), latents)
    for each in (replay, restored(tmp_path, replay.save(keep=1))):
        assert contents(each)[1][:5] == [0, -1, -1, -1, 4]


def test_frames_stay_bytes_and_inside_the_memory_budget(tmp_path):
    form, budget = row_format(spaces.Box(0, 255, (64, 64, 3), np.uint8)), 16 * 2**20
    assert form.row.itemsize < 64 * 64 * 3 + 32
    replay, rows = SequenceSampler(Replay(tmp_path, form.row, LATENT, 10**6, budget), LENGTH), np.zeros(100, form.row)
    for level in range(30):
        rows["obs0"] = level
        replay.add(rows, np.zeros(100, LATENT))
        assert replay.replay.log.bytes_in_memory <= budget
    frames = replay.read(np.array([[0, 1500, 2999]]))[0]["obs0"][0]
    assert [np.unique(frame).tolist() for frame in frames] == [[0], [15], [29]]


def test_a_save_leaves_earlier_rows_alone(tmp_path):
    replay = new_replay(tmp_path)
    add(replay, 0, range(15))
    replay.save(keep=1)
    marker = b"-" * 10 * FORM.row.itemsize
    (tmp_path / "00000000.rows").write_bytes(marker)
    add(replay, 0, range(15, 25))
    replay.save(keep=1)
    assert (tmp_path / "00000000.rows").read_bytes() == marker
    assert (tmp_path / "00000001.rows").stat().st_size == 10 * FORM.row.itemsize


def test_rows_written_after_a_checkpoint_are_not_doubled(tmp_path):
    replay = new_replay(tmp_path, budget=1)
    add(replay, 0, range(15))
    saved = replay.save(keep=1)
    add(replay, 0, range(15, 50))  # spilled to disk, and then the run is killed
    replay = restored(tmp_path, saved, budget=1)
    add(replay, 0, range(100, 112))
    assert contents(restored(tmp_path, replay.save(keep=1)))[0] == [*range(15), *range(100, 112)]
    assert len(list(tmp_path.glob("*.rows"))) == 3


def test_every_kept_checkpoint_can_be_restored_and_older_files_go(tmp_path):
    replay, saves = new_replay(tmp_path / "live"), []
    for start in range(0, 400, 50):
        add(replay, 0, range(start, start + 50))
        saves.append((json.loads(json.dumps(replay.save(keep=2))), contents(replay)[0]))
    for saved, held in saves[-3:]:  # three, because a kill may come before the newest checkpoint is written
        assert contents(restored(tmp_path / "live", saved))[0] == held
    assert min(path.name for path in (tmp_path / "live").glob("*.rows")) == "00000022.rows"


@pytest.mark.parametrize(("segment", "kept"), [(0, range(10, 45)), (2, [*range(20), *range(30, 45)]), (4, range(40))])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[::-1])])
def test_a_damaged_file_costs_only_its_own_rows(tmp_path, segment, kept, damage):
    replay, warnings = new_replay(tmp_path), []
    add(replay, 0, range(45))
    saved = replay.save(keep=1)
    damage(tmp_path / f"{segment:08d}.rows")
    replay = restored(tmp_path, saved, warnings.append)
    assert f"lost {45 - len(kept)} rows" in warnings[0]
    add(replay, 0, range(100, 105))
    assert contents(restored(tmp_path, replay.save(keep=1)))[0] == [*kept, *range(100, 105)]
    assert all(np.diff(window).tolist() == [1] * 3 for window in draw(replay, 300) if max(window) < 100)


@pytest.mark.parametrize("budget", [1, ROOMY], ids=["on disk", "in memory"])
def test_files_deleted_under_a_live_replay_are_forgotten_or_written_again(tmp_path, budget):
    warnings = []
    replay = new_replay(tmp_path, budget=budget, warn=warnings.append)
    add(replay, 0, range(1, 46))
    replay.save(keep=1)
    for segment in (1, 2, 4):
        (tmp_path / f"{segment:08d}.rows").unlink()
    kept = list(range(1, 49))
    if budget == 1:
        del kept[10:30]
        with pytest.raises(RowsLost):
            replay.read(np.array([[15]]))
        assert "lost 20 rows" in warnings.pop()
    add(replay, 0, range(46, 49))
    assert {value for window in draw(replay, 500) for value in window} == set(kept)
    assert replay.replay.transitions == sum(value + 1 in kept for value in kept)
    assert contents(restored(tmp_path, replay.save(keep=1)))[0] == kept and not warnings
    add(replay, 0, range(100, 200))
    assert (len(replay.replay), len(replay), replay.replay.transitions) == (78, 75, 77)


def test_replay_takes_at_most_half_of_the_disk(tmp_path, monkeypatch):
    def used():
        return sum(path.stat().st_size for path in tmp_path.iterdir())

    row_bytes, warnings = FORM.row.itemsize + LATENT.itemsize, []
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=300 * row_bytes - used()))
    replay = new_replay(tmp_path, budget=1, warn=warnings.append)
    replay.replay.capacity = 10**6
    for start in range(0, 1000, 5):
        add(replay, 0, range(start, start + 5))
        assert used() <= 160 * row_bytes
    assert contents(replay)[0] == list(range(850, 1000)) and "disk" in warnings[0]


@pytest.mark.parametrize("budget", [1, ROOMY])
def test_replay_reopens_whole_when_its_lists_get_more_slots(tmp_path, budget):
    role = compile_role(spaces.Sequence(spaces.Box(0, 99, (1,))), spaces.Discrete(2))
    form, saved, expected = None, None, []
    for capacity in (2, 4, 4, 8):
        wider = resize_role(role, capacity)
        form = RowFormat(choose_inputs(wider.observation, {}, 96), wider, form and form.row)
        replay = Replay(tmp_path, form.row, None, 80, budget)
        if saved:
            replay.restore(json.loads(json.dumps(saved)), pytest.fail)
        rows = np.zeros(13, form.row)
        rows[form.leaves["obs"]], rows["first"][0] = capacity, True
        replay.add(rows)
        saved = replay.save(keep=1)
        expected += [[capacity] * capacity + [0] * (8 - capacity)] * 13
    numbers = np.array([number for held in replay.log.stretches() for number in held])
    assert form.observations(replay.read(numbers))["obs"][..., 0].tolist() == expected
    assert (len(replay), replay.transitions) == (52, 48)


def test_a_deleted_folder_leaves_an_empty_replay_that_works(tmp_path):
    replay, warnings = new_replay(tmp_path / "replay"), []
    add(replay, 0, range(45))
    saved = replay.save(keep=1)
    shutil.rmtree(tmp_path / "replay")
    replay = restored(tmp_path / "replay", saved, warnings.append)
    add(replay, 0, range(4))
    assert (len(warnings), draw(replay, 2)) == (1, [[0, 1, 2, 3]] * 2)


def test_a_newer_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="Upgrade"):
        restored(tmp_path, new_replay(tmp_path).save(keep=1) | {"format": 99})
