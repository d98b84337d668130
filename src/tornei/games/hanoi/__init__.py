"""The Tower of Hanoi as an exercise: the rules of an attempt, its screens, and saved results."""
