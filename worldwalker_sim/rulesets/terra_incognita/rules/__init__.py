"""A round of Terra Incognita, played in many fights at once."""
