"""The functions behind the commands. Each returns a Result."""
