"""Each kind of bug is found, shrunk and replayed, and its look-alike in a sound game is left alone."""

import json

import imageio_ffmpeg
import pytest
from batched import batch_games
from helpers import game, invoke, invoke_json
from playtesting.cave_games import SHORTEST_WIN, Combination

import rollcage

pytestmark = pytest.mark.integration

TO_THE_POOL = 10  # steps


def named(name):
    return game(name, "playtesting/cave_games.py")


def playtest(out, bug="", name="Cave", seconds=1.5, **options):
    options = {"workers": 0, "env_args": {"bug": bug} if bug else {}} | options
    return rollcage.playtest(named(name), seconds, out=out, quiet=True, **options)


def found(result):
    return [(bug.kind, bug.level) for bug in result.bugs]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    out = tmp_path_factory.mktemp("sound")
    return out, playtest(out, workers=2)


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    out = tmp_path_factory.mktemp("crashed")
    return out, playtest(out, "crash", env_args={"bug": "crash", "token": "hunter2hunter2"})


def test_a_sound_game_has_no_bugs_and_its_levels_are_ranked(sound):
    _, result = sound
    assert (result.bugs, result.notes) == ([], [])
    assert {name: level.shortest_win for name, level in result.levels.items()} == SHORTEST_WIN
    assert result.levels["porch"].difficulty == 2  # nothing in it can be lost
    assert result.levels["cave"].difficulty > 1.3 * SHORTEST_WIN["cave"]
    assert result.levels["porch"].random_wins.low > 0.9 > 0.1 > result.levels["cave"].random_wins.high


@pytest.mark.parametrize(
    ("bug", "kind", "steps", "said"),
    [
        ("nan", "bad_value", TO_THE_POOL, "reward is nan"),
        ("edge", "bad_value", 13, "outside its bounds"),
        ("pit", "soft_lock", TO_THE_POOL, "is proved"),
        ("no key", "unwinnable", 0, "is proved"),
        ("coin", "reward_loop", 11, "cycle of 2 steps pays 0.48"),
        ("exit", "crash", TO_THE_POOL, "status 9"),
        ("hang", "hang", TO_THE_POOL, "hung"),
    ],
)
def test_a_bug_is_shown_by_a_short_replay_until_it_is_mended(bug, kind, steps, said, tmp_path):
    options = {"workers": int(bug in ("exit", "hang")), "faults.step_timeout": 0.5}
    result = playtest(tmp_path, bug, **options)
    assert found(result) == [(kind, "cave")]
    [only] = result.bugs
    assert said in only.message
    assert steps - 1 <= only.steps <= steps + 2
    assert rollcage.replay(tmp_path / only.replay, **options).shows
    assert not rollcage.replay(tmp_path / only.replay, env_args={"bug": ""}, workers=0).shows


@pytest.mark.parametrize("bug", ["chest", "tide", "late door"])
def test_what_only_looks_like_a_bug_is_none(bug, tmp_path):
    """Twenty coins run out; the pool lets go every 30 steps; the door opens after 60, and nothing shows the time."""
    assert playtest(tmp_path, bug).bugs == []


def test_a_step_that_is_slow_once_is_no_hang(tmp_path):
    assert playtest(tmp_path, "slow", workers=1, seconds=3).bugs == []


def test_each_cause_is_listed_once(tmp_path):
    result = playtest(tmp_path, "two crashes")
    assert sorted(bug.message.split(":")[0] for bug in result.bugs) == [
        "The game raised KeyError",
        "The game raised OSError",
    ]


def test_a_reset_that_fails_on_some_seeds_has_a_replay_of_no_steps(tmp_path):
    [bug] = playtest(tmp_path, "reset").bugs
    assert (bug.kind, bug.steps, json.loads((tmp_path / bug.replay).read_text())["seed"] % 7) == ("crash", 0, 3)


def test_play_that_does_not_repeat_is_one_bug(tmp_path):
    result = playtest(tmp_path, "unseeded")
    assert found(result) == [("not_repeatable", None)]
    assert rollcage.replay(tmp_path / result.bugs[0].replay, workers=0).shows
    assert not rollcage.replay(tmp_path / result.bugs[0].replay, env_args={"bug": ""}, workers=0).shows


def test_real_actions_reach_an_assertion_that_takes_a_long_push(tmp_path):
    [bug] = playtest(tmp_path, name="Slope").bugs
    assert "off the world" in bug.message
    assert 40 <= bug.steps <= 60


def test_actions_are_weighed_and_masks_are_obeyed(tmp_path):
    """Against the others' mean: a dragon is 5 + 1 better than a knight or a curse, and 5 − 1 better than waiting."""
    result = playtest(tmp_path, name="Cards", seconds=3)
    assert result.bugs == []
    actions = {each.name: each for each in result.actions}
    assert [each.name for each in result.actions][::3] == ["dragon", "<b>curse</b>"]
    assert actions["dragon"].effect.mean == pytest.approx((4 + 8 + 4) / 3, abs=1)
    verdicts = [actions[name].verdict for name in ("dragon", "<b>curse</b>", "pass", "joker")]
    assert verdicts == ["always worth taking", "never worth taking", "changes nothing", "never legal"]
    assert "&lt;b&gt;curse" in (tmp_path / "report.html").read_text("utf-8")


def test_an_action_that_is_sometimes_the_best_is_not_called_never_worth_taking(tmp_path):
    verdicts = {each.name: each.verdict for each in playtest(tmp_path, name="Potion", seconds=2).actions}
    assert verdicts == {"strike": "better than the rest", "drink": "worse than the rest"}


def test_a_level_that_long_search_cannot_win_has_a_replay_that_searches_again(tmp_path):
    result = playtest(tmp_path, name="Rooms", seconds=12, seeds=range(6), env_args={"sealed": 5})
    assert found(result) == [("unwinnable", "5")] and "not proved" in result.bugs[0].message
    replay = tmp_path / result.bugs[0].replay
    assert rollcage.replay(replay, workers=0).shows
    assert not rollcage.replay(replay, workers=0, env_args={"sealed": -1}).shows


def test_the_first_seat_of_tic_tac_toe_leads_by_0_59(tmp_path):
    """In random play it wins 58.5% of matches and loses 28.8%, for 1 or −1."""
    result = rollcage.playtest("pettingzoo.classic.tictactoe_v3:env", 4, out=tmp_path, workers=0, quiet=True)
    lead = result.seats["player_1"]
    assert result.bugs == []
    assert lead.mean == pytest.approx(0.594, abs=lead.high - lead.low)


@pytest.mark.parametrize(("name", "kinds"), [("NanLate", ["bad_value"]), ("RefusesIllegal", [])])
def test_a_batch_that_resets_within_its_step_is_explored_as_any_game_is(tmp_path, name, kinds):
    env = f"{batch_games.__file__}:vector"
    settings = {"env_args": {"game": name, "mode": "SameStep"}, "workers": 0, "quiet": True}
    assert [bug.kind for bug in rollcage.playtest(env, 1, out=tmp_path, **settings).bugs] == kinds


def test_a_batch_is_explored_as_one_copy(tmp_path):
    result = rollcage.playtest("CartPole-v1", 1, out=tmp_path, workers=0, batched=True, quiet=True)
    assert (result.bugs, result.levels["game"].cells > 50) == ([], True)


def test_a_recording_leads_to_a_crash_that_exploring_cannot_reach(tmp_path):
    digits = iter(Combination.code * 2)
    invoke_arguments = {"seats": {"agent": lambda obs: next(digits)}, "time_limit": 11, "workers": 0}
    run = rollcage.train(named("Combination"), steps=64, out=tmp_path / "run", workers=0, envs=1, quiet=True)
    rollcage.evaluate(run, episodes=1, record=tmp_path / "played", **invoke_arguments)
    assert playtest(tmp_path / "alone", name="Combination").bugs == []
    assert found(playtest(tmp_path / "guided", name="Combination", run=tmp_path / "played")) == [("crash", None)]


def test_a_trained_agent_is_scored_in_each_level(tmp_path):
    run = rollcage.train(named("Cave"), steps=4000, out=tmp_path / "run", workers=0, quiet=True)
    assert playtest(tmp_path / "out", run=run).levels["porch"].agent_wins.mean == 1


def test_a_later_playtest_lists_what_is_mended_and_what_is_new(crashed, sound, tmp_path):
    later = playtest(tmp_path / "later", "no key", against=crashed[0])
    assert [(bug.kind, bug.is_new) for bug in later.bugs] == [("unwinnable", True)]
    assert [bug.kind for bug in later.changes.mended] == ["crash"]
    assert later.changes.levels == {"cave": "no longer won"}

    brief = playtest(tmp_path / "brief", "crash", seconds=0.01, against=crashed[0])
    assert [(bug.kind, bug.is_new) for bug in brief.bugs] == [("crash", False)]
    assert playtest(tmp_path / "same", against=sound[0]).changes.levels == {}
    assert (
        playtest(tmp_path / "harder", "late door", seconds=4, against=sound[0])
        .changes.levels["cave"]
        .startswith(("harder", "no longer"))
    )


def test_the_commands_exit_with_3_for_a_bug(tmp_path):
    result = invoke_json("playtest", named("Crashing"), "--seconds", 1, "--seeds", "1,3-5", "--out", tmp_path, status=3)
    path = tmp_path / result["bugs"][0]["replay"]
    assert "splash" in invoke("replay", path, status=3).stdout
    assert "doesn't show" in invoke("replay", path, "--env", named("Cave")).stdout
    assert "--against" in invoke("playtest", named("Cave"), "--out", tmp_path, status=2).stderr


def test_a_replay_can_be_filmed_and_debugged(crashed, tmp_path):
    out, result = crashed
    path = out / result.bugs[0].replay
    assert rollcage.replay(path, video=tmp_path / "bug.mp4", env_args={"token": ""}, workers=0).shows
    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "bug.mp4")[0] == result.bugs[0].steps
    with pytest.raises(KeyError, match="splash"):
        rollcage.replay(path, debug=True, env_args={"token": ""})


def test_no_file_holds_a_secret_and_the_report_has_its_pictures(crashed):
    out, _ = crashed
    assert not [path for path in out.rglob("*.*") if b"hunter2" in path.read_bytes()]
    page = (out / "report.html").read_text("utf-8")
    assert (page.count('class="moment"'), page.count('class="map"')) == (1, 2)


@pytest.mark.slow
def test_the_report_is_accessible(crashed):
    from watching.accessibility import assert_accessible
    from watching.browser import chromium, tab

    with chromium() as browser, tab(browser, (crashed[0] / "report.html").as_uri()) as page:
        assert page.locator("img.map").first.evaluate("(image) => image.naturalWidth") > 0
        assert_accessible(page, "playtest")
