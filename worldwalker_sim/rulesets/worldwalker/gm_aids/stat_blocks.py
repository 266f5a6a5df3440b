"""A character's figures for the table, with all that its sheet adds to them whoever it faces."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from worldwalker_sim.engine.play import before_the_fight
from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.common.rehearsing import aim_habit
from worldwalker_sim.rulesets.contract.gm_aids import Boxes, StatBlock
from worldwalker_sim.scenario.model import Scenario
from ..abilities.index import index_of
from ..game import WorldwalkerGame
from ..model.abilities import Ability
from ..model.ladder import BASIC_TRAITS, CRITICAL, DEAD, LIGHT, SANITY, SCRATCH, WOUNDS, level_word, modifier_word
from ..model.sheet import TAKEN, Sheet, permanent
from ..model.tactics import SENSIBLE, Tactics
from ..reading.battle import read_battle
from ..reading.house_rules import dice_word
from ..rules import defence, rolls, state
from ..rules.arms import MOVE, STANDARD, Arm
from ..rules.happenings import Attack, Roll
from ..rules.modifiers import Mods
from ..rules.points import POOLS
from ..rules.profile import attack_modifiers
from ..rules.sheet_tables import starting_points
from ..rules.tracks import pip_levels, rung

#: A modifier whose words have none of these holds against every foe, wherever each stands.
_OF_THE_MOMENT = re.compile(r"foe|all(y|ies)|other|distance|in_reach|within|its_turn|roll\.")
_OF_THE_BLOW = re.compile(r"attack\.|weapon\.")
#: These make an exception for what is rare.
_USUALLY_TRUE = re.compile(r"not (foe\.spellproof|attack\.of\(area\)|attack\.ignores_shields)")
_IN_WORDS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "10": "ten", "20": "twenty"}
_TRAITS = ("initiative", "fortitude", "willpower", "athletics", "acrobatics", "perception")
_SHOWN_ELSEWHERE = ("melee", "ranged", "magic", "evasion", "speed", "experience", "heroism")


def prepared_sheets(scenario: Scenario) -> dict[str, Sheet]:
    return {sheet.name: sheet for sheet in WorldwalkerGame(read_battle(scenario)).sheets.roles}


def stat_blocks(scenario: Scenario) -> dict[str, StatBlock]:
    game = WorldwalkerGame(read_battle(scenario))
    firsts = {member.character: index for index, member in reversed(list(enumerate(game.members)))}
    return {name: _BlockWriter(game, index).block() for name, index in firsts.items()}


class _BlockWriter:
    def __init__(self, game: WorldwalkerGame, member: int) -> None:
        self.s = s = game.context(rows := before_the_fight(game))
        foe = next(index for index, each in enumerate(game.members) if each.side != game.members[member].side)
        self.me, self.foe, self.sheet = rows.who(member), rows.who(foe), s.sheets.all[member]
        self.counted: set[str] = set()
        """The abilities that are in the figures."""

    def block(self) -> StatBlock:
        sheet, own = self.sheet, [(n, arm) for n, arm in enumerate(self.s.arms.all) if arm.sheet is self.sheet]
        carried = [(n, arm) for n, arm in own if arm.spell or (arm.slot != TAKEN and arm.weapon in sheet.weapons)]
        lines = [*(self._attack(*each) for each in carried), self._defence(), self._traits(), *self._points()]
        return StatBlock([*lines, *map(self._ability, sheet.abilities)], list(self._track()), _habits(sheet.tactics))

    def _lasting(self, figures: Sequence[str], arm: int | None = None, roll: str = "") -> list[int]:
        """What its abilities add to these: when it attacks with an arm, or else whatever comes at it."""
        by, to = (self.foe, self.me) if arm is None else (self.me, self.foe)
        a = Attack(self.s, attacker=by, target=to, arm=by.get("weapon") if arm is None else arm, mods=Mods())
        tags = frozenset(figures)
        seen = Roll(a, roller=self.me, opponent=self.foe, purpose=roll, level=0, tags=tags, mods=Mods()) if roll else a
        found = []
        for owned in (each for figure in figures for each in index_of(a).modifiers.get(figure, ())):
            words = _USUALLY_TRUE.sub("", f"{owned.rule.form.condition} {owned.rule.form.by}".lower())
            if not (owned.rule.mark or _OF_THE_MOMENT.search(words) or (arm is None and _OF_THE_BLOW.search(words))):
                found += (amounts := [one(owned.rule.by(v)) for v in owned.views(seen, True, self.me, self.foe)])
                self.counted.update([owned.ability.label] * any(amounts))
        return found

    def _roll(self, level: int, mods: Mods, tags: Sequence[str], arm: int | None = None) -> str:
        for halves in self._lasting([*tags, "any_roll"], arm, tags[0]):
            mods.add(halves)
        if rolls.is_hampered(self.s.rules, frozenset(tags)):
            rolls.hamper(self.s, mods, self.me)
        halves = one(mods.halves(self.s.rules))
        whole = int(halves / 2)
        return level_word(level + whole) + f" {modifier_word(halves - 2 * whole)}" * bool(halves % 2)

    def _attack(self, number: int, arm: Arm) -> str:
        weapon, rules = arm.weapon, self.s.rules
        skill = self._roll(arm.skill, Mods().add_all(attack_modifiers(lambda read: read(arm))), ["attack"], number)
        value = arm.effect_value + sum(self._lasting(["effect_value"], number))
        count, sides, added = (arm.spell and arm.spell.dice) or rules.damage_dice[rung(value)]
        damage = f"{dice_word((count, sides, added + sum(self._lasting(['damage'], number))))} damage"
        damage += f", +1 against {weapon.bonus_against}" * bool(rules.weapon_bonus and weapon.bonus_against)
        reload = {MOVE: "a move", STANDARD: "two standard actions" if arm.reloads > 1 else "a standard action"}
        parts = [
            f"{skill} against {'Willpower' if arm.by_will else 'Evasion'}" if arm.spell else skill,
            damage,
            "no Effect Points" if arm.spell and arm.spell.dice else f"Effect Value {level_word(value)}",
            f"range {'/'.join(map(str, weapon.range))}" if weapon.range else f"reach {arm.reach}" * (arm.reach > 1),
            f"reloads with {reload[arm.reload]}" if arm.reload in reload else "",
            "ignores shields" * weapon.ignores_shields,
        ]
        return f"{weapon.name}: {'; '.join(filter(None, parts))}"

    def _defence(self) -> str:
        sheet, worn = self.sheet, defence.protection(self.s, self.me)
        evasion = self._roll(sheet.level("evasion"), Mods().add_all(worn.evasion_modifiers()), ["evasion", "defense"])
        armor = sheet.armor.name if sheet.armor else "unarmored"
        armor += f", {sheet.armor.type}" if sheet.armor and sheet.armor.type not in armor.lower() else ""
        parts = [f"Evasion {evasion}", f"DDF {one(worn.ddf()) + sum(self._lasting(['ddf']))} ({armor})"]
        if resist := sum(self._lasting(["resist"])) + (sheet.armor.resist if sheet.armor else 0):
            parts.append(f"Resist {resist:+}")
        if sheet.shield or sheet.tactics.block != "never":
            a = Attack(self.s, attacker=self.foe, target=self.me, arm=self.foe.get("weapon"), mods=Mods())
            skill, mods = one(defence.block_skill(a, self.me)), defence.block_modifiers(a, self.me)
            block = self._roll(skill, mods, ["block", "melee", "defense"], one(self.me.get("weapon")))
            shield = f" ({sheet.shield.name.removesuffix(' Shield')} shield)" if sheet.shield else ""
            parts.append(f"Block {block}{shield}")
        if sheet.cover is not None:
            ddf, resists = self.s.terms.cover[rung(sheet.cover) - 1]
            parts.append(f"until it moves, cover against missiles of {ddf:+} DDF and {resists:+} Resist")
        parts += [f"{level_word(sheet.concealment)} concealment"] if sheet.concealment is not None else []
        return f"Defense: {'; '.join(parts)}"

    def _traits(self) -> str:
        sheet = self.sheet
        names = dict.fromkeys([*_TRAITS, *(name for name in sheet.traits if name not in _SHOWN_ELSEWHERE)])
        rolled = {name: self._roll(sheet.level(name), Mods().add(sheet.nudges.get(name, 0)), [name]) for name in names}
        levels = [f"{name.title()} {own}" for name, own in rolled.items() if own != "Fair" or name not in BASIC_TRAITS]
        levels += [f"Sanity {SANITY[sheet.sanity]}"] * (sheet.sanity != 1) + [f"Scale {sheet.scale:+}"] * bool(
            sheet.scale
        )
        squares = one(state.speed(self.s, self.me, hampered=False, free=True))
        return f"Moves: {squares} squares; {', '.join([*levels, 'other basic traits Fair'])}"

    def _points(self) -> list[str]:
        held = {pool: starting_points(self.sheet, pool) for pool in ("experience", "hero", "fudge", "planning")}
        pools = [f"{count} {POOLS[pool].removesuffix(' Points')}" for pool, count in held.items() if count]
        return [f"Points: {', '.join(pools)}"] * bool(pools)

    def _ability(self, ability: Ability) -> str:
        form = ability.entry.form
        about = form.about.replace("what is in the brackets", "the harm named").replace("in the brackets", "named")
        unsaid = {
            name: value
            for name, value in form.numbers.items()
            if value not in about and _IN_WORDS.get(value, value) not in about.lower() and value != "1"
        }
        figures = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in unsaid.items())
        is_implied = form.choice in ("harm", "level", "number") and form.default and not ability.choice
        label = f"{ability.label} ({form.default})" if is_implied else ability.label
        remarks = [f"({figures})"] * bool(figures) + ["Counted above."] * (ability.label in self.counted)
        return " ".join([f"{label}:", about, *remarks, *["Used up."] * (ability.label in self.sheet.start.used)])

    def _track(self) -> Iterator[Boxes]:
        sheet, rules, track = self.sheet, self.s.rules, self.s.tables.wounds
        marked, least = track.states[track.state_of(sheet.start.wounds)], (1, *rules.wound_thresholds[sheet.durability])
        eased = min(max(permanent(sheet, "pain_tolerance"), 0), 3)
        for level in range(SCRATCH, DEAD):
            low, high = least[level - 1], least[level] - 1 if level < len(least) else None
            damage = f"{low}+" if high is None else str(low) if low == high else f"{low}-{high}" if low < high else "–"
            penalty = LIGHT <= level <= CRITICAL and (*[0] * eased, *rules.wound_penalties)[level - LIGHT]
            rule = damage + (f", {modifier_word(penalty)}" if penalty else "")
            yield Boxes(WOUNDS[level], rule, rules.wound_boxes[level - 1], marked[level])
        penalties = ("none", *map(modifier_word, rules.fatigue_penalties), "Spent")
        pips = [(level, len(list(same))) for level, same in groupby(pip_levels(sheet.endurance))]
        steps = (f"{penalties[level]} at {sum(n for _, n in pips[:level]) + 1}" for level, _ in pips[1:])
        yield Boxes("Endurance lost", ", ".join(steps), sum(n for _, n in pips), sheet.start.endurance_lost)


def _habits(tactics: Tactics) -> dict[str, str]:
    bought = tactics.effects if isinstance(tactics.effects, str) else ""
    buying = {
        "damage": "put(s) every Effect Point into damage",
        "greedy": "",
        "": "",
        "random": "buy(s) effects at random",
    }
    habits = {
        "target": aim_habit(tactics.target),
        "effects": buying.get(bought, f"spend(s) Effect Points on {bought.title()} first"),
        "turn": f"begin(s) each turn with {', '.join(step.action for step in tactics.turn[:4])}" * bool(tactics.turn),
        "stance": f"keep(s) to the stance `{tactics.stance}`" * (tactics.stance not in (SENSIBLE, "advance")),
        "finish_off": "finish(es) off the fallen" * tactics.finish_off,
        "flee_at": f"flee(s) at a {WOUNDS[tactics.flee_at]} wound" * bool(tactics.flee_at),
        "surrender_at": f"surrender(s) at a {WOUNDS[tactics.surrender_at]} wound" * bool(tactics.surrender_at),
    }
    return {key: words for key, words in habits.items() if words}
