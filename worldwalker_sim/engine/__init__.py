"""Plays batches of fights of any game, by chance, by script or exhaustively."""
