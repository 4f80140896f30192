"""Policies as ONNX models, for other software to run."""

from rollcage.export.policy import export_onnx

__all__ = ["export_onnx"]
