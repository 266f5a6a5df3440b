"""What a game must provide."""
