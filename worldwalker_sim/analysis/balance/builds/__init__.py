"""The strongest builds within a budget, and what they do to each other."""
