"""How much a scenario may hold. Each is far above real use, and is checked before the memory is spent."""

FILE_BYTES = 2_000_000
#: A workbook is a zip file, so this bounds what it unpacks to.
UNPACKED_BYTES = 20_000_000
NESTING = 30
#: Values in one file, counting those that YAML aliases repeat.
VALUES = 100_000
FILES = 50
BASED_ON_CHAIN = 50
CHARACTERS = 2_000
ROSTER_COLUMNS = 200
COMBATANTS = 120
ENCOUNTERS = 12
ROUNDS = 10_000
#: In squares, both for `distance` and for a square's coordinates.
DISTANCE = 1_000
NAME_LETTERS = 200
PASTED_LINES = 5_000
#: Combatants in all. A larger fight may be too large to compile, and would then take many minutes to rehearse.
REHEARSING = 40
