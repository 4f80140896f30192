"""Hosting collectors, and supervising them."""
