"""Behaviour cloning: fit a policy network to demonstrated actions, and stop when held-out ones stop improving."""
