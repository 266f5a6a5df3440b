"""What a fighter chooses to do: the `sensible` and `plain` presets, and the changes that a sheet makes to them."""
