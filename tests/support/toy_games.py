"""Games small enough to work out by hand."""

from worldwalker_sim.engine.batch import Column
from worldwalker_sim.engine.game import WOUNDED, Ending, Game, Member, Summary
from worldwalker_sim.engine.values import when


class Toy(Game):
    """Each step is a function of the rows. Everyone has `hits`, and is down with `life` of them."""

    sides = ("A", "B")
    harm_levels = tuple(str(level) for level in range(8))
    endings = ("hits",)

    def __init__(self, *steps, life=1, max_rounds=200, begin=None, members=2, columns=()):
        self.steps, self.life, self.max_rounds, self.beginning = steps, life, max_rounds, begin
        self.members = [Member(f"M{index}", f"M{index}", min(index, 1)) for index in range(members)]
        self.columns = {name: Column([0] * members) for name in ("hits", *columns)}

    def begin(self, rows):
        if self.beginning:
            self.beginning(rows)

    def ending(self, rows):
        hits = [rows.who(index).get("hits") for index in range(len(self.members))]
        return Ending(hits, [when(taken >= self.life, WOUNDED) for taken in hits], [False] * len(hits))

    def summary(self, member):
        return Summary()


def hurt(rows, target, life=1):
    """One hit on the target in these rows; the other side wins if it was the last."""
    if rows:
        rows.who(target).add("hits", 1)
        rows.only(rows.who(target).get("hits") >= life).end(1 - target)
