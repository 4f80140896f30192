"""Soft actor-critic (Haarnoja et al., 2018), with small normalised networks."""
