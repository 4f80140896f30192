"""Losses, updates and replay. Only this package needs JAX."""
