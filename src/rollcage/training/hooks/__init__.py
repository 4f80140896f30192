"""All that an online run does besides collecting and learning."""
