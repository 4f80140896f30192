"""Plays that measure what a game is like. `random_play` drives them, and `trace` compares them."""
