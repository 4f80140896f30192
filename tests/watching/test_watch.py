"""`rollcage watch` on finished runs and recordings, with a stand-in for the page."""

import json
import shutil

import numpy as np
import pytest
from formats.stored import KINDS
from gymnasium import spaces
from report.rig import made_up
from watching.built_runs import built_run, record
from watching.link import Link
from watching.rig import CONNECT_FOUR, stored_run, watched, watching
from watching.watched_games import MARKUP

import rollcage
from rollcage.errors import InputError
from rollcage.report.history import read_history
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.diagnosis import Diagnosis, Finding, write_diagnosis
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.watching.frames import AgentFrame, Frame, PlayerName
from rollcage.watching.play.api import PlayOptions, play
from rollcage.watching.views import Viewer
from rollcage.watching.watch.api import watch
from rollcage.watching.watch.curves import progress


def pause(link):
    link.until("view")
    link.send("pause", on=True)
    link.next("status", lambda status: status["paused"])
    return link.latest["view"]


def step(link, by=1):
    place = link.latest["view"]["place"] + by
    link.send("step", by=by)
    return link.next("view", lambda view: view["place"] == place)


def decisions(link, count):
    views = []
    while len(views) < count:
        if not (view := step(link))["ending"]:
            views.append(view)
    return views


def takes_the_likeliest(view):
    return max(view["actions"][0]["options"], key=lambda option: option["odds"])["taken"]


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_policy_can_be_stepped_through_greedy_or_sampled_latest_or_best_and_the_run_is_untouched(tmp_path):
    run = stored_run("ppo", tmp_path)
    before = files_of(run)
    with watching(run) as address, Link(address) as link:
        pause(link)
        status = link.latest["status"]
        assert (status["state"], status["show"], status["sample"]) == ("finished", "policy", False)
        assert link.latest["view"]["policyStep"] == Checkpoints(run).load().steps

        greedy = decisions(link, 30)
        assert all(map(takes_the_likeliest, greedy))
        for view in greedy:
            choice, volts = view["actions"]
            assert [option["label"] for option in choice["options"]] == ["1", "2", "3"]
            assert sum(option["odds"] for option in choice["options"]) == pytest.approx(1, abs=1e-3)
            assert volts["taken"] == pytest.approx(volts["spread"][0], abs=1e-2)
            assert view["value"] is not None
        latest = link.latest["view"]
        assert step(link, -1) != latest and step(link) == latest

        link.send("sample", on=True)
        link.next("status", lambda status: status["sample"])
        assert not all(map(takes_the_likeliest, decisions(link, 30)))

        link.send("weights", which="best")
        link.next("status", lambda status: status["weights"] == "best")
        assert decisions(link, 1)[0]["value"] is None
    assert files_of(run) == before


@pytest.mark.parametrize(("steps", "samples"), [(0, True), (1000, False)])
def test_only_an_untrained_policy_samples_unasked(steps, samples, tmp_path):
    with watching(built_run(tmp_path, at=steps)) as address, Link(address) as link:
        assert link.until("status", lambda status: status["sample"] is not None)["sample"] == samples
        link.send("sample", on=not samples)
        link.next("status", lambda status: status["sample"] != samples)


def test_a_small_grid_of_bytes_is_shown_as_planes_until_it_is_seen_to_hold_colours():
    role = compile_role(spaces.Box(0, 255, (7, 7, 3), np.uint8), spaces.Discrete(3))
    viewer = Viewer(GameSpec.of("Gymnasium", {"agent": role}))

    def shown(value):
        seen = AgentFrame(PlayerName("main"), {"obs": np.full((7, 7, 3), value, np.uint8)}, mask=None)
        return viewer.view(Frame(0, {0: seen}, {}), 0, seen)["observation"][0]

    assert shown(10)["planes"] == [[10] * 49] * 3
    assert "image" in shown(200)
    assert "image" in shown(0)


@pytest.mark.parametrize("kind", ["ppo", "pixels", "agents", "dreamer"])
def test_a_runs_recorded_episodes_come_with_its_policys_odds_and_values(kind, tmp_path):
    run = stored_run(kind, tmp_path)
    episode = next(rollcage.read_episodes(run, policies="main"))
    with watching(run) as address, Link(address) as link:
        link.send("show", what="episodes")
        link.send("episode", id=episode.id)
        assert link.until("episodes", lambda listed: listed["isComplete"])["count"] == len(
            list(rollcage.read_episodes(run))
        )
        link.until("status", lambda status: status["episode"] == episode.id and not status["message"])
        link.send("seek", to=0)
        first = link.until("view", lambda view: view["place"] == 0)
        link.send("seek", to=len(episode.rewards))
        last = link.until("view", lambda view: view["ending"])
    assert first["actions"][0]["options"][0]["odds"] is not None
    assert (first["value"] is None) == KINDS[kind].get("ppo", {}).get("central_critic", False)  # it needs everyone
    assert last["rewards"] == pytest.approx(episode.rewards.tolist(), abs=1e-3)
    assert last["scores"][0]["total"] == pytest.approx(episode.total_reward, abs=1e-3)


@pytest.mark.parametrize("show", ["policy", "episodes"])
def test_a_paused_frame_gets_the_numbers_of_whichever_checkpoint_is_chosen(show, tmp_path):
    run = stored_run("ppo", tmp_path)
    best = Checkpoints(run).best()
    best.steps = 7
    arrays = best.policies["main"].arrays
    arrays |= {name: np.zeros_like(arrays[name]) for name in ("actor.1.w", "actor.1.b")}
    Checkpoints(run).save(best, best=True)
    with watching(run) as address, Link(address) as link:
        link.send("show", what=show)
        link.until("status", lambda status: status["show"] == show and not status["message"])
        link.send("seek", to=0)
        link.next("status", lambda status: status["paused"])
        latest = step(link)
        link.send("weights", which="best")
        view = link.next("view", lambda view: view["policyStep"] == 7)
        assert (view["place"], view["value"]) == (latest["place"], None)
        assert [option["odds"] for option in view["actions"][0]["options"]] == pytest.approx([1 / 3] * 3, abs=1e-3)
        link.send("weights", which="latest")
        assert link.next("view")["value"] == latest["value"]


def test_a_run_that_takes_a_deleted_ones_place_is_shown_in_its_stead(tmp_path):
    """Their checkpoints have the same names."""
    run = stored_run("ppo", tmp_path / "run")
    later = stored_run("dqn", tmp_path / "later")
    assert Checkpoints(run).paths()[0].name == Checkpoints(later).paths()[0].name
    with watching(run) as address, Link(address) as link:
        assert link.until("view")["observation"][0]["name"] == "obs"
        shutil.rmtree(run)
        later.rename(run)
        view = link.next("view", lambda view: view["observation"][0]["name"] == "lamp")
    assert view["actions"][0]["options"][0]["value"] is not None


def test_a_recording_needs_no_run_and_no_game(tmp_path):
    options = PlayOptions(seats={"agent": "random"}, episodes=3, record=tmp_path / "demos")
    play(watched("Cards"), options, {"workers": 0})
    episode = list(rollcage.read_episodes(tmp_path / "demos"))[-1]
    with watching(tmp_path / "demos") as address, Link(address) as link:
        link.until("view")
        assert link.until("status", lambda status: status["episode"] is not None)["offered"] == ["episodes"]
        link.send("seek", to=0)
        link.until("status", lambda status: status["paused"])
        views = [link.until("view", lambda view: view["place"] == 0), *decisions(link, 4)]
    assert [view["observation"][0]["values"] for view in views] == episode.observations[:-1].tolist()
    taken = [[option["taken"] for option in view["actions"][0]["options"]] for view in views]
    assert np.argmax(taken, axis=1).tolist() == episode.actions.tolist()


def test_the_curves_come_with_the_baseline_stage_findings_and_faults_as_text(tmp_path):
    runs = [stored_run("ppo", tmp_path / name) for name in ("first", "second")]
    finding = Finding("warning", "reward", f"The reward never changes. {MARKUP}\n  Pay for progress.")
    write_diagnosis(runs[0], Diagnosis([finding], random_return=0.375, stage=1, stages=3))
    with (runs[0] / "events.jsonl").open("a") as events:
        print(json.dumps({"event": "fault", "steps": 64, "message": f"It crashed: {MARKUP}"}), file=events)
    with watching(tmp_path) as address, Link(address) as link:
        link.send("show", what="episodes")
        first = link.until("progress", lambda parts: "second" in parts["standing"])
        link.send("run", index=1)
        second = link.next("progress")
    assert "random play: 0.375" in first["standing"] and 'class="baseline"' in first["standing"]
    assert "<small>Stage</small><b>1</b>" in first["standing"]
    assert "Pay for progress." in first["standing"] and "It crashed: &lt;img" in first["faults"]
    assert "<img" not in "".join(first.values())
    assert first["standing"].count("<polyline") == second["standing"].count("<polyline") == 2
    assert "Pay for progress." not in second["standing"] and "No game crashed" in second["faults"]


def test_the_speed_is_that_of_the_whole_run(tmp_path):
    history = read_history(made_up(tmp_path, columns={"steps_per_second": [90, 90, 130]}), "run")
    assert "<small>100 steps/s</small>" in progress([history], history)["standing"]


@pytest.mark.parametrize(("returns", "is_explained"), [([0, 0], True), ([0, 1], False)])
def test_the_level_curve_of_self_play_is_explained(returns, is_explained, tmp_path):
    history = read_history(made_up(tmp_path, returns, {"return/agent/first": 0.5}), "run")
    assert ("In self-play" in progress([history], history)["standing"]) == is_explained


def test_a_run_whose_game_is_gone_says_so_and_still_shows_its_curves_and_episodes(tmp_path):
    run = stored_run("ppo", tmp_path)
    with watching(run, env="gone.py:Dial") as address, Link(address) as link:
        link.until("status", lambda status: "gone.py" in status["message"])
        assert "<polyline" in link.until("progress")["standing"]
        link.send("show", what="episodes")
        assert link.next("view")["actions"]


def shown_episode(link, episode):
    """The view of each of its frames."""
    link.send("show", what="episodes")
    link.send("episode", id=episode.id)
    link.next("status", lambda status: status["episode"] == episode.id and not status["message"])
    link.send("seek", to=0)
    link.next("status", lambda status: status["paused"])
    return [link.until("view", lambda view: view["place"] == 0), *(step(link) for _ in episode.rewards)]


def test_a_frames_scores_are_what_led_to_it_in_every_view(tmp_path):
    """A match has five steps, and each pays the same."""
    run = built_run(tmp_path, watched("Wages"))
    episode = record(run, episodes=1)[0]
    with watching(run) as address, Link(address) as link:
        pause(link)
        played = [step(link) for _ in range(6)]
        recorded = shown_episode(link, episode)
    wage = episode.rewards[0]
    expected = {0: (0, 0)} | {step: (wage, wage * step) for step in range(1, 6)}
    for views in (played, recorded):
        assert {view["step"]: (view["scores"][0]["reward"], view["scores"][0]["total"]) for view in views} == expected
        assert all(view["rewards"] == [wage] * view["step"] for view in views)


def test_an_episodes_pictures_end_where_the_game_stops_repeating_it(tmp_path):
    run = built_run(tmp_path, watched("Unseeded"))
    episode = record(run, episodes=2)[-1]
    with watching(run) as address, Link(address) as link:
        views = shown_episode(link, episode)
        link.until("status", lambda status: "no picture from step 2 on" in status["note"])
    assert [view["picture"] is not None for view in views] == [True, True, False, False, False, False]
    assert [option["label"] for option in views[4]["actions"][0]["options"]] == ["red", "green", "blue"]


@pytest.mark.slow
def test_a_board_games_episode_is_drawn_with_the_other_players_moves(tmp_path):
    run = built_run(tmp_path, CONNECT_FOUR)
    episode = next(each for each in record(run, episodes=1) if each.agent == "player_1")
    with watching(run) as address, Link(address) as link:
        pictures = [view["picture"]["image"] for view in shown_episode(link, episode)]
    assert len(set(pictures)) == len(episode.rewards) + 1


@pytest.mark.slow
def test_a_faults_note_goes_once_a_whole_match_has_been_played(tmp_path):
    run = built_run(tmp_path, watched("Crashes"), action=2, best=0)
    with watching(run) as address, Link(address) as link:
        link.until("status", lambda status: "The game failed" in status["note"])
        link.send("speed", speed=8)
        link.send("weights", which="best")
        link.next("status", lambda status: status["weights"] == "best" and not status["note"] and not status["message"])


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_folder_with_nothing_to_watch_is_refused(name, tmp_path, capfd):
    with pytest.raises(InputError, match=tmp_path.name):
        watch([str(tmp_path / name)], None, 0, False)
    assert "Page" not in capfd.readouterr().err
