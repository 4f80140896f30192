"""`rollcage play`: people, runs, scripts and random players in one game."""
