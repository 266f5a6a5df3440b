"""The pages of the balance commands."""
