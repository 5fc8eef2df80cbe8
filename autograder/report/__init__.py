"""Results rendered for people: terminal screens and web pages."""
