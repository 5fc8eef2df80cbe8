"""What a student runs: self-check, hints, notebooks, labs and hand-in."""
