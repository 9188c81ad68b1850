"""The widgets that every page is made of. Each shows text as text, whoever wrote it."""
