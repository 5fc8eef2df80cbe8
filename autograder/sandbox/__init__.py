"""Runs untrusted code in another process, and lets only plain data back.

The judge's side is `session`, `launch`, `watchdog` and `probe`. The child's side is `server`,
`child`, `confine`, `rules`, `loader` and `statements`. They meet in `wire` and `plain`.
"""
