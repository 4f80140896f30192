"""What the engines share: finding a built game, its options, its process and its output."""
