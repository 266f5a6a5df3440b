"""The games. Each is a folder with a `game.py`, and is imported only when it is asked for."""

from pathlib import Path

DEFAULT = "worldwalker"
_FOUND = {path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/game.py")}
#: Of two games with the same built-in character, the earlier is meant. Z to A is the order that was released.
NAMES = (DEFAULT, *sorted(_FOUND - {DEFAULT}, reverse=True))
