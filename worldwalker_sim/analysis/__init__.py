"""Questions put to the engine, and their answers as plain data."""
