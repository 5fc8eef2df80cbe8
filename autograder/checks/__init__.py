"""Runs an assignment's pytest tests on loaded work, and writes down what happened."""
