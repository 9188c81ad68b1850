"""A story played by a scripted model on the real harness."""
