"""The logitlab engine. It knows no exercise by name."""

__version__ = "0.1.0"
