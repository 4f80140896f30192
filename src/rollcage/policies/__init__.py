"""Acting, in NumPy, for each kind of policy."""
