"""The d20 roll, the mojo that rescues it, contests, and dice for damage."""

from functools import partial
from typing import NamedTuple

from worldwalker_sim.dice.die import plain
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, either, least, most, no, one, varies, when, within
from worldwalker_sim.rulesets.common import shared_rules
from ..model import tables
from ..model.dice_sum import DiceSum
from .setup import Setup, total

D20 = plain(20)
EXPERIENCE = ("earned", "experience")

spend_mojo = partial(shared_rules.spend, "mojo", "mojo")


class Rolled(NamedTuple):
    face: Values
    success: Values


def roll(who: Who, purpose: str, need: Values, bid: Values = 0, any_face: bool = False) -> Rolled:
    """Roll `need` or less. A failure by no more than `bid` is bought off, at one mojo a point.

    `any_face` says that the caller reads the face as well as the success.
    """
    bid = least(who.get("mojo"), most(bid, 0)) if anywhere(bid) else 0
    bidding = anywhere(bid)

    def matters(face: Values) -> Values:
        if any_face:
            return face
        return (face - need).clip(0, bid + 1) if bidding else face <= need

    if not varies(need):
        need = within(need, -100, 100)  # Past all rescue either way, and small enough for a die's own integers.
    (face,) = who.rows.chance.roll_together([Throw(who, purpose, D20)], matters)
    success = face <= need
    if who.rows.told:
        verdict = "succeeds" if one(success) else "fails"
        who.rows.tell("  {}'s {} roll needs {} or less: {}, {}.", who, purpose, need, face, verdict)
    if bidding:
        short = total(face, -need)
        rescued = both(short > 0, short <= bid)
        if lucky := who.only(rescued):
            spent = lucky.rows.cut(short)
            spend_mojo(lucky, f"mojo on {purpose} rolls", spent)
            earned = spent * tables.EXPERIENCE_PER_MOJO
            lucky.count(EXPERIENCE, earned)
            lucky.rows.tell("  {} spends {} mojo to succeed, and earns {} experience.", lucky, spent, earned)
        success = either(success, rescued)
    return Rolled(face, success)


def roll_or_bid(setup: Setup, who: Who, purpose: str, need: Values, any_face: bool = False) -> Rolled:
    """Anyone may spend mojo against death, but only a warrior on attacks and on staying conscious."""
    bid = when(purpose == "endurance" or who.of(setup.warrior), setup.policy.bid(who, purpose))
    return roll(who, purpose, need, bid, any_face)


def react(who: Who, purpose: str, *terms: Values) -> Values:
    """Whether a reaction roll succeeds. Each injury is a penalty on it."""
    return roll(who, purpose, total(*terms, -who.get("injuries"))).success


def evades(setup: Setup, who: Who, *terms: Values) -> Values:
    return react(who, "evasion", who.of(setup.reaction["evasion"]), *terms)


def contest(first: Values, second: Values) -> tuple[Values, Values]:
    """Who wins, given each side's success: a lone success does, and otherwise nothing is settled."""
    return both(first, no(second)), both(second, no(first))


def roll_amount(who: Who, purpose: str, amount: DiceSum, extra: Values = 0) -> Values:
    rolled = total(*(who.rows.chance.roll(who, purpose, die) for die in amount.dice), figure(amount.bonus), extra)
    return most(rolled, 1) if anywhere(either(figure(len(amount.sides) + amount.bonus) < 1, extra < 0)) else rolled
