"""The boundary's vocabulary: flat specs, and the conversions between them and a game's own values."""
