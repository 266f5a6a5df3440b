"""Whether an entry fires in a fight: a modifier or a switch applies, or a trigger or an action does something."""

from __future__ import annotations

from contextlib import suppress

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.values import Values, anywhere, both
from worldwalker_sim.rulesets.contract.options import Firing
from worldwalker_sim.rulesets.worldwalker.abilities import moments
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Ability
from worldwalker_sim.rulesets.worldwalker.abilities.gate import Held
from worldwalker_sim.rulesets.worldwalker.abilities.reading import Rule
from worldwalker_sim.rulesets.worldwalker.abilities.standing import applies
from worldwalker_sim.rulesets.worldwalker.game import Fight
from worldwalker_sim.rulesets.worldwalker.options.cues import Cues, is_made_of_facts
from worldwalker_sim.rulesets.worldwalker.options.likeness import is_in_catalogue
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Wielded
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed


class _SeenEnough(Exception):
    """Ends the fights early. Most entries fire in the first round."""


def watch(character: str, label: str, scenario: Scenario, fights: int) -> Firing | None:
    """One rule is enough for a catalogue entry, whose side effects `like` leaves out. Homebrew is watched for each."""
    fight = Fight(read_battle(scenario))
    sheet = next(sheet for sheet in fight.battle.sheets if sheet.name == character)
    ability = next(own for own in sheet.abilities[::-1] if label in (own.label, own.entry.name))
    # One that two must have, such as Formation Fighting, tells as much when the ally uses it.
    is_shared = "ally.knows(this)" in Cues(ability).every
    is_mine = fight.cast.table(lambda each: is_shared or each.name == character)
    rules = [rule for rule in ability.rules if not rule.only_prepares] or ability.rules
    in_hand = Wielded(sheet, sheet.weapons[0])
    unseen = [rule for rule in rules if not (rule.modifies in moments.STANDING and applies(rule, sheet, in_hand))]
    may_miss = max(len(rules) - 1, 0) if is_in_catalogue(ability.entry) else 0

    def seen(held: Held, who: Who, amount: Values) -> None:
        if held.label not in (ability.label, ability.entry.name):
            return
        if anywhere(both(bool(held.rule.mark) or who.of(is_mine), _applied(held.rule, amount))):
            unseen[:] = [rule for rule in unseen if not _stands_for(held, rule)]
        if len(unseen) <= may_miss:
            raise _SeenEnough

    if len(unseen) > may_miss:
        fight.book.on_firing = seen
        with suppress(_SeenEnough):
            play(fight, 0, 0, fights)
    if len(unseen) <= may_miss:
        return Firing()
    if len(unseen) == len(rules):
        return None
    return Firing(f"{listed(_named(ability, rule) for rule in unseen)} never fired")


def _applied(rule: Rule, amount: Values) -> Values:
    """A sum of facts that comes to 0 has not. A stated 0 has, and so has a level of Fair."""
    is_stated = rule.modifies and not is_made_of_facts(rule.scope.text(rule.form.by))
    return bool(is_stated or rule.modifies in moments.LEVELS) or amount != 0


def _stands_for(held: Held, rule: Rule) -> bool:
    return "mimic" in rule.verbs if held.seen_in else held.rule.form is rule.form


def _named(ability: Ability, rule: Rule) -> str:
    number = 1 + [each for each in ability.rules if each.mark == rule.mark].index(rule)
    return f"rule {number} of its mark {rule.mark.word}" if rule.mark else f"its rule {number}"
