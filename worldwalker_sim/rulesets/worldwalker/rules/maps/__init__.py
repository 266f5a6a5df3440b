"""What follows from a map alone, worked out once as tables. `rules/ground.py` reads them in a fight."""
