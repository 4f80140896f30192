# This policy is strong only when it searches, and act() is its network alone.
#
#     policy.start_search(game, level)
#     var action = policy.searched_action()
#
#     if policy.advance_search(10):  # or spread it over frames: up to 10 positions now; true once it has finished
#         game.play(policy.searched_action())
#
# `game` is your own rules, in the position to move from. It needs these methods:
#
#     copy()         another game in the same position, which shares no dice that are yet to be rolled
#     mover()        whose move it is, or -1 once the match is over: {{movers}}
#     observation()  what the mover sees, as below. A flat packed array is quickest.
#     legal()        the mask
#     play(action)   make a move
#     scores()       each agent's rewards so far, in a list
#
# policy.check_rules(Game.new) plays recorded matches of the game that was trained on. It returns where yours first
# differs, or "" if it doesn't.
#