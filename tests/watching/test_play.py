"""`rollcage play`, with a stand-in for the page."""

import json
import sys

import numpy as np
import pytest
from watching.link import Link
from watching.rig import CONNECT_FOUR, Command, playing, stored_run, watched

import rollcage
from rollcage.errors import InputError
from rollcage.watching.play.api import PlayOptions, play


def move(link, *actions):
    """In a game that waits."""
    for action in actions:
        step = link.until("view", lambda view: "0" in view["turns"])["step"]
        link.press(action)
        link.next("view", lambda view, step=step: view["step"] > step or view["state"] == "over")


def begin_next(link, how="go"):
    link.send(how)
    link.next("view", lambda view: view["step"] == 0 and view["state"] != "over")


def recorded(folder, **filters):
    return [(episode.actions.tolist(), episode.ending) for episode in rollcage.read_episodes(folder, **filters)]


def test_with_no_person_there_is_no_page_and_no_run_is_needed(tmp_path, capfd):
    options = PlayOptions(seats={"south": watched("always_two")}, episodes=3, record=tmp_path / "demos")
    result = play(watched("Secretive"), options, {"workers": 0})
    assert result.episodes == 3 and result.by_agent["south"] == 6
    assert recorded(tmp_path / "demos", agents="south") == [([2, 2, 2], "terminated")] * 3
    assert {episode.policy for episode in rollcage.read_episodes(tmp_path / "demos", agents="north")} == {"random"}
    said = capfd.readouterr().err
    assert "Page" not in said and "No person is seated" in said and "--seat north=human" in said


def test_a_recording_holds_what_was_seen_and_pressed(tmp_path):
    lamps = []
    with playing(watched("Cards"), record=tmp_path / "demos") as played, Link(played.address) as link:
        for _ in range(5):
            lamps.append(link.until("view")["observation"][0]["values"].index(1))
            move(link, lamps[-1])
    (episode,) = rollcage.read_episodes(tmp_path / "demos")
    assert episode.actions.tolist() == episode.observations[:-1].argmax(axis=1).tolist() == lamps
    assert (episode.policy, episode.ending) == ("human", "terminated")
    assert played.result.returns == [pytest.approx(1)]


def test_a_match_can_be_discarded_under_way_at_its_end_or_later(tmp_path):
    with playing(watched("Cards"), record=tmp_path / "demos") as played, Link(played.address) as link:
        move(link, *[0] * 5)
        begin_next(link)
        move(link, 2, 2)
        begin_next(link, "again")
        move(link, *[1] * 5)
        begin_next(link)
        move(link, *[2] * 5)
        begin_next(link, "again")
        move(link, 0, 1, 2, 1, 0)
        link.send("discard", match=0)
        link.next("matches", lambda matches: [row["index"] for row in matches["rows"]] == [1, 3])
    assert recorded(tmp_path / "demos") == [([1] * 5, "terminated"), ([0, 1, 2, 1, 0], "terminated")]
    assert played.result.episodes == 2


def test_starting_again_after_a_whole_match_keeps_its_score():
    with playing(watched("Cards")) as played, Link(played.address) as link:
        move(link, *[1] * 5)
        begin_next(link, "again")
    assert played.result.episodes == 1


def test_a_match_that_is_discarded_during_real_time_play_leaves_the_list(tmp_path):
    changes = {"env_args": {"length": 40}}
    with playing(watched("Echo"), changes, record=tmp_path / "demos") as played, Link(played.address) as link:
        link.press(1)
        link.next("view", lambda view: view["state"] == "over")
        begin_next(link)
        link.send("speed", speed=0.1)
        link.press(1)
        link.send("discard", match=0)
        assert link.next("matches", lambda matches: not matches["rows"])["kept"] == 0
        link.until("view", lambda view: view["state"] == "playing")


def test_a_recording_waits_after_its_last_match_which_can_still_be_played_again(tmp_path):
    with playing(watched("Cards"), episodes=1, record=tmp_path / "demos") as played, Link(played.address) as link:
        move(link, *[0] * 5)
        assert link.latest["view"]["isLast"]
        begin_next(link, "again")
        move(link, *[1] * 5)
        link.send("go")
        played.has_ended = True
    assert recorded(tmp_path / "demos") == [([1] * 5, "terminated")]


def test_a_closed_tab_loses_nothing_and_the_next_carries_on(tmp_path):
    with playing(watched("Cards"), record=tmp_path / "demos") as played:
        with Link(played.address) as link:
            move(link, *[1] * 5)
            begin_next(link)
            move(link, 2, 2)
        assert recorded(tmp_path / "demos") == [([1] * 5, "terminated")]  # so a kill would lose none either
        with Link(played.address) as link:
            move(link, 0, 0, 0)
    assert recorded(tmp_path / "demos")[1] == ([2, 2, 0, 0, 0], "terminated")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_the_finished_episodes_and_gives_their_score(tmp_path):
    with Command("play", watched("Cards"), "--record", tmp_path / "demos", "--port", 0, "--json") as command:
        with Link(command.address) as link:
            move(link, *[1] * 5)
            begin_next(link)
            move(link, 2)
            status, stdout = command.interrupt()
        assert status == 0 and json.loads(stdout)["episodes"] == 1
        assert "Recorded 1 whole episode" in command.stderr and "Traceback" not in command.stderr
        assert f"rollcage train {watched('Cards')} --algo bc" in command.stderr
    assert recorded(tmp_path / "demos") == [([1] * 5, "terminated"), ([2], "stopped")]


def test_it_ends_by_itself_after_the_episodes_that_were_asked_for():
    with playing(watched("Cards"), episodes=1) as played, Link(played.address) as link:
        move(link, *[1] * 4)
        link.press(1)
        played.has_ended = True
        link.next("view", lambda view: view["state"] == "done")
    assert played.result.episodes == 1


def test_a_real_time_game_starts_at_a_key_and_shows_it_in_the_very_next_frame():
    with playing(watched("Echo")) as played, Link(played.address) as link:
        assert [binding["keys"] for binding in link.next("game")["people"][0]["bindings"]] == [["j"], ["j", "k"]]
        assert link.until("view")["state"] == "ready"
        link.press(2)
        link.send("keys", agent=0, row=[0], press=False)  # a tap that is over before the frame
        link.next("view", lambda view: view["step"] >= 3)
        link.send("pause")
        view = link.next("view", lambda view: view["state"] == "paused")
    assert view["scores"][0]["total"] == 2
    assert view["observation"][0]["values"] == [0]


def test_a_real_time_game_pauses_when_its_tab_closes():
    with playing(watched("Echo")) as played:
        with Link(played.address) as link:
            link.press(1)
            link.next("view", lambda view: view["step"] >= 2)
        with Link(played.address) as link:
            assert link.next("view", lambda view: view["state"] != "playing")["state"] == "paused"


def test_a_turn_based_game_takes_only_legal_moves(tmp_path):
    seats = {"player_0": "human", "player_1": watched("first_free_column")}
    with playing(CONNECT_FOUR, seats=seats, record=tmp_path / "demos") as played, Link(played.address) as link:
        link.send("speed", speed=2)
        move(link, 0, 0, 0)
        assert link.until("view", lambda view: view["turns"])["turns"]["0"]["legal"] == [1, 2, 3, 4, 5, 6]
        link.press(0)
        link.next("view", lambda view: view["refused"] == {"count": 1, "why": "It wasn't legal."})
        move(link, 6, 6, 6, 6)
    assert recorded(tmp_path / "demos", policies="human") == [([0, 0, 0, 6, 6, 6, 6], "terminated")]
    assert played.result.returns == [1]


def test_the_page_is_never_sent_what_another_player_sees():
    with playing(watched("Secretive")) as played, Link(played.address) as link:
        move(link, 1, 1, 1)
    seen = [json.loads(text)[1]["observation"] for text in link.texts if text.startswith('["view"')]
    assert {leaves[0]["values"][0] for leaves in seen} == {111}


def test_two_people_each_move_their_own_agent():
    with playing(watched("Secretive"), seats={"*": "human"}) as played, Link(played.address) as link:
        north, south = (
            {key for binding in person["bindings"] for key in binding["keys"]} for person in link.next("game")["people"]
        )
        assert len(north) == len(south) == 3 and not north & south
        for _ in range(3):
            link.press(2, agent=1)
            move(link, 1)
    assert played.result.by_agent == {"north": 3, "south": 6}


def test_a_choice_that_another_replaces_is_said_not_to_be_played():
    with playing(watched("Secretive"), seats={"*": "human"}) as played, Link(played.address) as link:
        link.press(1)
        link.press(2)
        assert "took its place" in link.next("view", lambda view: view["refused"]["count"] == 1)["refused"]["why"]


def test_a_match_is_listed_by_the_ids_that_its_episodes_have_in_the_recording(tmp_path):
    for append in (False, True):
        with playing(watched("Secretive"), record=tmp_path, append=append) as played, Link(played.address) as link:
            move(link, 0, 0, 0)
            begin_next(link, "again")
            move(link, 1, 1, 1)
            [row] = link.until("matches", lambda matches: matches["rows"])["rows"]
        first, last = sorted(episode.id for episode in rollcage.read_episodes(tmp_path))[-2:]
        assert row["ids"] == f"{first}-{last}" == ("6-7" if append else "2-3")


def test_a_person_plays_beside_a_run(tmp_path, capfd):
    run = stored_run("agents", tmp_path / "run")
    seats = {"right": "human"}
    with playing(run, seats=seats, record=tmp_path / "demos") as played, Link(played.address) as link:
        link.press(1, agent=1)
        link.next("view", lambda view: view["state"] == "over")
    players = {episode.agent: episode.policy for episode in rollcage.read_episodes(tmp_path / "demos")}
    assert players == {"left": "main", "right": "human"}
    assert "rollcage train agents.team_games:" in capfd.readouterr().err  # the run's game


def test_a_crash_ends_only_the_match(tmp_path):
    with playing(watched("Crashes"), {"workers": 1}, record=tmp_path / "demos") as played, Link(played.address) as link:
        move(link, 0, 2)
        assert "The game failed" in link.latest["view"]["fault"]
        begin_next(link)
        move(link, *[1] * 5)
    assert recorded(tmp_path / "demos") == [([0], "fault"), ([1] * 5, "terminated")]
    assert played.result.episodes == played.result.faults == 1


def test_a_game_that_fails_to_draw_is_played_by_its_observation():
    with playing(watched("CannotDraw")) as played, Link(played.address) as link:
        assert "there is no display" in link.next("game")["note"]
        view = link.until("view")
        assert view["picture"] is None and np.sum(view["observation"][0]["values"]) == 1
        move(link, *[1] * 5)
    assert played.result.episodes == 1


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"episodes": 0}, "at least one"),
        ({"append": True}, "Give --record DIR too"),
        ({"seats": {"south": "Human"}}, "Did you mean 'human'"),
        ({"seats": {"east": "human"}}, "east"),
        ({"seats": {"north": "human", "south": "no/such/run"}}, "no/such/run"),
    ],
)
def test_bad_flags_are_refused_before_a_page_opens(options, problem, capfd):
    with pytest.raises(InputError, match=problem):
        play(watched("Secretive"), PlayOptions(**options, in_browser=False), {"workers": 0})
    assert "Page" not in capfd.readouterr().err


def test_earlier_demonstrations_are_not_overwritten(tmp_path):
    options = PlayOptions(seats={"agent": "random"}, episodes=2, record=tmp_path / "demos")
    play(watched("Cards"), options, {"workers": 0})
    with pytest.raises(InputError, match=r"demos already holds a recording.\n  Add to it with --append"):
        play(watched("Cards"), PlayOptions(record=tmp_path / "demos", in_browser=False), {"workers": 0})
    assert len(recorded(tmp_path / "demos")) == 2


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    with pytest.raises(rollcage.RollcageError, match=r"pip install .*\[watch\]"):
        play(watched("Cards"), PlayOptions(), {})
