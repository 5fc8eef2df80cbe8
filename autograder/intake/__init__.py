"""From what students handed in to their code as text.

This runs in the trusted process, so nothing here executes, unpickles or parses student code,
follows a link, or writes to disk.
"""
