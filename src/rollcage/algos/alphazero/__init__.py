"""Gumbel AlphaZero: a network that learns from a search which it guides."""
