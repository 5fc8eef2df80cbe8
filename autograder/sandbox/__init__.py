"""Runs untrusted code in another process, and lets only plain data back.

The judge's side: `sandbox`, `session`, `launch`, `watchdog` and `probe`.
The child's side: `server`, `child`, `confine`, `rules`, `loader`, `statements` and `parsing`.
They meet in `wire` and `plain`.
"""
