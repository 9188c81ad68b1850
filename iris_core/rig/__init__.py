"""The real harness in temporary homes, with a scripted model: for the demo, benchmarks and tests."""
