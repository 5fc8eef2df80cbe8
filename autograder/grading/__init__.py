"""Puts running, checks, scoring and diagnosis together, for one submission or for many."""
