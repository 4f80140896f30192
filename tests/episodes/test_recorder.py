"""The recorder and the reader on chunks made by hand, with no game and no training."""

import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import minari
import numpy as np
import pyarrow.parquet as pq
import pytest
from gymnasium import spaces

import rollcage
from rollcage.data.chunks import INFO, Chunk, MatchSeed, Pieces
from rollcage.data.demos import DemoDataset
from rollcage.data.episodes import Recorder
from rollcage.data.episodes.exports import export
from rollcage.data.episodes.minari import read_minari
from rollcage.data.episodes.reading import Recording
from rollcage.data.episodes.validation import EpisodeValidator
from rollcage.envs.rules import TERMINATED
from rollcage.nets.network import NetworkSpec
from rollcage.settings.tree import RecordSettings, Settings
from rollcage.spaces.compile import compile_role
from rollcage.spaces.fitting import resize_game
from rollcage.spaces.game import AGENT_LEAF, GameSpec
from rollcage.training.demonstrations import distribute, open_data

ON = RecordSettings(enabled=True)
READING = spaces.Box(-np.inf, np.inf, (1,), np.float32)
ROLE = compile_role(spaces.Dict(x=READING), spaces.Discrete(2))
SOLO = GameSpec.of("test", {"agent": ROLE})
PAIR = GameSpec.of("test", {"left": ROLE, "right": ROLE})


def chunk(spec, start=0, steps=2, ends=True, match=0, seed=None):
    """Seat i is played by player i, and takes action i. Every reading is the step's number, plus a little noise."""
    seats, space = len(spec.agents), spec.roles[0].observation
    obs = space.zeros(steps + 1, seats) | {INFO: np.empty((steps + 1, seats), object)}
    rng = np.random.default_rng(start)
    for array in obs.values():
        if array.dtype.kind == "f":
            array.T[:] = np.arange(start, start + steps + 1) + rng.random(array.T.shape) / 2
    player = np.tile(np.arange(seats), (steps, 1))
    first, ending = np.zeros((steps, seats), bool), np.zeros((steps, seats), np.int8)
    first[0], ending[-1] = start == 0, TERMINATED * ends
    return Chunk(
        role=0,
        obs={name: array[:-1] for name, array in obs.items()},
        mask=np.ones((steps, seats, 2), bool),
        action=np.float32(player)[..., None],
        extras={},
        reward=np.ones((steps, seats)),
        bonus=None,
        player=player,
        match=np.full((steps, seats), match),
        first=first,
        ending=ending,
        pieces=Pieces.cut(np.ones_like(first), first, ending),
        after={name: array[-1] for name, array in obs.items()},
        abandoned=np.zeros(seats, bool),
        seeds={match: seed} if seed else {},
    )


def record(folder, spec, *chunks, players=("main",)):
    """A file for each chunk."""
    with Recorder.in_new_folder(folder, spec, players, 1, ON) as recorder:
        for each in chunks:
            recorder.write([each])
            recorder.seal()
    return folder


def read(folder):
    return list(rollcage.read_episodes(folder))


def test_seeds_come_back_and_go_into_both_exports(tmp_path):
    seeds = [MatchSeed(2**62 + 1, 0), MatchSeed(7, 3), None]
    folder = record(tmp_path / "r", SOLO, *(chunk(SOLO, match=i, seed=seed) for i, seed in enumerate(seeds)))
    expected = [(2**62 + 1, 0), (7, 3), (None, None)]
    assert [(each.seed, each.number) for each in read(folder)] == expected
    export(Recording(folder), "jsonl", tmp_path / "lines")
    lines = map(json.loads, (tmp_path / "lines").read_text().splitlines())
    assert [(line["seed"], line["number"]) for line in lines] == expected
    export(Recording(folder), "minari", tmp_path / "set")
    notes = list(minari.MinariDataset(tmp_path / "set/data").storage.get_episode_metadata(range(3)))
    assert [(note.get("game_seed"), note.get("number")) for note in notes] == expected
    assert [note.get("seed") for note in notes] == [2**62 + 1, None, None]


@pytest.mark.parametrize("version", [1, 2])
def test_a_recording_from_before_seeds_is_carried_on(tmp_path, version):
    recorder = Recorder(tmp_path, SOLO, ["main"], 1, ON)
    recorder.write([chunk(SOLO, ends=False)])
    saved, path = recorder.seal(), tmp_path / "000001.parquet"
    table = pq.read_table(path).drop_columns(["seed", "number"])
    header = json.loads(table.schema.metadata[b"rollcage"]) | {"format": version}
    pq.write_table(table.replace_schema_metadata({"rollcage": json.dumps(header)}), path)
    recorder = Recorder(tmp_path, SOLO, ["main"], 1, ON, saved)
    recorder.write([chunk(SOLO, match=1, seed=MatchSeed(5, 0))])
    recorder.seal()
    assert [(each.ending, each.seed) for each in read(tmp_path)] == [("killed", None), ("terminated", 5)]


def test_a_recording_goes_on_after_its_lists_get_more_slots(tmp_path):
    role = compile_role(spaces.Dict(foes=spaces.Sequence(READING)), spaces.Discrete(2))
    narrow = GameSpec.of("test", {"agent": role})
    wide = resize_game(narrow, 64)
    recorder = Recorder(tmp_path, narrow, ["main"], 1, ON)
    recorder.write([chunk(narrow, ends=False)])
    recorder = Recorder(tmp_path, wide, ["main"], 1, ON, recorder.seal())
    crowded = chunk(wide, match=1)
    crowded.obs["foes/count"][:] = 50
    recorder.write([crowded])
    recorder.seal()
    assert len(Recording(tmp_path).rows_of(0).rows["reward"]) == 3
    export(Recording(tmp_path), "minari", tmp_path / "set")
    _, episodes = read_minari(tmp_path / "set/data")
    assert [len(each.observations["foes"][0]) for each in episodes] == [0, 50]


@pytest.mark.parametrize(
    ("missing", "parts"),
    [(1, [([2, 3, 4, 5], "lost")]), (2, [([0, 1], "lost"), ([4, 5], "lost")]), (3, [([0, 1, 2, 3], "killed")])],
)
def test_a_missing_file_costs_only_its_own_rows(tmp_path, missing, parts):
    long = (chunk(SOLO, start, ends=start == 4) for start in (0, 2, 4))
    record(tmp_path, SOLO, *long, chunk(SOLO, match=1))
    (tmp_path / f"00000{missing}.parquet").unlink()
    found = [(each.observations["x"][:-1, 0].astype(int).tolist(), each.ending) for each in read(tmp_path)]
    assert sorted(found) == sorted([*parts, ([0, 1], "terminated")])


def test_a_second_writer_is_refused_while_the_folder_still_looks_empty(tmp_path):
    with Recorder.in_new_folder(tmp_path, SOLO, ["main"], 1, ON) as recorder:
        recorder.write([chunk(SOLO)])
        with pytest.raises(rollcage.InputError, match="is using"):
            record(tmp_path, SOLO, chunk(SOLO))
    assert len(read(tmp_path)) == 1


def test_the_folder_of_a_run_s_own_recording_is_refused(tmp_path):
    (tmp_path / "config.yaml").touch()
    with pytest.raises(rollcage.InputError, match="own recording"):
        record(tmp_path / "episodes", SOLO)


@pytest.mark.parametrize("max_mb", [1, None], ids=["max_mb", "a disk of 2 MB"])
def test_an_episode_that_never_ends_is_cut_at_the_limit(tmp_path, monkeypatch, max_mb):
    def size():
        return sum(path.stat().st_size for path in tmp_path.iterdir())

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2e6 - size()))
    spec = GameSpec.of("test", {"agent": compile_role(spaces.Box(0, 1e6, (300,)), spaces.Discrete(2))})
    said = []
    recorder = Recorder(tmp_path, spec, ["main"], 1, RecordSettings(enabled=True, max_mb=max_mb), warn=said.append)
    for start in range(0, 10_000, 50):
        recorder.write([chunk(spec, start, steps=50, ends=False)])
    recorder.seal()
    assert 1e6 < size() < (2.1e6 if max_mb else 2e6)
    assert [each.cut for each in read(tmp_path)] == ["stopped"]
    assert len(said) == (max_mb is None)


def test_keys_that_hdf5_cannot_hold_come_back_from_minari(tmp_path):
    keys = ["hp", "hp/max", "hp_max", "", ".", 3]
    role = compile_role(spaces.Dict([(key, READING) for key in keys]), spaces.Dict({"move/x": spaces.Discrete(2)}))
    spec = GameSpec.of("test", {"agent": role})
    export(Recording(record(tmp_path / "r", spec, chunk(spec))), "minari", tmp_path / "set")
    stored, (episode,) = read_minari(tmp_path / "set/data")
    assert stored == role and len(EpisodeValidator(role).read(episode).actions) == 2
    np.testing.assert_equal(episode.observations, read(tmp_path / "r")[0].observations)


def taken(tmp_path, spec, data, **bc):
    """The observations and actions of each episode that the game's one policy gets."""
    settings = Settings(data=None if isinstance(data, list) else str(data), bc=bc)
    role = spec.roles[0]
    demos = DemoDataset(role, list(spec.agents), NetworkSpec.choose(role, settings).inputs, 1, tmp_path)
    setup = SimpleNamespace(settings=settings, events=SimpleNamespace(warn=pytest.fail))
    setup.console = SimpleNamespace(tell=print)
    opened = open_data(settings, data if isinstance(data, list) else None, has_game=True)
    distribute(opened, spec, setup, {"main": demos})
    return [
        SimpleNamespace(obs=demos.row_format.observations(rows), actions=rows["action"])
        for rows in demos.episode_rows()
    ]


@pytest.mark.parametrize("players", [("human", "bot"), ("bot", "human")])
def test_only_the_person_is_cloned_unless_the_others_are_asked_for(tmp_path, players):
    folder = record(tmp_path / "r", PAIR, chunk(PAIR), chunk(PAIR, match=1), players=players)
    assert [each.actions[0, 0] for each in taken(tmp_path, PAIR, folder)] == [players.index("human")] * 2
    assert len(taken(tmp_path, PAIR, folder, policies="*")) == 4
    bot = PAIR.agents[players.index("bot")]
    assert [each.actions[0, 0] for each in taken(tmp_path, PAIR, folder, agents=bot)] == [players.index("bot")] * 2


TOLD_APART = replace(PAIR, roles=(ROLE.telling_apart(PAIR.agents),))


@pytest.mark.parametrize("recorded", [PAIR, TOLD_APART], ids=["without", "with"])
def test_the_leaf_that_tells_agents_apart_is_hidden_in_recordings_and_filled_in_for_learning(tmp_path, recorded):
    folder = record(tmp_path / "r", recorded, chunk(recorded), players=("a", "b"))
    assert all(list(each.observations) == ["x"] for each in read(folder))
    export(Recording(folder), "minari", tmp_path / "set")
    assert AGENT_LEAF not in (tmp_path / "set/data/metadata.json").read_text()
    assert AGENT_LEAF not in "".join(pq.read_schema(folder / "000001.parquet").names)
    for data in (folder, tmp_path / "set"):
        assert [each.obs[AGENT_LEAF].tolist() for each in taken(tmp_path, TOLD_APART, data)] == [[0] * 3, [1] * 3]
        assert len(taken(tmp_path, PAIR, data)) == 2


def test_an_episode_of_no_agent_teaches_each_of_those_that_are_told_apart(tmp_path):
    episode = rollcage.Episode({"x": np.zeros((2, 1))}, [0, 1])
    assert [each.obs[AGENT_LEAF].tolist() for each in taken(tmp_path, TOLD_APART, [episode])] == [[0, 0], [1, 1]]


def test_lists_get_slots_for_the_longest_that_is_demonstrated():
    spec = GameSpec.of("test", {"agent": compile_role(spaces.Sequence(READING), spaces.Discrete(2))})
    episodes = [rollcage.Episode([np.zeros((1, 1)), np.zeros((count, 1))], [0, 1]) for count in (3, 70, 5)]
    data = open_data(Settings(), iter(episodes), has_game=True)
    assert data.capacity(spec) == 128 and len(list(data.read([]))) == 3
    assert data.capacity(SOLO) == 0
    assert open_data(Settings(), episodes, has_game=False).game.capacity == 128
