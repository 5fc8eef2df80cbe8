"""One tree of plain values, and how to encode, compare, show and store it."""
