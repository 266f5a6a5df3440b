"""Altering sheets and numbers until an entry's clauses hold, such as `weapon.kind(axe)` or `foe.scale >= 6`.

Each clause is asked by the rules' own code, of the fight as it starts. What changes only in play, such as a wound, has
no remedy here.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from worldwalker_sim.scenario.names import match
from ..abilities import facts, language
from ..model.ladder import ENDURANCE, SANITY, TERRIBLE, TRANSCENDENT, level_word
from ..rules.happenings import Attack, Viewpoint
from ..rules.modifiers import Mods
from .requirements import ALLY, EVERYONE, FOE, ME, Clause, Term
from .settings import Variant, with_allies, with_comrades
from .steps import rated
from .view import Edits, View, taking_up

#: A few words that follow "with", and the keys of a sheet that make them so. The mildest comes first.
Ways = Iterator[tuple[str, Mapping[str, Any]]]
WEAPON = "weapon"
_PHRASES = {ME: "with {}", FOE: "against a foe with {}", ALLY: "beside an ally with {}"}
_USUAL_WEAPONS = ("Sword", "Longbow", "Short Sword", "Javelin", "Great Sword", "Unarmed", "Crossbow", "Musket")
_WEAPON_WORDS = {"Longbow": "a bow", "Javelin": "javelins", "Unarmed": "bare hands"}
_ARMORS = ("Medium Rigid", "Light Flexible", "none")
_MOST_COMRADES, _MOST_FOES, _DISTANCES = 4, 5, (2, 4, 8, 12, 20, 30, 60)
#: These fall as a fight goes on, so a clause that wants them low needs no help.
_FALLING = re.compile(r"\w+_points|spare_\w+|(fresh_)?(endurance|sanity)|foes|\w+_within|distance")


def _nearest(now: int, low: int, high: int) -> list[int]:
    """Of two that are as near, the higher comes first."""
    return sorted(range(low, high + 1), key=lambda value: (abs(value - now), -value))


def _weapons(view: View, word: str) -> Ways:
    gear, me = view.library.gear.weapons.pieces, view.me
    for name in dict.fromkeys([*_USUAL_WEAPONS, *gear]):
        values = taking_up(view, gear[name])[0]
        # Or the row would price the lack of training as well.
        old, new = ("ranged" if each.range else "melee" for each in (me.weapons[0], gear[name]))
        if me.level(new) < me.level(old):
            values[new] = str(rated(me, old))
        words = _WEAPON_WORDS.get(name) or f"{'an' if name[0] in 'AEIOU' else 'a'} {name.lower()}"
        words += " at the same skill" * (new in values) + " (shield dropped)" * ("shield" in values)
        yield words, values


def _armors(view: View, word: str) -> Ways:
    for name in dict.fromkeys([*_ARMORS, *view.library.gear.armor.pieces]):
        yield f"{'no' if name == 'none' else name} armor", {"armor": name}


def _ddf(view: View, word: str) -> Ways:
    yield from _armors(view, word)
    yield from ((f"natural DDF {ddf}", {"ddf": ddf}) for ddf in range(2, 13, 2))


def _shields(view: View, word: str) -> Ways:
    yield "no shield", {"shield": "none"}
    if view.me.weapons[0].two_handed:
        sword, _ = taking_up(view, view.library.gear.weapons.named("Sword"))
        yield "a sword and shield", {**sword, "shield": "Light"}
    else:
        yield "a shield", {"shield": "Light"}


def _scales(view: View, word: str) -> Ways:
    for scale in _nearest(view.me.scale, -6, 12):
        yield f"scale {scale}", {"scale": scale}


def _species(view: View, word: str) -> Ways:
    yield f"the species {word}", {"species": [*view.me.kinds, word]}
    yield "no species", {"species": None}


def _knowing(view: View, word: str) -> Ways:
    entries, form = view.library.catalogue.entries(None), view.scenario.characters[view.name]
    if name := match(word, entries):
        kind = entries[name].kind
        if all(own.entry.name != name for own in view.me.abilities):
            yield name, {kind: [*getattr(form, kind), name], "focus": None, "tactics.abilities": "yes"}


def _levels(trait: str, view: View, word: str) -> Ways:
    trait = trait or word
    key = trait if trait in facts.TRAITS else f"support.{trait.title()}"
    for level in map(level_word, _nearest(view.me.level(trait), TERRIBLE, TRANSCENDENT)):
        yield f"{level} {trait.title()}", {key: level}


def _pool_levels(trait: str, pool: str, view: View, word: str) -> Ways:
    return ((words, {**values, f"start.{pool}_points": None}) for words, values in _levels(trait, view, word))


def _points(pool: str, view: View, word: str) -> Ways:
    for points in range(1, 11):
        yield f"{points} {pool.title()} Point{'s' * (points > 1)}", {f"start.{pool}_points": points}


def _grades(track: str, grades: Sequence[str], view: View, word: str) -> Ways:
    return ((f"{grade} {track.title()}", {track: grade, f"start.{track}_lost": None}) for grade in grades[1:])


def _blocking(view: View, word: str) -> Ways:
    yield "tactics that Block", {"tactics.block": "sensible"}


_OF_A_SHEET: Mapping[str, Callable[[View, str], Ways]] = {
    **{f"weapon.{fact}": _weapons for fact in facts.WEAPON if fact not in ("spell", "aimed", "attuned")},
    **dict.fromkeys(("wields", "wields_short", "shoots", "slow_to_load", "reach"), _weapons),
    **dict.fromkeys(("armor_ddf", "flexible", "rigid"), _armors),
    **{trait: partial(_levels, trait) for trait in facts.TRAITS},
    **dict.fromkeys(("experience_points", "spare_experience"), partial(_pool_levels, "experience", "experience")),
    **dict.fromkeys(("endurance", "fresh_endurance"), partial(_grades, "endurance", ENDURANCE)),
    **dict.fromkeys(("sanity", "fresh_sanity"), partial(_grades, "sanity", SANITY)),
    **{f"{pool}_points": partial(_points, pool) for pool in ("fudge", "planning")},
    "hero_points": partial(_pool_levels, "heroism", "hero"),
    "level": partial(_levels, ""),
    "squares": partial(_levels, "speed"),
    "ddf": _ddf,
    "shield": _shields,
    "scale": _scales,
    "kind": _species,
    "knows": _knowing,
    "blocks": _blocking,
}


def subject(term: Term) -> tuple[str, Any] | None:
    """What would be altered for a term. Clauses with the same one are met together, as by one weapon for them all."""
    if term.fact == "distance" and term.person != ALLY:
        return "", "distance"
    if term.fact.startswith("rules.") and term.fact != "rules.fudge_point_steps":
        return "", term.fact
    if term.fact.removesuffix("_within") in ("allies", "foes"):
        return "", "numbers"
    ways = _OF_A_SHEET.get(term.fact)
    return ways and (term.person, WEAPON if ways is _weapons else ways)


def has_remedy(clause: Clause) -> bool:
    is_wanted = any(term.is_wanted or not _FALLING.fullmatch(term.fact) for term in clause.terms)
    is_closing = any(term.fact == "distance" and not term.is_wanted for term in clause.terms)
    return is_wanted and not is_closing and all(map(subject, clause.terms))


def holds(variant: Variant, clause: Clause) -> bool:
    """For any of the foes and allies. Those `within` some squares are counted wherever they start."""
    view, start = variant.view, variant.opening
    text = re.sub(r"_within\([^)]*\)", "", clause.text)
    text = re.sub(r"\b(\w+\.)?distance\b", str(view.distance), text)
    asked = language.condition(text, replace(clause.scope, known=EVERYONE))
    places = {member.character: place for place, member in enumerate(view.scenario.members)}
    for foe, ally in product(view.foes, view.allies or [view.me]):
        who = {person: start.who(places[sheet.name]) for person, sheet in ((ME, view.me), (FOE, foe), (ALLY, ally))}
        people = {word: who[clause.people[word]] for word in language.PEOPLE}
        wielder = who[clause.people[WEAPON]]
        attack = Attack(start, attacker=wielder, target=people["foe"], arm=wielder.get("weapon"), mods=Mods())
        if asked(Viewpoint(attack, me=people["me"], foe=people["foe"], ally=people["ally"], other=people["other"])):
            return True
    return False


def meeting(variant: Variant, clauses: Sequence[Clause]) -> Variant:
    """The fight in which as many of the clauses hold as can. Where two conflict, the earlier is kept."""
    for at, clause in enumerate(clauses):
        if holds(variant, clause):
            continue
        subjects = set(map(subject, clause.terms))
        kept = [earlier for earlier in clauses[:at] if holds(variant, earlier)]
        related = [later for later in clauses[at + 1 :] if subjects.intersection(map(subject, later.terms))]
        best, most = variant, -1
        for altered in (altered for term in clause.terms for altered in _remedies(variant, term)):
            if all(holds(altered, each) for each in (clause, *kept)):
                if (met := sum(holds(altered, each) for each in related)) > most:
                    best, most = altered, met
                if met == len(related):
                    break
        variant = best
    return variant


def _remedies(variant: Variant, term: Term) -> Iterator[Variant]:
    view, (_, what) = variant.view, subject(term) or ("", "")
    if what == "distance":
        further = [far for far in _DISTANCES if far > view.distance]
        yield from (variant.altered(f"from {far} squares apart", {("distance",): far}) for far in further)
    elif what == "numbers":
        yield from _numbers(variant, term)
    elif what == term.fact:
        rule, reading = term.fact.removeprefix("rules."), "yes" if term.is_wanted else "no"
        yield variant.altered(f"under the house rule {rule}: {reading}", {("rules", rule): reading})
    else:
        sheets = {ME: [view.me], FOE: view.foes, ALLY: view.allies[:1]}[term.person]
        for ways in zip(*(_OF_A_SHEET[term.fact](view.of(sheet.name), term.word) for sheet in sheets), strict=False):
            edits: Edits = {}
            for sheet, (_, values) in zip(sheets, ways, strict=True):
                edits |= view.edits(values, sheet.name)
            yield variant.altered(_PHRASES[term.person].format(ways[0][0]), edits)


def _numbers(variant: Variant, term: Term) -> Iterator[Variant]:
    view = variant.view
    yield variant.suited(["ally"])
    for count in range(2, _MOST_COMRADES + 1):
        yield variant.altered(f"with {count} more allies", with_comrades(view, {}, count))
    for times in range(2, _MOST_FOES + 1):
        so_many = "twice" if times == 2 else f"{times} times"
        yield variant.altered(f"against {so_many} the foes", with_comrades(view, {}, 0, times))
    for count in range(1, _MOST_COMRADES + 1):
        yield variant.altered(f"with {count} more on its side", with_comrades(view, {}, count, 1))
    yield variant.altered("alone", with_allies(view, {ally.name: 0 for ally in view.allies} | {view.name: 1}))
