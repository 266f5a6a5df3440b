"""Dice: their faces, their notation and their exact odds."""
