"""From the name of a game to an `Instance`: find it, build it, wrap it and choose its adapter."""
