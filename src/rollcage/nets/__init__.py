"""Networks as pure functions of parameters and an array namespace, `xp`.

The same lines train (JAX), act (NumPy) and export (ONNX), so they keep to a few plain operations
and write the batch size as -1.
"""
