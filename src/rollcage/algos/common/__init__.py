"""Maths that algorithms share."""
