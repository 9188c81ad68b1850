"""Declaring, testing and switching providers and MCP servers."""
