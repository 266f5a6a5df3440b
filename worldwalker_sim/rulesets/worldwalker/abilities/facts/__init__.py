"""What a condition can ask."""

from . import effects, happenings
from .fact import Fact
from .people import PERSON, TRAITS, WEAPON

OTHERS = happenings.OTHERS | effects.OF_EFFECTS

__all__ = ["OTHERS", "PERSON", "TRAITS", "WEAPON", "Fact"]
