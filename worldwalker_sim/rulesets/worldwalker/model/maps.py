"""A map, as its signs. `[x, y]` counts columns and rows from 0 at the top left."""

from collections.abc import Iterator
from dataclasses import dataclass, field

Coordinates = tuple[int, int]

WALL, FLOOR, DOOR, PILLAR, LOW_COVER, HARD_GOING, PIT, EXIT = "#.+o=~_X"
SIGNS = {
    WALL: "wall",
    FLOOR: "floor",
    DOOR: "closed door",
    PILLAR: "pillar",
    LOW_COVER: "low cover",
    HARD_GOING: "hard going",
    PIT: "pit",
    EXIT: "exit",
}
STARTS = "123456789"
"""Floor on which the first side starts, the second, and so on."""
OPEN_DOOR = "/"
"""Only as a replay draws it."""
LONGEST_SIDE, MOST_DOORS = 60, 120
MOST_LARGEST = 4
"""In one day, as each has tables of every two of its squares."""


@dataclass(frozen=True)
class Map:
    rows: tuple[str, ...]
    preset: str = field(default="", compare=False)

    @property
    def size(self) -> Coordinates:
        return len(self.rows[0]), len(self.rows)

    def at(self, square: Coordinates) -> str | None:
        """None beyond its edge."""
        (x, y), (width, height) = square, self.size
        return self.rows[y][x] if 0 <= x < width and 0 <= y < height else None

    def squares(self, signs: str) -> Iterator[Coordinates]:
        return ((x, y) for y, row in enumerate(self.rows) for x, sign in enumerate(row) if sign in signs)

    def has(self, signs: str) -> bool:
        return any(sign in row for row in self.rows for sign in signs)
