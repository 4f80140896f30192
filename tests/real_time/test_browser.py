"""A web game on our clock, in a real Chromium."""

import http.server
import threading

import numpy as np
import pytest
from export.rig import program
from real_time.rig import SMALL, browser_file, opened
from watching.browser import chromium

import rollcage
from rollcage.errors import RunError

pytestmark = pytest.mark.integration


@pytest.fixture(autouse=True)
def needs_chromium():
    program("chromium")


def episode(game, seed):
    pictures = [game.reset(seed=seed)[0]]
    total = 0
    while True:
        picture, reward, is_over, _, _ = game.step(1 if pictures[-1][24, 9, 0] > 128 else 2)
        pictures.append(picture)
        total += reward
        if is_over:
            return np.array(pictures), total


def test_a_seed_gives_the_same_pixels_and_time_passes_only_in_steps(tmp_path):
    with opened(browser_file(tmp_path)) as game:
        (first, total), (other, _), (again, _) = (episode(game, seed) for seed in (1, 2, 1))
        assert np.array_equal(first, again) and not np.array_equal(first, other)
        assert len(first) - 1 == 30 and total >= 20  # two seconds, at four frames a step
        episode(game, None)
        assert game.launches == 4  # so that one was restarted in place


def test_expressions_and_boxes_are_read_and_observed_and_the_mouse_clicks(tmp_path):
    readings = {
        "over": {"patch": [60, 40, 40, 20], "colour": "blue"},
        "state": {"js": "[game.lamp, game.frames];"},
        "x": {"js": "game.clicks.at(-1)[0]"},
    }
    changes = {"picture": "none", "observe": ["state", "x"], "keys": ["click"], "mouse": {"grid": [4, 2]}}
    with opened(browser_file(tmp_path, readings=readings, reward="x", **changes)) as game:
        first, _ = game.reset(seed=0)
        held, unknown, *_ = game.step([1, 3, 0])
        clicked, known, *_ = game.step([0, 3, 0])
    assert held["state"][1] - first["state"][1] == 4 and (unknown, held["x"].tolist()) == (0, [0])
    assert known == clicked["x"][0] == 140


def test_a_page_with_no_canvas_is_seen_in_screenshots(tmp_path):
    name = browser_file(
        tmp_path, readings=None, reward=None, ending=None, start=None, viewport=[96, 72], longest_still=1
    )
    (tmp_path / "site" / "index.html").write_text(
        "<body style='background: red' onkeydown='document.body.style.background = `lime`'>"
    )
    with opened(name) as game:
        assert game.reset()[0][9, 9].tolist() == [255, 0, 0]
        assert game.step(1)[0][9, 9].tolist() == [0, 255, 0]
        with pytest.raises(RunError, match="still for 1 s"):
            [game.step(1) for _ in range(20)]


def test_a_held_key_repeats_and_a_policy_that_keeps_to_an_idle_one_is_no_fault(tmp_path):
    changes = {"keys": ["left", "right"], "longest_still": 1}
    name = browser_file(tmp_path, readings={"moves": {"js": "moves"}}, reward=None, ending=None, start=None, **changes)
    page = "<script>moves = 0; onkeydown = (event) => (moves += event.key == 'ArrowLeft')</script>"
    (tmp_path / "site" / "index.html").write_text(page)
    with opened(name) as game:
        game.reset()
        assert [game.step(1)[4]["moves"] for _ in range(3)] == [1, 2, 3]
        assert not any(game.step(2)[3] for _ in range(15))  # one second
        *_, is_truncated, info = game.step(2)
        assert is_truncated and info["stalled"] == 1


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"page": "other.html"}, "There is no page"),
        ({"readings": {"score": {"js": "game..score"}, "over": {"js": "0"}}}, "SyntaxError"),
        ({"picture": {"box": [100, 0, 100, 50]}}, "the game is 160×120"),
        ({"chromium": "/no/chrome"}, "playwright install chromium"),
    ],
)
def test_a_mistake_is_named(changes, said, tmp_path):
    with pytest.raises(rollcage.InputError, match=said):
        opened(browser_file(tmp_path, **changes))


@pytest.mark.parametrize("is_allowed", [False, True])
def test_the_page_reaches_only_its_own_folder_and_what_the_file_allows(is_allowed, tmp_path):
    asked = []

    class Server(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    name = browser_file(tmp_path, allow=["127.0.0.1"] * is_allowed)
    for file in ("site/level.json", "site/.env", "secret.txt"):
        (tmp_path / file).write_text("1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Server) as server, opened(name) as game:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        game.window.run(f"""
            await fetch("http://{host}/fetch", {{mode: "no-cors"}}).catch(() => {{}});
            await new Promise((resolve) => (new WebSocket("ws://{host}/socket").onerror = resolve));
            const files = ["level.json", ".env", "..%2Fsecret.txt", "%2F{tmp_path}/secret.txt"];
            window.statuses = await Promise.all(files.map(async (file) => (await fetch(file)).status));
        """)
        assert game.window.look(None, {"it": "statuses"}).values["it"] == [200, 404, 404, 404]
        assert game.window.blocked == ([] if is_allowed else ["127.0.0.1"])
        server.shutdown()
    assert asked == (["/fetch", "/socket"] if is_allowed else [])


@pytest.mark.slow
def test_check_proves_the_keys_and_two_restarts(tmp_path):
    result = rollcage.check(browser_file(tmp_path, keys=["left", "x"]), seconds=2, envs=1)
    said = {(each.level, each.topic): each.message for each in result.findings}
    assert said["note", "keys"] == "The picture answers to left." and "Holding x" in said["warning", "keys"]
    assert said["note", "delay"].startswith("A key shows within 17 ms")
    assert sum(each.topic == "restart" and "was restarted" in each.message for each in result.findings) == 2


@pytest.mark.slow
def test_it_learns_from_the_canvas_and_its_export_plays_in_the_page(tmp_path):
    """Chance scores 10 of 30."""
    name = browser_file(tmp_path)
    settings = SMALL | {"net": {"frame_stack": 1, "features": 32}, "envs": 2, "workers": 1}
    run = rollcage.train(name, "dqn", 2500, tmp_path / "run", **settings)
    assert rollcage.evaluate(run, episodes=6).mean_return > 17
    module = rollcage.export_policy(run, tmp_path / "policy.mjs")
    with chromium() as browser:
        page = browser.new_page()
        page.clock.install()
        page.goto((tmp_path / "site" / "index.html").as_uri())
        page.wait_for_function("!game.isOver")
        load = "async (text) => (await import(URL.createObjectURL(new Blob([text], {type: 'text/javascript'})))).play()"
        page.evaluate(load, module.read_text())
        scores = []
        for _ in range(4):
            page.keyboard.press("Enter")
            page.clock.run_for(2100)
            scores.append(page.evaluate("game.score"))
    assert np.mean(scores) > 17
