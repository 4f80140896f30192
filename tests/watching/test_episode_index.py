"""The list of a recording's episodes."""

import pyarrow.parquet as pq
import pytest
from formats.stored import KINDS
from watching.built_runs import large_recording
from watching.rig import stored_run

import rollcage
from rollcage.watching.watch.episodes import COLUMNS, EpisodeIndex, Listing


def rows(table):
    return list(zip(*(table.columns[name].tolist() for name in COLUMNS), strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_it_lists_what_reading_the_episodes_gives(kind, tmp_path):
    run = stored_run(kind, tmp_path)
    assert rows(EpisodeIndex(run).read_on(60)) == [
        (each.id, each.agent, each.policy, pytest.approx(each.total_reward), len(each.rewards), each.ending)
        for each in sorted(rollcage.read_episodes(run), key=lambda each: each.id)
    ]


def test_the_newest_come_first_and_an_episode_is_listed_only_once_all_of_it_is_read(tmp_path):
    """A row group has 100,000 rows, so the second begins inside episode 33,333."""
    large_recording(tmp_path / "demos", episodes=40_000, files=1)
    index = EpisodeIndex(tmp_path / "demos")
    first = index.read_on(0)
    assert not first.is_complete and rows(first)[0][0] == 33_334
    whole = index.read_on(60)
    assert len(whole) == 40_000 and rows(whole)[33_333][3:] == (33_333, 2, "terminated")
    assert index.read_on(60) is whole
    assert [row["id"] for row in whole.listed(Listing("total"))["rows"][:2]] == [3, 39_999]
    assert whole.listed(Listing("id", is_descending=False, page=10**9))["rows"][-1]["id"] == 39_999


def test_an_episode_whose_start_is_missing_is_lost_and_one_without_its_end_is_unfinished(tmp_path):
    large_recording(tmp_path / "demos", episodes=3, files=1)
    path = tmp_path / "demos" / "000001.parquet"
    pq.write_table(pq.read_table(path).slice(1, 6), path)
    table = EpisodeIndex(path.parent).read_on(60)
    assert [row[4:] for row in rows(table)] == [(1, "lost"), (2, "terminated"), (1, "unfinished")]
    assert table.newest() == 1
