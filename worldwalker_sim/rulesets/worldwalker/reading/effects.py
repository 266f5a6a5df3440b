"""The built-in combat effects, with a scenario's new ones and its changes."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.names import find, match, quoted, unknown
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text
from ..abilities.deed_reading import Path
from ..abilities.effect_reading import EffectReader
from ..model.effect_forms import EffectForm, TierForm
from ..model.effects import DAMAGE, CombatEffect, Effects
from ..model.tactics import STRATEGIES
from ..tactics.strategies import LOWEST
from .tactics import TIER_WORDS

Written = Mapping[str, Any]
MOST_EFFECTS = 30
_NAME = re.compile(r"(?!.*(?: if | when |x ?\d))[^\W\d_][\w !'-]{0,39}", re.IGNORECASE)
_RESERVED = (*STRATEGIES, *TIER_WORDS, "all", "none")
_READING_NUMBERS = ("do", "if", "use", "worth", "tiers", "marks")
_GROUP = "This takes a group of keys, each written as `key: value`."
_STAND_IN = {"do": ["escape"]}
_DAMAGE_IS_FIXED = (
    "Damage cannot be changed or banned: it is what every spare point buys. "
    "To make it stronger or weaker, use the house rule damage_dice or wound_thresholds."
)


@cache
def _book(unconscious_cost: int) -> Effects:
    problems, found = Problems(), {}
    for name, written in data_file("worldwalker", "effects").items():
        reader = EffectReader(name, EffectForm.model_validate(written), problems, ())
        found[name.lower()] = reader.effect(written, unconscious_cost, is_new=False, is_stated=False)
    problems.refuse()
    return Effects(found)


_last_read: dict[tuple[str, int], Effects] = {}
_REMEMBERED = 16


def read_effects(new: Written, changes: Written, unconscious_cost: int, problems: Problems) -> Effects:
    """The last ones without mistakes are remembered, as a comparison reads the same homebrew hundreds of times."""
    if not (new or changes):
        return _book(unconscious_cost)
    key = repr((new, changes)), unconscious_cost
    if key not in _last_read:
        before = len(problems.found)
        effects = Effects(_Homebrew(unconscious_cost, problems).read(new, changes), key[0])
        if len(problems.found) > before:
            return effects
        if len(_last_read) >= _REMEMBERED:
            _last_read.clear()
        _last_read[key] = effects
    return _last_read[key]


class _Homebrew:
    def __init__(self, unconscious_cost: int, problems: Problems) -> None:
        self.unconscious_cost, self.problems = unconscious_cost, problems
        self.known = {effect.name: effect for effect in _book(unconscious_cost)}

    def read(self, new: Written, changes: Written) -> dict[str, CombatEffect]:
        if len(new) > MOST_EFFECTS:
            self.problems.add(("effects",), f"A scenario can have at most {MOST_EFFECTS} new effects.")
        for name in _bases_first(new):
            with self.problems.at("effects", name):
                self._check_name(name)
                # One with mistakes keeps its name, so that tactics which name it are not refused as well.
                self._add(name, _STAND_IN, ())
                self._add(name, self._new(name, new), ("effects", name))
        for name, change in changes.items():
            with self.problems.at(*(path := ("changes", "effects", name))):
                if match(name, TIER_WORDS):
                    cure = "Change its `cost`, or one of its `tiers`, as in `Knock Out: {tiers: {stun: {cost: 3}}}`."
                    raise Refusal(f"{quoted(name)} is part of Knock Out. {cure}")
                old = self.known[find(name, self.known, "effect")]
                self._add(old.name, self._altered(old.written, change or {}, path), path)
        in_order = sorted(self.known.values(), key=lambda effect: (effect.is_new, effect.key))
        return {effect.key: effect for effect in in_order}

    def _check_name(self, name: str) -> None:
        if known := match(name, self.known):
            raise Refusal(f"There is already a {quoted(known)}. Use another name, or alter it under `changes`.")
        tiers = [f"{each.name} {tier}" for each in self.known.values() for tier in (LOWEST, *each.form.tiers)]
        if match(name, [*_RESERVED, *tiers]):
            raise Refusal(f"{quoted(name)} already means something in tactics. Use another name.")
        if not _NAME.fullmatch(name):
            cure = "Use up to 40 letters, without commas, brackets, `if`, `when` or a multiple such as `x2`."
            raise Refusal(f"A list of tactics could not name {quoted(name)}. {cure}")

    def _new(self, name: str, new: Written) -> Written:
        written = new[name]
        own, path = _by_key(EffectForm, _group({} if written is None else written)), ("effects", name)
        if base := own.get("based_on"):
            others = [other for other in self.known if other != name]
            with self.problems.at(*path, "based_on"):
                if not match(base := read_text(base), others) and match(base, new):
                    raise Refusal("`based_on` goes round in a circle.")
                copied = self.known[find(base, others, "effect")].written
                return self._altered({key: copied[key] for key in copied if key != "banned"}, written, path)
            return _STAND_IN
        if not own.get("resisting") and (idle := [key for key in ("acting", "armor_resists") if key in own]):
            self.problems.add((*path, idle[0]), "Nothing resists this effect. Add `resisting`, such as [fortitude].")
        for key in ("numbers", "tiers"):
            if not isinstance(own.get(key) or {}, Mapping):
                self.problems.add((*path, key), _GROUP)
                del own[key]
        # `--set Bleed.turns=2` puts a number beside the keys, from where it replaces the one declared.
        beside = {key: own.pop(key) for key in list(own) if not EffectForm.key_for(key)}
        return self._altered(own, beside, path)

    def _altered(self, old: Written, change: Any, path: Path) -> Written:
        """The record with some keys replaced. One of its numbers or tiers may be named directly."""
        written, change = dict(old), _by_key(EffectForm, _group(change))
        numbers, tiers = (dict(old.get(key) or {}) for key in ("numbers", "tiers"))
        for key, value in change.items():
            with self.problems.at(*path, key):
                if key == "numbers":
                    for name, given in _group(value).items():
                        if not match(name, numbers) and change.keys().isdisjoint(_READING_NUMBERS):
                            raise Refusal(unknown(name, numbers, "number"))
                        numbers[match(name, numbers) or name] = given
                elif key == "tiers":
                    for name, tier in _group(value).items():
                        with self.problems.at(*path, key, name):
                            _alter_tier(tiers, name, tier)
                elif key == "based_on" and path[0] == "changes":
                    raise Refusal("`based_on` is for a new effect, under `effects`.")
                elif EffectForm.key_for(key):
                    written[key] = value
                elif number := match(key, numbers):
                    numbers[number] = value
                elif match(key, tiers):
                    _alter_tier(tiers, key, value)
                else:
                    raise Refusal(unknown(key, [*EffectForm.valid_keys(), *numbers, *tiers], "key"))
        written.pop("based_on", None)
        return written | {key: group for key, group in (("numbers", numbers), ("tiers", tiers)) if group}

    def _add(self, name: str, written: Written, path: Path) -> None:
        before, old = len(self.problems.found), self.known.get(name)
        form = self.problems.read(EffectForm, written, *path)
        if form is None or len(self.problems.found) > before:
            return
        if old and old.key == DAMAGE:
            if form.model_copy(update={"about": old.form.about}).model_dump() != old.form.model_dump():
                raise Refusal(_DAMAGE_IS_FIXED)
            return
        if form.resisting and not form.acting:
            self.problems.add((*path, "acting"), "An effect that is resisted needs an Acting Value.")
        for number in form.numbers:
            if EffectForm.key_for(number) or match(number, form.tiers):
                cause = f"{quoted(number)} is already a key or a tier of this effect. Give the number another name."
                self.problems.add((*path, "numbers", number), cause)
        reader = EffectReader(name, form, self.problems, path)
        effect = reader.effect(written, self.unconscious_cost, is_new=not old or old.is_new, is_stated=True)
        if len(self.problems.found) == before:
            self.known[name] = effect


def _bases_first(new: Written) -> list[str]:
    """So that the order in which they are written changes nothing."""

    def ancestors(name: str) -> int:
        line = [name]
        while isinstance(record := new[line[-1]], Mapping):
            base = next((match(str(record[key]), new) for key in record if EffectForm.key_for(key) == "based_on"), None)
            if not base or base in line:
                break
            line.append(base)
        return len(line)

    return sorted(list(new)[:MOST_EFFECTS], key=ancestors)


def _group(written: Any) -> Written:
    if not isinstance(written, Mapping):
        raise Refusal(_GROUP)
    return written


def _by_key(form: type[EffectForm | TierForm], written: Written) -> dict[str, Any]:
    """With the form's keys spelled properly. Of two spellings the later wins, as it may come of a later file."""
    return {form.key_for(key) or key: value for key, value in written.items()}


def _alter_tier(tiers: dict[str, Any], name: str, change: Any) -> None:
    def keys(tier: Any) -> dict[str, Any]:
        return _by_key(TierForm, tier if isinstance(tier, Mapping) else {} if tier is None else {"cost": tier})

    known, new = match(name, tiers), keys(change)
    if not known and "do" not in new:
        raise Refusal(f"{unknown(name, tiers, 'tier')} A new tier needs a `do`.")
    prices = {"cost", "extra"} if new.keys() & {"cost", "extra"} else set()
    old = keys(tiers[known]) if known else {}
    tiers[known or name] = {key: old[key] for key in old if key not in prices} | new
