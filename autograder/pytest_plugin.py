"""Plain pytest loads this through the `pytest11` entry point."""
