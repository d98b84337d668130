"""Life as a command: reading a pattern, placing it, playing it to its end, and saving it."""
