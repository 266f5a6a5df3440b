"""Write vocabulary.md and catalogue.md from the program itself: `python docs/generate.py`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import worldwalker_sim as ww
from worldwalker_sim.rulesets.worldwalker.abilities import facts
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import KINDS, Catalogue
from worldwalker_sim.rulesets.worldwalker.abilities.verbs import VERBS
from worldwalker_sim.rulesets.worldwalker.model import hook_points
from worldwalker_sim.rulesets.worldwalker.model.abilities import Entry
from worldwalker_sim.rulesets.worldwalker.model.ability_forms import STATUSES
from worldwalker_sim.rulesets.worldwalker.rules.points import POOLS

NOTICE = "<!-- Written by docs/generate.py. Change the program and run that again, rather than editing this page. -->"
VALUES = {
    "number": "a number, a level or a sum, such as `2`, `Great` or `1 + margin`",
    "count": "the same, from -100 to 100",
    "modifier": "a number, `+M` or `-M`",
    "condition": "a test made of facts",
    "dice": "such as `2d6` or `1d8+1`",
    "trait": "a trait such as `willpower`, or a level such as `Superb`",
    "person": "`me`, `foe`, `ally` or `other`",
    "pool": ", ".join(f"`{pool}`" for pool in POOLS),
    "mark": "the name of one of the entry's own marks",
    "verbs": "a list of further verbs",
    "spell": "`effect_value` or `damage`, with `range`, and optionally `trait` and `against`",
    "word": "a name",
}


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(" ".join(cell.split()) for cell in line) + " |" for line in lines)


def moment_table(head: str, meaning: str, among: Mapping[str, hook_points.HookPoint]) -> str:
    rows = ((f"`{name}`", moment.about, ", ".join(sorted(moment.known))) for name, moment in among.items())
    return table((head, meaning, "Knows"), rows)


def word_table(head: str, among: Mapping[str, str]) -> str:
    return table((head, "Meaning"), ((f"`{name}`", about) for name, about in among.items()))


def fact_table(prefix: str, among: Mapping[str, facts.Fact]) -> str:
    def row(name: str, fact: facts.Fact) -> tuple[str, str, str]:
        brackets = f"({', '.join(fact.takes.split())})" if fact.takes else ""
        return f"`{prefix}{name}{brackets}`", fact.about, ", ".join(fact.needs.split())

    return table(("Fact", "Meaning", "Needs"), (row(*pair) for pair in among.items()))


def option(name: str, description: str) -> str:
    kind, optional, default = description.partition("=")
    kind, _, knows = kind.partition(" with ")
    notes = [f"default {default}" if default else "optional"] * bool(optional)
    notes += [f"also knows {', '.join(knows.split())}"] * bool(knows)
    kind = re.sub(r"\bdeeds\b", "verbs", kind).replace("|", " / ")
    return f"`{name.rstrip('_')}`: {kind}" + (f" ({'; '.join(notes)})" if notes else "")


def verb_table(special: bool) -> str:
    rows = (
        (
            f"`{name}`",
            verb.about,
            "<br>".join(option(*pair) for pair in verb.options.items()),
            ", ".join(verb.needs.split()),
        )
        for name, verb in sorted(VERBS.items())
        if verb.special is special
    )
    return table(("Verb", "What it does", "Options", "Needs"), rows)


def vocabulary() -> list[str]:
    return [
        "# Vocabulary of homebrew",
        "Every word that a Worldwalker ability, item, ritual or [combat effect](effects.md) can use."
        " [Homebrew](homebrew.md) teaches how they fit together.",
        "A rule can use a fact or a verb only where all that it **needs** is among what the rule's moment **knows**. An"
        " action knows foe, turn and plan, and ally if that is its target. A switch knows foe. `of: ally` and"
        " `of: team` add ally, `of: foe` adds foe, and a mark's rules add other. Whatever knows hit knows margin,"
        " and every `do` knows paid. Events that know even_down also happen to someone who is out of the fight."
        " A combat effect knows foe, attack and hit, and its `do` knows effect as well.",
        "## Events",
        'For `on`. "It" is the owner, or with `of` one of its allies or foes.',
        moment_table("Event", "When", hook_points.EVENTS),
        "## Things to modify",
        "For `modifies`.",
        "### Rolls",
        "These bonuses and penalties pair like any others, and may be `+M` or `-M`.",
        moment_table("Roll", "Covers", hook_points.ROLLS),
        "### Sums",
        moment_table("Sum", "What is added to", hook_points.SUMS),
        "### Levels",
        "Here `by` is a level, such as `Great`.",
        moment_table("Level", "What is set", hook_points.LEVELS),
        "### Settled before the fight",
        "Their `if` and `by` may ask only about the owner's traits and, where the weapon is held, about that.",
        moment_table("Figure", "What is added to", hook_points.PERMANENT),
        "## Switches",
        "For `grants`.",
        word_table("Switch", hook_points.SWITCHES),
        "## Durations",
        "For a mark's `lasts`.",
        word_table("Duration", hook_points.LASTS),
        "## Verbs",
        "For `do`. A verb's first option may be written alone, as in `bonus: +2`.",
        verb_table(special=False),
        "These each serve one or two built-in entries, but anyone may use them:",
        verb_table(special=True),
        table(("An option that takes", "Is given"), VALUES.items()),
        "## Facts",
        "For `if`, `use` and any number. A fact that is true counts as 1, and one that is false as 0.",
        "### About a person",
        "Write `foe.`, `ally.` or `other.` in place of `me.` to ask about someone else.",
        fact_table("me.", facts.PERSON),
        "### About the weapon",
        "The weapon of the attack if there is one, and otherwise the one in my hand.",
        fact_table("weapon.", facts.WEAPON),
        "### About the moment",
        fact_table("", facts.OTHERS),
    ]


def entry_row(entry: Entry) -> tuple[str, str, str, str]:
    name = f"{entry.name} (*{entry.form.choice}*)" if entry.form.choice else entry.name
    about = entry.form.about + (f" Focus: {', '.join(entry.form.needs)}." if entry.form.needs else "")
    return name, about, ", ".join(f"`{key}` {value}" for key, value in entry.form.numbers.items()), entry.form.caveat


def catalogue() -> list[str]:
    kinds = {kind: list(Catalogue().entries(kind).values()) for kind in KINDS}
    counts = (
        [kind.title(), *(str(sum(entry.form.status == status for entry in entries)) for status in STATUSES)]
        for kind, entries in kinds.items()
    )
    parts = [
        "# Catalogue of abilities, items and rituals",
        'Everything built in for Worldwalker. `worldwalker show "Power Attack"` prints an entry\'s rules, and any of'
        " its numbers can be [changed](homebrew.md#changing-a-built-in-entry). A word in brackets is what a character"
        " chooses. A caveat says where the simulation departs from the book or goes beyond it. Rituals count as cast"
        " beforehand.",
        table(("", *(status.capitalize() for status in STATUSES)), counts),
    ]
    for kind, entries in kinds.items():
        played = [entry_row(entry) for entry in entries if entry.form.status == "simulated"]
        rest = [(e.name, e.form.about, e.form.status, e.form.reason) for e in entries if e.form.status != "simulated"]
        parts += [f"## {kind.title()}", table(("Simulated", "What it does", "Numbers", "Caveat"), played)]
        parts += [table(("Left out of fights", "What it does", "Status", "Why"), rest)]
    return parts + combat_effects()


def combat_effects() -> list[str]:
    keys = ("name", "about", "cost", "tiers", "acting", "resisting")
    rows = ([str(row[key]) for key in keys] for row in ww.built_in("effects")["rows"])
    return [
        "## Combat effects",
        "What Effect Points buy. [Combat effects](effects.md) says how to change them, and what the values mean.",
        table(("Effect", "What it does", "Cost", "Higher tiers", "Acting Values", "Resisting Values"), rows),
    ]


def pages() -> dict[Path, str]:
    written = {"vocabulary.md": vocabulary(), "catalogue.md": catalogue()}
    return {Path(__file__).parent / name: "\n\n".join([*parts, NOTICE]) + "\n" for name, parts in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
