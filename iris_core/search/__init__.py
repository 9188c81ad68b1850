"""Ranks capabilities by their metadata."""
