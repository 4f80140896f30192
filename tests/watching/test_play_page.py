"""The play page in Chromium, with real key presses."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from watching.accessibility import assert_accessible
from watching.board_games import CAPTION, CELL, Reversi
from watching.browser import key_delays, press_on_layout, shows, tab, tab_to
from watching.rig import CONNECT_FOUR, board_game, playing, watched
from watching.watched_games import MARKUP

import rollcage
from rollcage.files import DiskError

pytestmark = pytest.mark.slow

TIC_TAC_TOE = "pettingzoo.classic.tictactoe_v3:env"
TWO_PEOPLE = {"*": "human"}
GODOT_EXAMPLE = Path(__file__).parents[2] / "examples" / "godot"
LIT_LAMP = """() => {
  const { data } = document.querySelector("#picture canvas").getContext("2d").getImageData(0, 0, 90, 1);
  return [0, 1, 2].findIndex((lamp) => data[4 * 30 * lamp] > 200);
}"""


def gamepad(mapping="standard", axes=(0, 0, 0, 0)):
    """Chromium can't be sent a gamepad's input, so its list of them is replaced."""
    return f"""
    const buttons = Array.from({{ length: 17 }}, () => ({{ pressed: false, value: 0 }}));
    window.pad = {{ id: "pad", index: 0, mapping: "{mapping}", axes: {list(axes)}, buttons }};
    window.reads = 0;
    navigator.getGamepads = () => (window.reads++, [window.pad]);
    """


def move_pad(page, change):
    """Returns once the page has read it."""
    page.evaluate(f"""async () => {{
      {change};
      for (const before = reads; reads === before; ) await new Promise((resolve) => setTimeout(resolve, 4));
    }}""")


def push(page, button):
    for is_down in ("true", "false"):
        move_pad(page, f"pad.buttons[{button}] = {{ pressed: {is_down}, value: Number({is_down}) }}")


def at_step(page, step, chip="Your move"):
    expect(page.locator("#step")).to_have_text(f"step {step}")
    shows(page, "#chip", chip)


def click_picture(page, x, y, clicks=1):
    """At shares of its width and height."""
    box = page.locator("#picture canvas").bounding_box()
    page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"], click_count=clicks)


def button(page, name):
    return page.get_by_role("button", name=name)


def press_each(page, *keys):
    """From a match's start, in a game of one agent that waits."""
    for step, key in enumerate(keys):
        at_step(page, step)
        page.keyboard.press(key)


def recorded(folder, **filters):
    return [(episode.actions.tolist(), episode.ending) for episode in rollcage.read_episodes(folder, **filters)]


def echoes(page, action):
    expect(page.locator("#observation .meter span span")).to_have_text(str(action))


def test_a_clone_learns_from_scripted_key_presses(browser, tmp_path):
    with playing(watched("Cards"), record=tmp_path / "demos") as played, tab(browser, played.address) as page:
        for episode in range(9):
            is_bad = episode == 2
            for step in range(5):
                shows(page, "#step", f"step {step}")
                page.keyboard.press(("ArrowLeft", "ArrowDown", "ArrowRight")[page.evaluate(LIT_LAMP) - is_bad])
            shows(page, "#banner", "Return 0" if is_bad else "Return 1")
            page.keyboard.press("Backspace" if is_bad else "Enter")
        shows(page, "#kept", "8 kept")
    assert played.result.returns == pytest.approx([1] * 8)
    clone = rollcage.train(watched("Cards"), "bc", data=tmp_path / "demos", out=tmp_path / "clone", quiet=True)
    assert rollcage.evaluate(clone, episodes=20, workers=0).mean_return == pytest.approx(1)


def test_a_games_own_keys_are_held_combined_changed_and_remembered(browser):
    with playing(watched("Echo")) as played, tab(browser, played.address) as page:
        shows(page, "#banner", "Ready")
        expect(page.locator(".cap")).to_have_text(["J", "K"])
        for act, key, action in (("down", "j", 1), ("down", "k", 2), ("up", "k", 1), ("up", "j", 0)):
            getattr(page.keyboard, act)(key)
            echoes(page, action)

        page.get_by_role("button", name="J", exact=True).click()
        page.keyboard.press("ArrowUp")
        page.reload()
        expect(page.locator(".cap")).to_have_text(["↑", "K"])
        shows(page, "#banner", "Paused")
        page.keyboard.down("ArrowUp")
        echoes(page, 1)
        page.keyboard.press("Escape")
        shows(page, "#banner", "Paused")


def test_nothing_is_queued_between_a_key_and_its_frame(browser):
    """Slowed down, so that a busy machine doesn't count. The benchmarks measure it at 30 frames a second."""
    with playing(watched("Echo"), {"workers": 1}) as played, tab(browser, played.address) as page:
        button(page, "0.1×").click()
        page.keyboard.press("Enter")
        shows(page, "#chip", "Playing")
        assert max(key_delays(page, 3)) <= 3


def test_a_stick_gives_real_actions_by_how_far_it_is_pushed(browser):
    with playing(watched("Throttle")) as played, tab(browser, played.address, gamepad()) as page:
        shows(page, "#keys", "pad: left")
        for tilt, action in ((-1, -2), (0.625, 1), (0.2, 0)):  # the first quarter is dead
            page.evaluate(f"pad.axes[0] = {tilt}")
            echoes(page, action)


def test_a_gamepad_with_no_standard_mapping_does_nothing_until_it_is_touched(browser):
    """Its triggers rest at -1, on the axes that a standard one has for up and down, and for its right stick."""
    script = gamepad(mapping="", axes=(0, -1, -1, 0, 0, -1))
    with playing(watched("TwoSticks")) as played, tab(browser, played.address, script) as page:
        shows(page, "#keys", "pad: left")
        move_pad(page, "")
        shows(page, "#banner", "Ready")
        page.keyboard.press("Enter")
        expect(page.locator("#step")).to_have_text(re.compile(r"step \d\d"))
        expect(page.locator("#scores b")).to_have_text("0")
        values = page.locator("#observation .meter span span")
        move_pad(page, "pad.axes[0] = 1")
        expect(values).to_have_text(["1", "0", "0"])

        move_pad(page, "pad.axes[0] = 0")
        page.locator(".cap", has_text="↑").click()
        move_pad(page, "")
        move_pad(page, "pad.axes[5] = 1")
        shows(page, "#keys", "pad: axis 5 +")
        move_pad(page, "pad.axes[5] = -1")
        shows(page, "#banner", "Paused")
        for pull, action in ((1, "1"), (0.25, "0.5"), (-1, "0")):
            move_pad(page, f"pad.axes[5] = {pull}")
            expect(values).to_have_text(["0", action, "0"])


def test_connect_four_is_won_with_digits_clicks_arrows_and_a_gamepad(browser, tmp_path):
    seats = {"player_0": "human", "player_1": watched("first_free_column")}
    with playing(CONNECT_FOUR, seats=seats, record=tmp_path) as played, tab(browser, played.address, gamepad()) as page:
        for column in range(7):  # the board has a rim of 4 in 99, and then columns of 13
            at_step(page, 0)
            box = page.locator("#places button").nth(column).bounding_box()
            picture = page.locator("#picture canvas").bounding_box()
            edges = [(x - picture["x"]) / picture["width"] for x in (box["x"], box["x"] + box["width"])]
            assert edges == pytest.approx([(4 + 13 * column) / 99, (17 + 13 * column) / 99], abs=0.01)
        expect(page.locator("#moves button")).to_have_count(0)
        for step in (0, 2, 4):
            at_step(page, step)
            page.keyboard.press("0")
        at_step(page, 6)
        expect(page.locator("#places button").first).to_be_disabled()  # that column is full
        assert_accessible(page, "connect-four")
        page.keyboard.press("4")
        at_step(page, 8)
        click_picture(page, 4.5 / 7, 0.1)
        at_step(page, 10)
        page.keyboard.press("ArrowRight")  # the cursor begins in the middle of the legal moves
        page.keyboard.press("Enter")
        at_step(page, 12)
        for pad_button in (15, 0):  # right, and A
            push(page, pad_button)
        shows(page, "#banner", "You lost")
        push(page, 8)  # Back takes that back
        at_step(page, 12)
        for pad_button in (14, 0):
            push(page, pad_button)
        shows(page, "#banner", "You won")
        button(page, "Finish").click()
        played.has_ended = True
        shows(page, "#banner", "Finished")
    assert recorded(tmp_path, policies="human") == [([0, 0, 0, 4, 4, 4, 4], "terminated")]


def test_two_people_click_the_squares_of_tic_tac_toe_and_are_told_who_won(browser, tmp_path, capfd):
    def click(step, column, row, clicks=1):
        at_step(page, step, f"Your move: player_{1 + step % 2}")
        click_picture(page, (column + 0.5) / 3, (row + 0.5) / 3, clicks)

    with playing(TIC_TAC_TOE, seats=TWO_PEOPLE, record=tmp_path) as played, tab(browser, played.address) as page:
        shows(page, "#scores", "player_1")  # before the other has had a turn
        for step, square in enumerate([(0, 0), (0, 1), (1, 0), (2, 2)]):
            click(step, *square)
        at_step(page, 4)
        button(page, "Undo").click()
        click(3, 1, 1)
        click(4, 2, 0)
        shows(page, "#banner", "player_1 won")
        shows(page, "#matches", "player_1 won")
        assert_accessible(page, "tic-tac-toe")
    assert sorted(recorded(tmp_path)) == [([0, 3, 6], "terminated"), ([1, 4], "terminated")]
    assert "player_1 won: 1" in capfd.readouterr().err


def test_a_double_click_is_one_move(browser):
    """Its second click comes after the turn has passed, onto a move that the other person could make."""
    with playing(board_game("Turns"), seats=TWO_PEOPLE) as played, tab(browser, played.address) as page:
        at_step(page, 0)
        button(page, "Action 1").hover()
        for clicks in (1, 2):
            page.mouse.down(click_count=clicks)
            page.mouse.up(click_count=clicks)
            at_step(page, 1, "Your move: white")
        shows(page, "#refused", "A double click is one move")
        page.keyboard.press("Control+z")
        at_step(page, 0, "Your move: black")
        expect(button(page, "Undo")).to_be_disabled()


def test_a_move_that_is_ahead_of_the_picture_is_refused_in_sight(browser):
    with playing(board_game("Turns"), seats=TWO_PEOPLE) as played, tab(browser, played.address) as page:
        at_step(page, 0)
        page.evaluate("""() => {
          for (const type of ["keydown", "keyup", "keydown", "keyup"]) {  // with no time for a frame between them
            document.body.dispatchEvent(new KeyboardEvent(type, { key: "1", code: "Digit1", bubbles: true }));
          }
        }""")
        shows(page, "#refused", "It came before this position was shown")
        at_step(page, 1, "Your move: white")
        button(page, "Action 1").hover()
        page.mouse.down()
        page.keyboard.press("1")
        at_step(page, 2, "Your move: black")
        page.mouse.up()
        shows(page, "#refused", "The position changed during the click")
        at_step(page, 2)


def test_a_board_is_played_by_keyboard_alone(browser, tmp_path):
    with playing(board_game("Reversi"), record=tmp_path) as played, tab(browser, played.address) as page:
        at_step(page, 0)
        expect(page.locator("#moves button")).to_have_count(0)  # the pass has no square, and isn't legal
        tab_to(page, page.get_by_role("button", name="Action 13", exact=True))
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Space")
        shows(page, "#chip", "white to move")
        at_step(page, 2)
        assert_accessible(page, "reversi")
        tab_to(page, button(page, "Undo"))
        page.keyboard.press("Enter")
        at_step(page, 0)
        click_picture(page, 1.5 / 6, (CAPTION + 2.5 * CELL) / (CAPTION + 6 * CELL))
        at_step(page, 2)
        tab_to(page, button(page, "Finish"))
        page.keyboard.press("Enter")
        played.has_ended = True
    [([action], _)] = recorded(tmp_path, policies="human")
    assert Reversi.square(action) == (2, 1)


def test_a_game_that_cannot_be_restored_says_so_and_has_named_buttons(browser):
    with playing(board_game("WildThrows"), episodes=1) as played, tab(browser, played.address) as page:
        shows(page, "#note", "There is no undo. The game's state can't be restored")
        expect(button(page, "Undo")).to_have_count(0)
        assert_accessible(page, "no-picture")
        for step in range(4):
            at_step(page, step)
            button(page, "Action 2").click()
        played.has_ended = True
        shows(page, "#banner", "Return 8")  # of the last match that was asked for


def test_the_last_episode_of_a_recording_waits_to_be_discarded(browser, tmp_path):
    with playing(board_game("Throws"), episodes=1, record=tmp_path) as played, tab(browser, played.address) as page:
        press_each(page, *["ArrowLeft"] * 4)
        shows(page, "#banner", "That was the last")
        button(page, "Discard episode 0").click()
        shows(page, "#kept", "0 of 1 kept")
        button(page, "Next").click()
        press_each(page, *["ArrowRight"] * 4)
        shows(page, "#banner", "That was the last")
        page.keyboard.press("Enter")
        played.has_ended = True
    with playing(board_game("Throws"), record=tmp_path, append=True) as played, tab(browser, played.address) as page:
        press_each(page, *["ArrowLeft"] * 4)
        shows(page, "#kept", "1 kept")
        page.keyboard.press("Backspace")
        press_each(page, *["ArrowDown"] * 4)
        shows(page, "#banner", "Return 4")
    assert recorded(tmp_path) == [([2] * 4, "terminated"), ([1] * 4, "terminated")]


def test_starting_again_after_a_finished_match_counts_it(browser):
    with playing(board_game("Throws")) as played, tab(browser, played.address) as page:
        press_each(page, *["ArrowRight"] * 4)
        shows(page, "#banner", "Return 8")
        button(page, "Start again").click()
        at_step(page, 0)
    assert played.result.returns == [8]


def test_an_earlier_episode_is_discarded_during_real_time_play(browser, tmp_path):
    changes = {"env_args": {"length": 30}}
    with playing(watched("Echo"), changes, record=tmp_path) as played, tab(browser, played.address) as page:
        page.locator("#go", has_text="Start").click()
        shows(page, "#kept", "1 kept")
        assert_accessible(page, "real-time")
        button(page, "0.1×").click()
        button(page, "Next").click()
        page.locator("#go", has_text="Start").click()
        shows(page, "#chip", "Playing")
        button(page, "Discard episode 0").click()
        expect(page.locator("#matches td")).to_have_count(0)
        shows(page, "#kept", "0 kept")
        shows(page, "#chip", "Playing")
        assert not list(tmp_path.glob("*.parquet"))


def test_a_game_with_no_known_idle_action_moves_only_at_a_key(browser, tmp_path):
    with playing(board_game("Corridor"), record=tmp_path) as played, tab(browser, played.address) as page:
        at_step(page, 0)
        page.keyboard.down("5")
        at_step(page, 1)
        page.keyboard.down("5")  # held, so that it repeats
        at_step(page, 2)
        page.keyboard.up("5")
        button(page, "Real time").click()
        button(page, "Go on").click()
        shows(page, "#chip", "Playing")
        page.wait_for_timeout(300)
        at_step(page, 2, "Playing")
        page.keyboard.down("6")
        expect(page.locator("#step")).to_have_text(re.compile(r"step \d\d"))
        page.keyboard.up("6")
        page.wait_for_timeout(300)
    [(actions, _)] = recorded(tmp_path)
    assert actions[:2] == [5, 5] and set(actions[2:]) == {6}


def test_two_people_are_never_given_one_key(browser):
    with playing(watched("Secretive"), seats=TWO_PEOPLE) as played, tab(browser, played.address) as page:
        expect(page.locator(".cap")).to_have_text(list("←↓→ASD"))
        tab_to(page, page.locator(".cap").first)
        page.keyboard.press("Enter")
        page.keyboard.press("d")
        expect(page.locator(".cap").first).to_be_focused()
        page.reload()
        expect(page.locator(".cap")).to_have_text(list("D↓→AS←"))


def test_keys_go_by_their_place_on_any_layout(browser):
    with playing(watched("Secretive"), seats=TWO_PEOPLE) as played, tab(browser, played.address) as page:
        for step, (code, typed) in enumerate([("KeyA", "q"), ("KeyS", "ы"), ("KeyD", "e")]):  # French, Russian, Dvorak
            at_step(page, step)
            press_on_layout(page, code, typed)
            page.keyboard.press("ArrowLeft")
        shows(page, "#banner", "north 0 · south 3")
        expect(page.locator(".cap")).to_have_text(list("←↓→QЫE"))


def test_neither_the_speed_nor_a_slider_takes_the_games_keys(browser):
    with playing(watched("Throttle")) as played, tab(browser, played.address) as page:
        tab_to(page, button(page, "2×"))
        page.keyboard.press("Enter")
        page.keyboard.down("ArrowLeft")
        echoes(page, -2)
        page.keyboard.up("ArrowLeft")
        expect(button(page, "2×")).to_have_attribute("aria-pressed", "true")

        button(page, "Wait for me").click()
        slider = page.get_by_role("slider")
        slider.click()
        page.keyboard.press("ArrowRight")
        echoes(page, 2)
        tab_to(page, slider)  # by keyboard, it needs them
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        tab_to(page, button(page, "Make this move"))
        page.keyboard.press("Enter")
        echoes(page, -1.98)


def test_a_game_that_hangs_is_said_to_and_is_recorded_as_a_fault(browser, tmp_path):
    changes = {"workers": 1, "env_args": {"mark": str(tmp_path / "mark")}, "faults": {"step_timeout": 3}}
    with (
        playing(board_game("Hangs"), changes, record=tmp_path / "demos") as played,
        tab(browser, played.address) as page,
    ):
        press_each(page, "ArrowRight")
        at_step(page, 1)
        (tmp_path / "mark").touch()
        page.keyboard.press("ArrowRight")
        shows(page, "#chip", "Waiting for the game")
        shows(page, "#note", "The game hung")
        shows(page, "#matches", "The game failed")
    assert recorded(tmp_path / "demos") == [([2], "fault")]


def test_a_recording_that_cannot_be_written_says_why(browser, tmp_path):
    with (
        pytest.raises(DiskError),
        playing(board_game("Throws"), record=tmp_path / "demos") as played,
        tab(browser, played.address) as page,
    ):
        at_step(page, 0)
        shutil.rmtree(tmp_path / "demos")
        played.has_ended = True
        press_each(page, *["ArrowRight"] * 4)
        shows(page, "#banner", "demos was moved, removed or replaced")


def test_a_godot_game_is_played_through_the_page(browser, tmp_path, monkeypatch):
    if not os.environ.get("GODOT"):
        pytest.skip("set GODOT to a Godot 4 executable")
    for display in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(display, raising=False)
    project = shutil.copytree(GODOT_EXAMPLE, tmp_path / "game", ignore=shutil.ignore_patterns(".godot"))
    with (
        playing(f"godot:{project}", {"workers": 1}, record=tmp_path / "demos") as played,
        tab(browser, played.address) as page,
    ):
        shows(page, "#banner", "Ready")
        page.keyboard.down("ArrowRight")
        shows(page, "#banner", "Return")
        page.keyboard.up("ArrowRight")
        assert_accessible(page, "godot")
        score = float(page.locator("#scores b").text_content())
        button(page, "Wait for me").click()
        shows(page, "#note", "There is no undo")
        page.keyboard.press("Enter")
        press_each(page, "ArrowUp", "Space")
        at_step(page, 2)
    whole, begun = rollcage.read_episodes(tmp_path / "demos", policies="human")
    assert whole.ending == "truncated" and begun.ending == "stopped"
    assert score == pytest.approx(whole.total_reward, rel=0.01)
    assert (whole.actions["thrust"] == [1, 0]).all() and not whole.actions["grab"].any()
    assert whole.observations["obs"][1, 2] > 0  # its speed to the right
    assert begun.actions["thrust"].tolist() == [[0, 1], [0, 0]] and begun.actions["grab"].tolist() == [0, 1]


def test_a_games_text_stays_text(browser):
    seats = {"one *": "human", "two *": watched("always_two")}
    with playing(watched("Rude"), seats=seats) as played, tab(browser, played.address) as page:
        for selector in ("#picture", "#scores", "#moves", "#keys"):
            shows(page, selector, MARKUP)
        page.get_by_role("button", name=re.compile("^fail")).click()
        shows(page, "#note", MARKUP)
        assert page.locator("img").count() == page.locator("b:text-is('bold')").count() == 0
