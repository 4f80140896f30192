"""The encoders that `net.encoders` names. Each reads one observation key, or one list."""
