"""The fight that suits an entry, worked out from its rules. A built-in one and homebrew are treated alike."""

from collections.abc import Iterator, Sequence

from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.names import match
from ..model.abilities import Ability
from . import remedies
from .cues import Cues, adjustment
from .requirements import FOE, ME, Clause, Condition, read_condition
from .settings import Variant, compatible, is_day, is_setting


class Needs:
    """A need is the name of a setting, or a condition that is to hold."""

    def __init__(self, variant: Variant, ability: Ability) -> None:
        self.variant, self.entry, self.cues = variant, ability.entry, Cues(ability)
        row = adjustment(ability.entry)
        self._added, self._left_out = row.get("with", []), set(row.get("without", []))
        self._has_own_weapon = bool(self.entry.form.weapon) or "a spell" in self.cues.plain

    def suited(self, further: Sequence[str] = ()) -> Variant:
        """Raises `Refusal` where the fight cannot be altered so."""
        own = [clause for clause in self._chosen(self.cues.condition) if self._counts(clause)]
        needs = [*further, *self._added, *(need for clause in own for need in self._needs_of(clause))]
        needs += [need for cue in self.cues.plain for need in self._called_for(cue)]
        settings = compatible(filter(is_setting, needs))
        implied = [clause for need in needs if not is_setting(need) for clause in read_condition(need).clauses()]
        clauses = [clause for clause in (*own, *implied) if self._counts(clause) and remedies.has_remedy(clause)]
        variant = remedies.meeting(self.variant.suited([name for name in settings if not is_day(name)]), clauses)
        return variant.suited([*self._for_the_weapon(variant, clauses), *filter(is_day, settings)])

    def _counts(self, clause: Clause) -> bool:
        """It does not if it is left out, or asks about a weapon or a spell that the entry itself brings."""
        return self._left_out.isdisjoint(clause.cues) and not (self._has_own_weapon and _is_of_my_weapon(clause))

    def _called_for(self, cue: str) -> list[str]:
        if cue in self._left_out or cue in self.cues.provided:
            return []
        if cue.startswith("rolls ") and cue.endswith("magic"):
            return [f"me.level({cue.removeprefix('rolls ')}) >= Great"]
        needs = data_file("worldwalker", "settings")["cues"].get(cue, [])
        return [need for need in needs if need not in self._left_out]

    def _needs_of(self, clause: Clause) -> list[str]:
        needs = [need for cue in clause.cues for need in self._called_for(cue)]
        for term in () if needs else clause.terms:
            if term.is_wanted and term.fact in ("suffers", "mark.tagged") and term.word not in self.cues.tags:
                needs += self._someone_to_mark(ME if term.person == FOE else FOE, term.word)
        return needs

    def _someone_to_mark(self, person: str, tag: str) -> list[str]:
        """A cure for a poison needs a foe with the entry that poisons: the homebrew's own, if it has one."""
        entries = sorted(self.variant.view.library.catalogue.entries(None).values(), key=lambda each: each.is_built_in)
        names = [entry.name for entry in entries if any(match(tag, mark.tags) for mark in entry.form.marks.values())]
        return [f"{person}.knows({name!r})" for name in names[:1]]

    def _chosen(self, part: Condition | Clause) -> Iterator[Clause]:
        """Where any one part would do, it is the first of those that ask least of this fight."""
        if isinstance(part, Clause):
            yield part
            return
        choices = [list(self._chosen(each)) for each in part.parts]
        for clauses in choices if part.needs_all else [min(choices, key=lambda some: sum(map(self._is_unmet, some)))]:
            yield from clauses

    def _is_unmet(self, clause: Clause) -> bool:
        if not self._counts(clause):
            return False
        variant = self.variant.suited([name for name in self._added if is_setting(name) and not is_day(name)])
        if remedies.has_remedy(clause):
            return not remedies.holds(variant, clause)
        return any(not is_setting(need) or not variant.has(need) for need in self._needs_of(clause))

    def _for_the_weapon(self, variant: Variant, clauses: Sequence[Clause]) -> list[str]:
        """A magic weapon is tried at the skill of the one that it replaces, and whatever shoots is given room."""
        weapon = held = variant.view.me.weapons[0]
        if self.entry.form.weapon:
            weapon = variant.view.library.gear.weapons.named(self.entry.form.weapon)
        elif not any(map(_is_of_my_weapon, clauses)):
            return []
        needs = ["shooting" if weapon.range else "swinging"] * (bool(weapon.range) != bool(held.range))
        return needs + ["far"] * bool(weapon.range and not weapon.thrown)


def _is_of_my_weapon(clause: Clause) -> bool:
    return any(remedies.subject(term) == (ME, remedies.WEAPON) for term in clause.terms)
