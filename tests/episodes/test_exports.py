import json

import minari
import numpy as np
import pytest
from episodes.cast import Everything
from helpers import invoke, invoke_json, lines

import rollcage
from rollcage.data.episodes.exports import export
from rollcage.data.episodes.reading import Recording


def test_the_summary_counts_every_episode_and_scores_the_whole_ones(relay):
    found = invoke_json("episodes", relay.path)
    assert found["steps"] == relay.steps and found["endings"]["terminated"] == relay.episodes
    assert found["by_policy"]["legs"]["min_return"] == 1 > found["by_policy"]["pupil"]["mean_return"]
    assert "policy pupil" in invoke("episodes", relay.path, "--agent", "runner").stdout


def test_json_lines_hold_one_episode_each(tagged, tmp_path):
    to = tmp_path / "new folder" / "episodes.jsonl"
    episodes = list(rollcage.read_episodes(tagged))
    assert invoke_json("episodes", tagged.path, "--export", "jsonl", "--to", to)["episodes"] == len(episodes)
    for line, episode in zip(lines(to), episodes, strict=True):
        assert line["observations"] == episode.observations.tolist() and line["actions"] == episode.actions.tolist()
        assert (line["rewards"], line["infos"], line["cut"]) == (episode.rewards.tolist(), episode.infos, episode.cut)


def test_minari_loads_every_space_without_loss(everything, tmp_path, monkeypatch):
    export(Recording(everything[0]), "minari", tmp_path / "mine" / "everything-v2")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    dataset, episodes = minari.load_dataset("mine/everything-v2"), list(rollcage.read_episodes(everything[0]))
    assert (dataset.observation_space, dataset.action_space) == (Everything.observation_space, Everything.action_space)
    assert (dataset.spec.version, dataset.total_steps) == (2, everything[0].steps)
    for data, episode in zip(dataset.iterate_episodes(), episodes, strict=True):
        np.testing.assert_equal((data.observations, data.actions), (episode.observations, episode.actions))
        assert (data.terminations[-1], data.truncations[-1]) == (episode.terminated, episode.cut is not None)
        assert not data.terminations[:-1].any() and (data.infos["action_mask"][:-1] == episode.masks).all()
        assert json.loads(data.infos["json"][0])["action_mask"]["$array"] == episode.masks[0].tolist()


def test_minari_takes_one_kind_of_agent_and_a_refusal_leaves_nothing(relay, tmp_path):
    with pytest.raises(rollcage.InputError, match="--agent"):
        export(Recording(relay), "minari", tmp_path / "both")
    assert not list(tmp_path.iterdir())
    count = export(Recording(relay, "runner"), "minari", tmp_path)
    storage = minari.MinariDataset(tmp_path / "data").storage
    assert {note["policy"] for note in storage.get_episode_metadata(range(count))} == {"legs", "pupil"}


def test_an_export_replaces_nothing(tagged, tmp_path):
    (tmp_path / "mine.jsonl").write_text("precious")
    done = invoke("episodes", tagged.path, "--export", "jsonl", "--to", tmp_path / "mine.jsonl", status=2)
    assert "already exists" in done.stderr and (tmp_path / "mine.jsonl").read_text() == "precious"
