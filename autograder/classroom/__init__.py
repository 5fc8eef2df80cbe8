"""Grading a whole class into a folder, again and again: the store, policy and adjustments."""
