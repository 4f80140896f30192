# {{title}}
#
# It is plain GDScript for Godot 4.1 or later, and needs no plugin.
#
#     # One for each agent. new(seed) makes its samples repeat.
#     var policy = preload({{file}}).new()
#     policy.reset()  # at the start of every episode
#     var action = policy.act(obs)
#     var other = policy.act(obs, deterministic, mask, agent, level)
#
# `deterministic` is true for the likeliest action and false for a sample, and is policy.DETERMINISTIC unless given.
# `level` runs from 0, a beginner, to 1, full strength.
# A mask of [] is none. A list of lists may also be given flat, and any list as a packed array. If act() refuses what
# it is given, it logs an error and returns null.
#
{{search_usage}}
{{description}}
extends RefCounted

{{policy}}
{{weights}}
