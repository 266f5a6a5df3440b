"""Writing a scenario to a file and seeing what loading makes of it."""

import textwrap

import pytest

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load

DUEL = """\
characters:
  Knight:
    melee: Great
    weapon: Sword
    armor: Medium Flexible
  Raider:
    evasion: Good
    weapon: Great Axe
"""


def written(folder, text, name="fight.yaml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return path


def refusal(source, **options):
    with pytest.raises(Refusal) as caught:
        load(source, **options)
    return str(caught.value)


def line_up(scenario):
    return [(member.name, member.side) for member in scenario.members]
