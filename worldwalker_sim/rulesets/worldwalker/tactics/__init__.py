"""The choices that a player makes: whom to attack, how to move, and what to spend."""
