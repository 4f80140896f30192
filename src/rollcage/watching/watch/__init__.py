"""`rollcage watch`: a policy or a recording, beside its run's curves."""
