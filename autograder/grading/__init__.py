"""The judge: pytest checks, comparison, diagnosis and scoring. It never runs student code."""
