"""What training, evaluation and `check` share: opening a game, seating policies, and reading rollouts."""
