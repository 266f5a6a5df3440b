"""Sheets, gear, abilities and house rules, as plain records."""
