"""The encoders that `net.encoders` names. Each is a tower: layers that read one observation key, or one list."""
