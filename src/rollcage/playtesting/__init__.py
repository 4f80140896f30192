"""`playtest` and `replay`: explore a game for its bugs, and prove each one."""
