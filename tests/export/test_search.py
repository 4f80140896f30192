"""A searching policy's exports, each with its own port of the game's rules."""

import json
import subprocess

import pytest
from export.rig import export_and_run, output, program, run_csharp, run_gdscript
from export.test_source import STRICT
from helpers import invoke
from opponents.conftest import nim, race  # noqa: F401
from opponents.turn_games import Nim, Race

import rollcage

pytestmark = pytest.mark.integration

# One port plays both games. Nim's `own` is its stones. With FAULT, a move can take one stone or step too many.
JAVASCRIPT = """
import { Policy, Search, checkRules } from "./policy.mjs";
const hot = (count, at) => Array.from({ length: count }, (_, i) => Number(i === at));
class Game {
  constructor(places = IS_NIM ? [13, 0] : [0, 0], turn = 0, winner = -1) {
    Object.assign(this, { places: [...places], turn, winner });
  }
  copy() { return new Game(this.places, this.turn, this.winner); }
  mover() { return this.winner < 0 ? this.turn : -1; }
  legal() { return IS_NIM ? [0, 1, 2].map((take) => take < this.places[0]) : [1, 1]; }
  scores() { return [0, 1].map((agent) => (this.winner < 0 ? 0 : agent === this.winner ? 1 : -1)); }
  observation() {
    const race = [...hot(7, this.places[this.turn]), ...hot(7, this.places[1 - this.turn])];
    return { observation: IS_NIM ? hot(14, this.places[0]) : race, action_mask: this.legal() };
  }
  play(action) {
    if (IS_NIM) this.places[0] -= action + 1 + FAULT;
    else this.places[this.turn] += action ? 4 * (Math.random() < 0.5) : 1 + FAULT;
    if (IS_NIM ? this.places[0] <= 0 : this.places[this.turn] >= 6) this.winner = this.turn;
    this.turn = 1 - this.turn;
  }
}
const policy = new Policy(1);
const moves = STARTS.map((places) => {
  const search = new Search(policy, new Game(places), { level: LEVEL });
  while (!search.advance(3));
  return search.action();
});
console.log(JSON.stringify({ moves, problem: checkRules(() => new Game()), names: Policy.actionNames }));
"""

GDSCRIPT = """extends SceneTree
class Game:
	var places := [13, 0] if IS_NIM else [0, 0]
	var turn := 0
	var winner := -1
	func copy():
		var other := Game.new()
		other.places = places.duplicate()
		other.turn = turn
		other.winner = winner
		return other
	func mover(): return turn if winner < 0 else -1
	func legal(): return [0, 1, 2].map(func(take): return take < places[0]) if IS_NIM else [1, 1]
	func scores(): return [0, 1].map(func(agent): return 0 if winner < 0 else 1 if agent == winner else -1)
	func hot(count, at): return range(count).map(func(i): return int(i == at))
	func observation():
		var seen = hot(14, places[0]) if IS_NIM else hot(7, places[turn]) + hot(7, places[1 - turn])
		return {"observation": seen, "action_mask": legal()}
	func play(action):
		if IS_NIM: places[0] -= action + 1 + FAULT
		else: places[turn] += 4 * (randi() % 2) if action else 1 + FAULT
		if places[0] <= 0 if IS_NIM else places[turn] >= 6: winner = turn
		turn = 1 - turn
func _init():
	var policy = preload("policy.gd").new(1)
	var moves := []
	for places in STARTS:
		var game := Game.new()
		game.places = places
		policy.start_search(game, LEVEL)
		while not policy.advance_search(3):
			pass
		moves.append(policy.searched_action())
	print(JSON.stringify({"moves": moves, "problem": policy.check_rules(Game.new), "names": policy.ACTION_NAMES}))
"""

C = """#include <stdio.h>
#include <stdlib.h>
#include "policy.h"
typedef struct { int places[2], turn, winner; } game;
static void begin(void *to) { game g = {{IS_NIM ? 13 : 0, 0}, 0, -1}; *(game *)to = g; }
static void copy(void *to, const void *from) { *(game *)to = *(const game *)from; }
static int mover(const void *of) { const game *g = (const game *)of; return g->winner < 0 ? g->turn : -1; }
static void legal(const void *of, unsigned char *mask) {
    for (int i = 0; i < POLICY_MASK_SIZE; i++) mask[i] = !IS_NIM || i < ((const game *)of)->places[0];
}
static void observation(const void *of, float *obs) {
    const game *g = (const game *)of;
    for (int i = 0; i < POLICY_OBS_SIZE; i++) obs[i] = 0;
    obs[g->places[IS_NIM ? 0 : g->turn]] = 1;
    if (!IS_NIM) obs[7 + g->places[1 - g->turn]] = 1;
    for (int i = 14; i < POLICY_OBS_SIZE; i++) obs[i] = !IS_NIM || i - 14 < g->places[0];
}
static void play(void *in, int action) {
    game *g = (game *)in;
    if (IS_NIM) g->places[0] -= action + 1 + FAULT;
    else g->places[g->turn] += action ? 4 * (rand() % 2) : 1 + FAULT;
    if (IS_NIM ? g->places[0] <= 0 : g->places[g->turn] >= 6) g->winner = g->turn;
    g->turn = 1 - g->turn;
}
static void scores(const void *of, float *into) {
    int winner = ((const game *)of)->winner;
    for (int i = 0; i < 2; i++) into[i] = winner < 0 ? 0.0f : i == winner ? 1.0f : -1.0f;
}
static policy_state state;
static policy_search search;
int main(void) {
    static const int starts[][2] = STARTS;
    policy_rules rules = {copy, mover, observation, legal, play, scores};
    game now, spare;
    const char *problem = policy_check_rules(&rules, begin, &now, &spare);
    policy_reset(&state, 1);
    policy_set_level(&state, LEVEL);
    printf("{\\"problem\\": \\"%s\\", \\"moves\\": [", problem ? problem : "");
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        game start = {{starts[i][0], starts[i][1]}, 0, -1};
        policy_start_search(&search, &state, &rules, &start, &spare);
        while (!policy_advance_search(&search, 3)) {}
        printf("%s%d", i ? ", " : "", policy_searched_action(&search, POLICY_DETERMINISTIC));
    }
    puts("]}");
    return 0;
}
"""


CSHARP = """using System;
using Rollcage;
class Game : Policy.IRules<Game> {
    static readonly Random dice = new Random(0);
    static readonly bool isNim = IS_NIM;
    public int[] places = { isNim ? 13 : 0, 0 };
    int turn, winner = -1;
    public void CopyFrom(Game other) { other.places.CopyTo(places, 0); turn = other.turn; winner = other.winner; }
    public int Mover() => winner < 0 ? turn : -1;
    public void Legal(bool[] mask) { for (int i = 0; i < mask.Length; i++) mask[i] = !isNim || i < places[0]; }
    public void Observe(float[] obs) {
        obs[places[isNim ? 0 : turn]] = 1;
        if (!isNim) obs[7 + places[1 - turn]] = 1;
        for (int i = 14; i < obs.Length; i++) obs[i] = !isNim || i - 14 < places[0] ? 1 : 0;
    }
    public void Play(int action) {
        if (isNim) places[0] -= action + 1 + FAULT;
        else places[turn] += action > 0 ? 4 * dice.Next(2) : 1 + FAULT;
        if (isNim ? places[0] <= 0 : places[turn] >= 6) winner = turn;
        turn = 1 - turn;
    }
    public void Scores(float[] into) { for (int i = 0; i < 2; i++) into[i] = winner < 0 ? 0 : i == winner ? 1 : -1; }
    static void Main() {
        int[,] starts = STARTS;
        var search = new Policy.Search<Game>(new Policy(1) { Level = LEVEL }, new Game());
        var moves = new int[starts.GetLength(0)];
        var game = new Game();
        long allocated = 0;
        for (int i = 0; i < moves.Length; i++) {
            for (int j = 0; j < 2; j++) game.places[j] = starts[i, j];
            long before = GC.GetAllocatedBytesForCurrentThread();
            search.Start(game);
            while (!search.Advance(3)) { }
            moves[i] = search.Action();
            if (i > 0) allocated += GC.GetAllocatedBytesForCurrentThread() - before;
        }
        var problem = allocated > 0 ? "it allocates" : Policy.CheckRules(() => new Game());
        Console.Write($"{{\\"problem\\": \\"{problem}\\", \\"moves\\": [{string.Join(", ", moves)}]}}");
    }
}
"""


def ported(run, suffix, is_nim, starts, level=1, fault=0, edits={}):  # noqa: B006
    folder = export_and_run(run.path, suffix).parent
    text = {".mjs": JAVASCRIPT, ".gd": GDSCRIPT, ".h": C, ".cs": CSHARP}[suffix]
    starts = str(starts).translate(str.maketrans("[]", "{}") if suffix in (".h", ".cs") else {})
    for name, value in {
        "IS_NIM": json.dumps(is_nim),
        "STARTS": starts,
        "LEVEL": level,
        "FAULT": fault,
        **edits,
    }.items():
        text = text.replace(name, str(value))
    if suffix == ".cs":
        return json.loads(run_csharp(folder, text))
    if suffix == ".mjs":
        done = output(folder, "node", "--input-type=module", "-e", text)
    elif suffix == ".gd":
        done = run_gdscript(folder, text, "--quit")
        assert "ERROR" not in done.stderr
    else:
        (folder / "main.c").write_text(text)
        output(folder, program("c++"), *STRICT, "-x", "c++", "-fsyntax-only", "main.c")
        output(
            folder, program("cc"), *STRICT, "-std=c99", "-fsanitize=address,undefined", "main.c", "-lm", "-o", "main"
        )
        done = subprocess.run([folder / "main"], capture_output=True, text=True, timeout=60)
    return json.loads(done.stdout.splitlines()[-1])


def searched_in_python(run, kind, **attributes):
    env = kind()
    env.reset(seed=0)
    vars(env).update(attributes)
    return rollcage.load(run, seed=0).act(env.observe("ann"), game=env)[0]


def test_it_finds_the_moves_that_python_does(nim, suffix):  # noqa: F811
    """Lost positions too, where the move depends on every detail of the search."""
    found = ported(nim, suffix, True, [[stones, 0] for stones in range(1, 14)])
    assert found["moves"] == [searched_in_python(nim, Nim, stones=stones) for stones in range(1, 14)]
    assert found["problem"] == ""
    assert found.get("names", Nim().get_action_meanings()) == Nim().get_action_meanings()


def test_it_weighs_dice_as_python_does(race, suffix):  # noqa: F811
    starts = [[own, 5] for own in (2, 3, 4, 5)]
    found = ported(race, suffix, False, starts)
    assert found["moves"] == [searched_in_python(race, Race, places=places) for places in starts]
    assert found["problem"] == ""


def test_a_beginner_misses_a_win_a_third_of_the_time(nim, suffix):  # noqa: F811
    moves = ported(nim, suffix, True, [[3, 0]] * 600, level=0)["moves"]
    assert moves.count(2) / 600 == pytest.approx(2 / 3, abs=0.06)


@pytest.mark.parametrize("is_nim", [True, False])
def test_recorded_matches_catch_a_port_with_a_wrong_rule(nim, race, suffix, is_nim):  # noqa: F811
    assert "observ" in ported(nim if is_nim else race, suffix, is_nim, [[3, 0]], fault=1)["problem"].lower()


def test_recorded_matches_catch_a_copy_that_shares_its_board(nim, nested_suffix):  # noqa: F811
    shallow = {"places: [...places]": "places", "places.duplicate()": "places"}
    assert "changed the original" in ported(nim, nested_suffix, True, [], edits=shallow)["problem"]


def test_onnx_says_that_it_is_the_network_alone_and_how_strong_that_is(nim, tmp_path):  # noqa: F811
    said = invoke("export", nim.path, "--to", tmp_path / "policy.onnx", "--levels").stdout
    assert "network alone" in said
    assert "% of the points" in said
    assert b"% of the points" in (tmp_path / "policy.onnx").read_bytes()
