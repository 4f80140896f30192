"""Games with no API, which a file describes: pictures in, and keys out. `screen` and `browser` give them a window."""
