"""Running on the learner's device: choosing it, and JAX's array operations for our layers."""
