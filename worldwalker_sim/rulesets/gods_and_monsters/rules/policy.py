"""The choices that a player has."""

from collections.abc import Collection, Mapping
from typing import Protocol

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values
from ..model.sheet import Points


class Policy(Protocol):
    """Answers for every member, with a value for each row, and changes nothing. What is illegal is not granted.

    Except in `bid`, `me` is the same member in every row. The attributes say what it may ever ask for, so that a round
    can leave out the rules that nobody has a use for.
    """

    grapplers: Collection[int]
    #: Those who buy with combat points, each with the most extra attacks that it buys.
    buyers: Mapping[int, int]
    #: Those who attack the fallen.
    finishers: Collection[int]
    bids_on_attacks: bool
    #: Whether it reads places in the formation, which are otherwise not drawn.
    goes_by_place: bool

    def keeps_target(self, me: Who, foe: Who) -> Values: ...

    def new_target(self, me: Who, for_a_clear_shot: bool) -> Values:
        """A conscious foe."""

    def stays_put(self, me: Who) -> Values: ...

    def wanted_distance(self, me: Who) -> Values:
        """How near to go to its target. Nobody can retreat."""

    def stops_shooting(self, me: Who, distance: Values) -> Values:
        """Whether to change to the hand weapon for good."""

    def fires_into_melee(self, me: Who) -> Values:
        """If not, it is asked for a new target, and then whether it joins the melee."""

    def joins_melee(self, me: Who) -> Values:
        """Whether to stop shooting, rather than hold fire."""

    def saves_shot(self, me: Who, distance: Values) -> Values: ...

    def quickdraws(self, me: Who) -> Values: ...

    def combat_points(self, me: Who) -> Points:
        """Asked wherever some may be spent."""

    def grabs(self, me: Who, foe: Who) -> Values: ...

    def knocks_out(self, me: Who, foe: Who) -> Values: ...

    def calls_shot(self, me: Who) -> Values: ...

    def bid(self, me: Who, purpose: str) -> Values:
        """The most mojo to spend on an `attack` roll, on `fortitude` to stay conscious, or on `endurance` to live."""

    def rouses(self, me: Who) -> Values:
        """Whether to spend mojo on semi-consciousness."""

    def described(self, index: int) -> str:
        """That member's way of playing, as a result prints it."""
