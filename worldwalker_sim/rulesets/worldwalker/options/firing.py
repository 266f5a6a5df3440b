"""Whether an entry fires in a fight: a modifier or a switch applies, or a trigger or an action does something."""

from contextlib import suppress

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.values import Values, anywhere, both
from worldwalker_sim.rulesets.contract.options import Firing
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from ..abilities.hooks import AbilityHooks
from ..game import WorldwalkerGame
from ..model.abilities import Ability, Rule
from ..model.hook_points import LEVELS, PERMANENT
from ..model.sheet import Wielded
from ..reading.battle import read_battle
from .cues import Cues, is_in_catalogue, is_made_of_facts


class _SeenEnough(Exception):
    """Ends the fights early. Most entries fire in the first round."""


def watch(character: str, label: str, scenario: Scenario, fights: int) -> Firing | None:
    """One rule is enough for a catalogue entry, whose side effects `like` leaves out. Homebrew is watched for each."""
    battle = read_battle(scenario)
    sheet = next(sheet for sheet in battle.sheets if sheet.name == character)
    if not (usable := [own for own in sheet.abilities if label in (own.label, own.entry.name)]):
        return None
    ability = usable[-1]
    # One that two must have, such as Formation Fighting, tells as much when the ally uses it.
    is_shared = "ally.knows(this)" in Cues(ability).every
    rules = [rule for rule in ability.rules if not rule.only_prepares] or ability.rules
    in_hand = Wielded(sheet, sheet.weapons[0])
    unseen = [rule for rule in rules if not (rule.modifies in PERMANENT and rule.condition(in_hand))]
    may_miss = max(len(rules) - 1, 0) if is_in_catalogue(ability.entry) else 0

    class Watcher(AbilityHooks):
        def fired(self, label: str, rule: Rule, who: Who, amount: Values = True) -> None:
            if label not in (ability.label, ability.entry.name):
                return
            is_mine = is_shared or self.index.sheets.of(who, lambda each, name: each.name == name, character)
            if anywhere(both(bool(rule.mark) or is_mine, _applied(rule, amount))):
                unseen[:] = [own for own in unseen if not _stands_for(rule, own, ability)]
            if len(unseen) <= may_miss:
                raise _SeenEnough

    if len(unseen) > may_miss:
        with suppress(_SeenEnough):
            play(WorldwalkerGame(battle, hooks=Watcher), 0, 0, fights)
    if len(unseen) <= may_miss:
        return Firing()
    if len(unseen) == len(rules):
        return None
    return Firing(f"{listed(_named(ability, rule) for rule in unseen)} never fired")


def _applied(rule: Rule, amount: Values) -> Values:
    """A sum of facts that comes to 0 has not. A stated 0 has, and so has a level of Fair."""
    is_stated = rule.modifies and not is_made_of_facts(rule.scope.text(rule.form.by))
    return bool(is_stated or rule.modifies in LEVELS) or amount != 0


def _stands_for(fired: Rule, rule: Rule, ability: Ability) -> bool:
    """What a mimic copies fires under the mimic's name."""
    is_copy = all(fired.form is not own.form for own in ability.rules)
    return "mimic" in rule.verbs if is_copy else fired.form is rule.form


def _named(ability: Ability, rule: Rule) -> str:
    number = 1 + [each for each in ability.rules if each.mark == rule.mark].index(rule)
    return f"rule {number} of its mark {rule.mark.word}" if rule.mark else f"its rule {number}"
