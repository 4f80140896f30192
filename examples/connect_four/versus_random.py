"""How often a run beats a random player, from each seat: python versus_random.py RUN [GAMES]"""

import sys

import rollcage

run, games = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 2000
for order, opponent in (("first", "player_1"), ("second", "player_0")):
    returns = rollcage.evaluate(run, episodes=games, seats={opponent: "random"}).returns
    won, drawn, lost = (returns.count(outcome) / games for outcome in (1, 0, -1))
    print(f"Moving {order}: won {won:.1%}, drew {drawn:.1%}, lost {lost:.1%} of {games:,} games")
