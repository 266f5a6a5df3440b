"""From what a user writes to the dataclasses of `sheet.py`."""
