"""Python functions and scripts as subjects, and the screen that they must pass to be proved."""
