"""Short plays that find out what a game is like."""
