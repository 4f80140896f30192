import errno
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from episodes.cast import QUICK, Tagged, check_tagged
from helpers import command, game, wait_until

import rollcage
from rollcage.data.episodes import reading, recorder

pytestmark = pytest.mark.integration

FIXTURES = Path(__file__).parent / "fixtures"


def read(run, **options):
    return list(rollcage.read_episodes(run, **options))


def check_exactly_once(run):
    episodes = read(run)
    for episode in episodes:
        check_tagged(episode)
    assert sorted(episode.id for episode in episodes) == list(range(len(episodes)))
    assert len({episode.match for episode in episodes}) == len(episodes)
    assert len({episode.observations[0, 0] for episode in episodes}) == len(episodes)
    assert sum(len(episode.actions) for episode in episodes) == run.steps
    assert sum(episode.cut is None for episode in episodes) == run.episodes
    return Counter(episode.cut for episode in episodes)


def test_every_step_comes_back_once_and_open_episodes_are_marked(tagged):
    assert check_exactly_once(tagged).keys() == {None, "stopped"}
    assert not any(episode.repeated for episode in read(tagged))


def test_raw_observations_sent_actions_and_masks_come_back_in_every_space(everything):
    run, log = everything
    truths = {record["observations"][0]["picture"].tobytes(): record for record in log}
    episodes = [episode for episode in read(run) if episode.terminated]
    assert len(episodes) == run.episodes == 20
    for episode in episodes:
        truth = truths[episode.observations["picture"][0].tobytes()]
        for name in ("picture", "half", "level"):
            np.testing.assert_array_equal(
                episode.observations[name], [obs[name] for obs in truth["observations"]], strict=True
            )
        for index, part in enumerate(episode.observations["parts"]):
            np.testing.assert_array_equal(part, [obs["parts"][index] for obs in truth["observations"]], strict=True)
        for name, array in episode.actions.items():
            np.testing.assert_array_equal(array, [action[name] for action in truth["actions"]], strict=True)
        np.testing.assert_array_equal(episode.masks, truth["masks"][:-1])


def test_a_match_joins_its_agents_and_a_late_reward_goes_to_the_move_that_earned_it(relay):
    episodes = [episode for episode in read(relay) if episode.terminated]
    assert len(episodes) == relay.episodes
    assert set(Counter(episode.match for episode in episodes).values()) == {2}
    assert {(e.agent, e.policy) for e in episodes} == {("caller", "voice"), ("runner", "legs"), ("runner", "pupil")}
    for episode in episodes:
        lamps = episode.observations if episode.agent == "caller" else episode.observations.argmax(1)
        assert len(lamps) == 4 and episode.rewards.tolist() == ((lamps[:-1] == episode.actions) / 3).tolist()


def test_reading_can_pick_agents_and_policies(relay):
    assert {episode.policy for episode in read(relay, agents="run*")} == {"legs", "pupil"}
    assert {episode.agent for episode in read(relay, policies=["voice"])} == {"caller"}
    with pytest.raises(rollcage.InputError, match="Did you mean 'legs'"):
        read(relay, policies="leg")


def test_pandas_and_duckdb_open_a_recording_by_themselves(tagged, relay, everything):
    returns = {episode.id: episode.total_reward for episode in read(tagged)}
    frame = pd.read_parquet(tagged.path / "episodes")
    assert frame.groupby("episode").reward.sum().to_dict() == pytest.approx(returns)
    assert frame.ending.notna().sum() == len(returns)
    query = "SELECT count(*) FILTER ((info->>'t')::INT = obs[2]), count(*) FILTER (step % 2) FROM read_parquet(?)"
    matching, odd = duckdb.execute(query, [str(tagged.path / "episodes" / "*.parquet")]).fetchall()[0]
    assert matching == odd > 0
    assert set(pd.read_parquet(relay.path / "episodes" / "role-1").agent) == {"runner"}
    first = duckdb.read_parquet(str(everything[0].path / "episodes" / "*.parquet")).df().iloc[0]
    assert bytes(first["obs/picture"]) == read(everything[0])[0].observations["picture"][0].tobytes()
    assert pq.read_metadata(next(tagged.path.glob("episodes/*"))).row_group(0).column(0).compression == "ZSTD"


def test_episodes_cut_by_a_fault_or_an_evaluation_are_kept_and_marked(tmp_path):
    settings = {"env_args": {"fails_at": 150}, "eval": {"every": 500, "episodes": 2}}
    run = rollcage.train(Tagged, steps=1000, out=tmp_path, record=True, **settings, **QUICK)
    assert check_exactly_once(run).keys() == {None, "fault", "stopped"}


def test_every_nth_match_is_kept(tmp_path, tagged):
    rollcage.train(Tagged, steps=1500, out=tmp_path, record={"enabled": True, "every": 3}, **QUICK)
    expected = {e.match: e.actions.tolist() for e in read(tagged) if e.match % 3 == 0}
    assert {e.match: e.actions.tolist() for e in read(tmp_path)} == expected


def test_a_size_budget_keeps_whole_episodes_and_holds_on_resume(tmp_path):
    run = rollcage.train(Tagged, steps=4000, out=tmp_path, record={"enabled": True, "max_mb": 0.02}, **QUICK)
    episodes = read(run)
    assert 20_000 <= sum(path.stat().st_size for path in tmp_path.glob("episodes/*")) < 40_000
    assert len(episodes) < run.episodes and all(episode.cut is None for episode in episodes)
    rollcage.resume(run, steps=4200, quiet=True)
    assert len(read(run)) == len(episodes)


def test_resuming_from_an_earlier_checkpoint_doubles_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "GROUP_BYTES", 2000)
    monkeypatch.setattr(recorder, "FILE_BYTES", 1)

    class Snapshot(rollcage.Callback):
        def on_checkpoint(self, run, path):
            if run.steps == 320:
                shutil.copytree(path, tmp_path / "earlier" / path.name)
                were_open.extend(episode for episode in read(out) if episode.cut)

    out, were_open = tmp_path / "run", []
    rollcage.train(
        Tagged, steps=480, out=out, record=True, callbacks=[Snapshot()], checkpoint={"every_seconds": 0}, **QUICK
    )
    shutil.rmtree(out / "checkpoints")
    (tmp_path / "earlier").rename(out / "checkpoints")
    assert check_exactly_once(rollcage.resume(out, steps=640, quiet=True))["killed"] == len(were_open) > 0
    assert pd.read_parquet(out / "episodes").ending.value_counts()["killed"] == len(were_open)


def test_a_killed_trainer_leaves_each_episode_exactly_once(tmp_path):
    sets = ["checkpoint.every_seconds=0.2", "ppo={rollout: 16, minibatch: 32, epochs: 1}", "env_args.longest=400"]
    arguments = ["--steps=1e9", "--envs=2", "--workers=0", "--record", *(f"--set={each}" for each in sets)]
    start = command("train", game("Tagged", "episodes/cast.py"), "--out", tmp_path, *arguments)
    with subprocess.Popen(start, stderr=subprocess.DEVNULL) as trainer:
        try:
            wait_until(lambda: len(list(tmp_path.glob("episodes/*.parquet"))) >= 3)
        finally:
            trainer.kill()
    # A run that gets far enough before the kill stops some episodes itself, to compare greedy play with sampling.
    killed = [episode for episode in read(tmp_path) if episode.cut not in (None, "stopped")]
    assert killed and all(episode.cut == "killed" and episode.repeated for episode in killed)
    assert all((episode.observations[-1] == episode.observations[-2]).all() for episode in killed)
    steps = sum(len(episode.actions) for episode in read(tmp_path))
    assert check_exactly_once(rollcage.resume(tmp_path, steps=steps + 500, quiet=True))["killed"] >= 1


def test_a_full_disk_stops_the_run_with_a_message_and_it_resumes(tmp_path, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run = rollcage.train(Tagged, steps=200, out=tmp_path, record=True, **QUICK)
    with monkeypatch.context() as patch, pytest.raises(rollcage.RunError, match="disk is full"):
        patch.setattr(pq.ParquetWriter, "write_table", fill_up)
        rollcage.resume(run, steps=400, quiet=True)
    assert [path.name for path in (tmp_path / "episodes").iterdir()] == ["000001.parquet"]
    check_exactly_once(rollcage.resume(run, steps=400, quiet=True))


def test_evaluation_records_its_matches_in_a_new_folder_only(tagged, tmp_path):
    result = rollcage.evaluate(tagged, episodes=5, record=tmp_path)
    assert sorted(episode.total_reward for episode in read(tmp_path)) == pytest.approx(sorted(result.returns))
    with pytest.raises(rollcage.InputError, match="isn't empty"):
        rollcage.evaluate(tagged, episodes=5, record=tmp_path)


def test_long_episodes_leave_memory_as_they_are_written_and_wait_on_disk_as_they_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "GROUP_BYTES", 4000)
    monkeypatch.setattr(reading, "HELD_BYTES", 1000)
    run = rollcage.train(Tagged, steps=1000, out=tmp_path, record=True, env_args={"longest": 600}, **QUICK)
    metadata = pq.read_metadata(tmp_path / "episodes" / "000001.parquet")
    assert max(metadata.row_group(index).num_rows for index in range(metadata.num_row_groups)) < 100
    check_exactly_once(run)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_reading_ten_times_the_data_takes_no_more_memory(tmp_path):
    script = """import sys, rollcage
steps = sum(len(episode.rewards) for episode in rollcage.read_episodes(sys.argv[1]))
assert "jax" not in sys.modules
print(steps, next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])"""
    peaks = []
    for steps in (204_800, 2_048_000):
        settings = QUICK | {"envs": 16, "ppo": {"rollout": 128, "minibatch": 2048, "epochs": 1}}
        run = rollcage.train(Tagged, steps=steps, out=tmp_path / str(steps), record=True, **settings)
        counted, peak = map(int, subprocess.check_output([sys.executable, "-c", script, run.path]).split())
        assert counted == steps
        peaks.append(peak)
    print(peaks)
    assert peaks[1] < 1.15 * peaks[0]


def test_format_1_stays_readable():
    episodes = read(FIXTURES / "recording-1")
    for episode in episodes:
        check_tagged(episode)
    assert Counter(episode.ending for episode in episodes).keys() == {"terminated", "truncated", "killed", "stopped"}


def test_a_newer_a_foreign_a_damaged_or_a_missing_file_is_explained(tmp_path):
    shutil.copytree(FIXTURES / "recording-1", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "000001.parquet"
    table, data = pq.read_table(path), path.read_bytes()
    newer = json.dumps(json.loads(table.schema.metadata[b"rollcage"]) | {"format": 99})
    spoilers = {
        "Upgrade Rollcage": lambda: pq.write_table(table.replace_schema_metadata({"rollcage": newer}), path),
        "wasn't recorded by Rollcage": lambda: pq.write_table(table.replace_schema_metadata(), path),
        "000001.parquet.*\n.*damaged": lambda: path.write_bytes(data[:30] + bytes(8) + data[38:]),
        "Can't read": lambda: os.truncate(path, 100),
        "rows twice": lambda: [(tmp_path / name).write_bytes(data) for name in (path.name, "000000.parquet")],
    }
    for message, spoil in spoilers.items():
        spoil()
        with pytest.raises(rollcage.InputError, match=message):
            read(tmp_path)


def test_a_run_with_no_recording_is_refused_at_once():
    with pytest.raises(rollcage.InputError, match="--record"):
        rollcage.read_episodes(FIXTURES / "clone-1")
