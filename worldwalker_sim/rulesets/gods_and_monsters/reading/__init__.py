"""From what a user wrote to the model's records."""
