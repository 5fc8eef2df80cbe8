"""Loads a student's work and calls it, and lets only plain data back.

`runner` is the interface. `children` implements it with confined or local processes, and
`in_process` without any.

Beside the student's code: `parsing`, `program`, `loader`, `state`, `executor` and `rules`.
In a child only: `server`, `child` and `confine`. In the judge only: `launch`, `watchdog`, `probe`.
"""
