"""Abilities, magic items and rituals: the format that they are written in, and what carries it out."""
