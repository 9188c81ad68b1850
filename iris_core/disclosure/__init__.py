"""Which capabilities the model sees. No I/O: facts in, decisions and events out."""
