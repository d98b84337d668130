"""The weighing game: find the heaviest of some objects, or another goal, against an adversary."""
