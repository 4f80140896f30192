"""One adapter per environment API. Behind them, every game is a row of seats."""
