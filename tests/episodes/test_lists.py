"""Lists in recordings, in their exports, and in what is given to clone."""

import json

import numpy as np
import pyarrow.parquet as pq
import pytest
from core.crowds import GUEST, Party, party_run, plain
from export.rig import THREE, box, ordered, pixels
from gymnasium import spaces

import rollcage
from rollcage.data.episodes.columns import ListColumn
from rollcage.data.episodes.exports import export
from rollcage.data.episodes.minari import read_minari
from rollcage.data.episodes.reading import Recording
from rollcage.data.episodes.validation import EpisodeValidator, guess_role
from rollcage.spaces.compile import compile_role
from rollcage.spaces.fitting import resize_role

ROLE = compile_role(Party.observation_space, THREE)


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    """A recording, and the observations of its first episode by key."""
    folder, game = tmp_path_factory.mktemp("party"), Party()
    rollcage.evaluate(party_run(folder / "run"), game, 1, record=folder / "seen")
    return folder / "seen", {key: [plain(obs[key]) for obs in game.shown[:4]] for key in game.shown[0]}


def header(folder):
    return json.loads(pq.read_schema(folder / "000001.parquet").metadata[b"rollcage"])


def test_a_recording_gives_a_list_back_with_an_entry_per_step(party):
    folder, shown = party
    assert plain(next(rollcage.read_episodes(folder)).observations) == shown


def test_the_file_holds_no_padding(party):
    folder, shown = party
    rows = pq.read_table(folder).slice(0, 4).to_pydict()
    assert rows["obs/coats"] == shown["coats"] and rows["obs/guests/count"] == [2, 0, 5, 1]
    assert rows["obs/guests/mood"] == [[guest["mood"] for guest in guests] for guests in shown["guests"]]


@pytest.mark.parametrize("item", [pixels(20, 20), box(2, dtype=np.float16), box(low=0, dtype=bool)])
@pytest.mark.parametrize("counts", [[2, 1, 0, 3], [0, 0, 0, 0]])
def test_items_of_any_size_and_type_are_stored_exactly(item, counts):
    column = ListColumn("obs", (3, *item.shape), item.dtype)
    rows = np.zeros((4, *column.shape), item.dtype)
    item.seed(0)
    for row, count in enumerate(counts):
        for slot in range(count):
            rows[row, slot] = item.sample()
    stored = column.lists_to_arrow(rows, np.array(counts), present=np.array([True, False, True, True]))
    stored.validate(full=True)
    rows[1] = 0
    np.testing.assert_array_equal(column.to_numpy(stored), rows, strict=True)


def test_json_lines_hold_the_lists_and_can_be_cloned_from(party, tmp_path):
    folder, shown = party
    export(Recording(folder), "jsonl", tmp_path / "a.jsonl")
    line = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[0])
    assert line["observations"] == shown
    validator = EpisodeValidator(resize_role(ROLE, 4))
    obs = validator.read(rollcage.Episode(line["observations"], line["actions"])).obs
    assert (
        obs["guests/count"].tolist() == [2, 0, 4, 1] and obs["coats"][2].tolist() == shown["coats"][2] + [[0] * 3] * 2
    )
    assert ["'guests' has more than 4" in warning for warning in validator.overflows] == [True]


def test_minari_holds_a_list_padded_and_gives_it_back(party, tmp_path):
    minari = pytest.importorskip("minari")
    folder, shown = party
    export(Recording(folder), "minari", tmp_path / "party")
    dataset = minari.MinariDataset(tmp_path / "party/data")
    guests = dataset[0].observations["guests"]
    first = {"count": guests["count"][0, ...], "items": {key: part[0] for key, part in guests["items"].items()}}
    assert first in dataset.observation_space["guests"] and guests["count"].tolist() == [2, 0, 5, 1]
    role, episodes = read_minari(tmp_path / "party/data")
    assert role == ROLE and plain(next(episodes).observations) == shown


@pytest.mark.parametrize("stack", [False, True])
@pytest.mark.parametrize("item", [box(3), GUEST, spaces.Tuple([box(2), box(1)])])
@pytest.mark.parametrize("is_root", [False, True])
def test_a_part_whose_length_varies_is_guessed_to_be_a_list(item, stack, is_root):
    declared = spaces.Sequence(item, stack=stack)
    declared = declared if is_root else ordered(hp=box(2), things=declared)
    declared.seed(0)
    steps = [declared.sample() for _ in range(6)]
    episode = rollcage.Episode(steps, [0, 1] * 3)
    role = guess_role([episode])
    true = compile_role(declared, THREE).observation
    assert role.observation.tree == true.tree
    obs = EpisodeValidator(role).read(episode).obs
    assert plain(obs) == plain(EpisodeValidator(compile_role(declared, THREE)).read(episode).obs)
