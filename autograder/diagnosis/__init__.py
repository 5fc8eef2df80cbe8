"""From a transcript, and a way to run more, to findings. A wrong name is worse than none."""
