"""Hand a run's results to other software: policies as ONNX, episodes as datasets."""

from rollcage.export.policy import export_onnx

__all__ = ["export_onnx"]
