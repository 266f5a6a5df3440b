"""Sheets, gear and house rules, as plain records."""
