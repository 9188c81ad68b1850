"""How much of the catalog the model saw, step by step."""
