"""Policies as files that other software runs."""

from rollcage.export.policy import export_policy

__all__ = ["export_policy"]
