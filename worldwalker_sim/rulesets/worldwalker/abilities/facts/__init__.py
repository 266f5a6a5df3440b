"""What a condition can ask."""

from .fact import Fact
from .happenings import OTHERS
from .people import PERSON, TRAITS, WEAPON

__all__ = ["OTHERS", "PERSON", "TRAITS", "WEAPON", "Fact"]
