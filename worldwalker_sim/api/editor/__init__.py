"""A scenario file as forms: what to show of it, and what each edit does to its text."""
