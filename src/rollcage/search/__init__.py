"""Tree search over any `Lookahead`, guided by a network."""
