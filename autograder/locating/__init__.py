"""Finds the faulty line. It runs beside the student's code, and only on unscored inputs."""
