"""config.yaml: the only authority on settings."""
