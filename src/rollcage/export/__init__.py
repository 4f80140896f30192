"""Policies as files that other software runs."""
