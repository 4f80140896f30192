"""Playing games. A collector writes a tape where the games run; the trainer turns tapes into per-seat chunks."""
