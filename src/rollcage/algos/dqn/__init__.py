"""Deep Q-learning (Mnih et al., 2015), with a duelling head, double targets and small normalised networks."""
