"""Time a Connect Four run's exports at full strength: `python benchmarks/moves.py RUN`. It needs node and $GODOT.

Each plays itself from the seven first moves, with the rules in examples/connect_four.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import rollcage

EXAMPLE = Path(__file__).parents[1] / "examples" / "connect_four"

JAVASCRIPT = """
const { Policy, Search, checkRules } = Rollcage["policy"];
const times = [];
for (let first = 0; first < 7; first++) {
  const game = new ConnectFour();
  game.play(first);
  while (game.mover() >= 0) {
    const start = performance.now();
    game.play(new Search(new Policy(), game).action());
    times.push(performance.now() - start);
  }
}
console.log(JSON.stringify([checkRules(() => new ConnectFour()), times]));
"""

GDSCRIPT = """extends SceneTree
const Rules = preload("rules.gd")
func _init():
	var policy = preload("policy.gd").new()
	var times := []
	for first in 7:
		var game := Rules.new()
		game.play(first)
		while game.mover() >= 0:
			var start := Time.get_ticks_usec()
			policy.start_search(game)
			game.play(policy.searched_action())
			times.append((Time.get_ticks_usec() - start) / 1000.0)
	print(JSON.stringify([policy.check_rules(Rules.new), times]))
"""


def javascript(run, folder):
    policy = rollcage.export_policy(run, folder / "policy.js", "script")
    (folder / "main.cjs").write_text(policy.read_text() + (EXAMPLE / "rules.js").read_text() + JAVASCRIPT)
    return ["node", "main.cjs"]


def gdscript(run, folder):
    rollcage.export_policy(run, folder / "policy.gd")
    shutil.copy(EXAMPLE / "rules.gd", folder)
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "main.gd").write_text(GDSCRIPT)
    return [os.environ["GODOT"], "--headless", "--path", ".", "--script", "main.gd", "--quit"]


if __name__ == "__main__":
    for language in (javascript, gdscript):
        with tempfile.TemporaryDirectory() as folder:
            command = language(sys.argv[1], Path(folder))
            printed = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout
        problem, times = json.loads(printed.splitlines()[-1])
        assert not problem, problem
        median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        print(f"{language.__name__}: median {median:.1f} ms a move, and nine in ten under {slow:.1f}")
