"""What the terminal and pytest show, as plain text."""
