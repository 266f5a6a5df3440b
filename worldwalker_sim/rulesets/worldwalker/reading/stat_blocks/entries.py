"""A post read line by line, each under the heading that is in force."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, tidy
from worldwalker_sim.scenario.pasted import Line
from ...model.ladder import LADDER
from ..library import POWERS
from .layouts import rearranged
from .levels import level_of, with_plain_levels
from .phrases import LISTS, PhraseReader, PostFact, label_of, split_label
from .runs import phrases_of
from .state import split_gauge
from .traits import UnclearTrait

_THINGS = (*POWERS, "gear", "weapon", "spare_weapons", "focus")


@dataclass(eq=False)
class PostEntry:
    """One line, or one cell of a table."""

    line: Line
    text: str
    follows_gap: bool
    facts: list[PostFact] = field(default_factory=list)
    #: The parts that were not understood, each with the reason if one is known.
    unread: list[tuple[str, str]] = field(default_factory=list)
    #: It has a label, a level, or is a heading: so it is part of a sheet, and no character's name.
    is_labelled: bool = False
    is_heading: bool = False
    #: It gives a level to something that is nearly a trait.
    is_unclear: bool = False


def read_entries(lines: Iterable[Line], phrases: PhraseReader) -> list[PostEntry]:
    reader, entries, follows_gap = _EntryReader(phrases), [], True
    for line in rearranged(lines, phrases):
        for text in (part for cell in line.cells for part in _NEXT_COLUMN.split(cell)):
            entries.append(reader.read(PostEntry(line, text, follows_gap)))
            follows_gap = False
        follows_gap = not line.cells
    return entries


class _EntryReader:
    def __init__(self, phrases: PhraseReader) -> None:
        self.phrases = phrases
        self.heading: str | None = None
        #: A label, or a level, that stood alone and awaits its value on the next line or in the next cell.
        self.waiting: PostEntry | None = None

    def read(self, entry: PostEntry) -> PostEntry:
        text = with_plain_levels(tidy(re.sub(r"\s*[–—](?![0-9]|M\b)\s*", " - ", entry.text)))
        waiting, self.waiting = self.waiting, None
        if waiting and self._completes(waiting, entry, text):
            return entry
        if waiting and fold(waiting.text) in _FIRST_NAMES and not waiting.text.endswith(":"):
            waiting.is_labelled = waiting.is_heading = False
        if (label := label_of(text)) and not split_gauge(text)[1]:
            entry.is_labelled = entry.is_heading = True
            if label in LISTS and (label != "attacks" or self.heading != "support" or not entry.line.is_bullet):
                self.heading = label
            else:
                self._alone(entry)
            return entry
        self._read_phrases(entry, text)
        if not entry.facts and entry.unread and len(text) < 60:
            self.waiting = entry
        if entry.line.is_prominent and not entry.is_labelled:
            self.heading = None
        return entry

    def _alone(self, entry: PostEntry) -> None:
        with suppress(Refusal):
            entry.facts = self.phrases.under("wounds", entry.text) if self.heading == "wounds" else []
        entry.unread = [] if entry.facts else [(entry.text, "It has no value.")]
        self.waiting = entry

    def _completes(self, waiting: PostEntry, entry: PostEntry, text: str) -> bool:
        """Whether this is the value of what stood alone before it."""
        label = label_of(waiting.text)
        with suppress(Refusal):
            if label and not label_of(text) and not _SEEMS_LABELLED.search(text):
                entry.facts = self.phrases.under(label, text)
            elif not label and level_of(text) and text[0].isalpha():
                entry.facts = self.phrases.rated(f"{tidy(waiting.text).rstrip(':')}: {text}", self.heading)
            else:
                return False
            waiting.facts, waiting.unread, waiting.is_labelled, entry.is_labelled = [], [], True, True
            return True
        return False

    def _read_phrases(self, entry: PostEntry, text: str) -> None:
        heading = self.heading
        # A comma may be part of a name (`Medium, Flexible`) or of an ability's description.
        with suppress(Refusal):
            label, value = split_label(text)
            if label == "name" or "," not in text.partition(":")[0].partition(" - ")[0]:
                entry.facts = self.phrases.under(label, value) if label == "name" else self.phrases.thing(text, None)
                entry.is_labelled = label == "name"
                # `Spear – Great` is an attack trait, but in a list of gear it is the weapon's Effect Value.
                if heading in _THINGS:
                    return
                if not any(fact.remark for fact in entry.facts) or entry.facts[0].path[0] in POWERS:
                    with suppress(Refusal):
                        entry.facts, entry.is_labelled = self.phrases.trait(phrases_of(text)[0], heading), True
                    return
        entry.facts = []
        pieces = phrases_of(text)
        while pieces:
            piece = pieces.pop(0)
            with suppress(Refusal):
                joined = self._phrase(f"{piece}, {pieces[0]}", heading)[1] if pieces else []
                if joined and joined[-1].path in _JOINABLE and not joined[0].remark:
                    piece = f"{piece}, {pieces.pop(0)}"
            label = split_label(piece)[0]
            try:
                label, facts = self._phrase(piece, heading)
                entry.facts += facts
                entry.is_labelled |= bool(label)
            except Refusal as refusal:
                entry.unread.append((piece, str(refusal)))
                entry.is_unclear |= isinstance(refusal, UnclearTrait)
                entry.is_labelled |= bool(label and ":" in piece) or entry.is_unclear
            heading = label if label in LISTS else heading
        # A sword that a sentence happens to mention is not part of the sheet.
        if entry.unread and not entry.is_labelled and (heading not in _THINGS or len(entry.unread) > len(entry.facts)):
            entry.facts, entry.unread = [], [(entry.text, entry.unread[0][1] if len(entry.unread) == 1 else "")]

    def _phrase(self, text: str, heading: str | None) -> tuple[str | None, list[PostFact]]:
        """The label of a phrase, if it has one, and its facts, of which `Armor: none` has none."""
        phrases, (label, value), reasons = self.phrases, split_label(text), []
        with suppress(Refusal):
            facts = phrases.trait(text, heading)
            is_gear = heading in _THINGS or (label in _THINGS and ":" in text.removesuffix(value))
            if not is_gear or facts[0].path[0] != "attacks":
                return "rated", facts
        if label in LISTS and label != "traits" and ":" in text.removesuffix(value):
            return label, self._listed(label, value)
        if label == "traits":
            # `Defense: Evasion Good`. With a level alone, as in `Defense: Good`, there is no telling which trait.
            return label, phrases.rated(text, None) if level_of(value) else self._phrase(value, "traits")[1]
        attempts: list[Callable[[], tuple[str | None, list[PostFact]]]] = [
            *([lambda: (label, phrases.under(str(label), value))] if label else []),
            *([lambda: (None, phrases.under(str(heading), text))] if heading in (*_THINGS, "wounds") else []),
            *([lambda: (None, phrases.under("wounds", text))] if heading == "traits" and _WOUND.search(text) else []),
            lambda: ("rated", phrases.rated(text, heading)),
            lambda: (None, phrases.thing(text, None)),
        ]
        for attempt in attempts:
            try:
                return attempt()
            except UnclearTrait:
                raise
            except Refusal as refusal:
                reasons.append(str(refusal))
                if label and label not in LISTS and ":" in text:
                    break
        # A guess at what was meant helps; a list of everything that there is does not.
        guesses = [reason for reason in reasons if "Did you mean" in reason]
        raise Refusal(next(filter(None, [*guesses, *reasons]), "").partition(" The choices include")[0])

    def _listed(self, label: str, value: str) -> list[PostFact]:
        with suppress(Refusal):
            if label not in ("wounds", *_THINGS):
                return self._phrase(value, label)[1]
        return self.phrases.under(label, value)


_WOUND = re.compile(r"(?i)scratch|wound|unhurt")
#: The rulebook prints two columns, and a forum turns the tab before the second one's heading into a space.
_NEXT_COLUMN = re.compile(
    rf"(?:{'|'.join(f'(?<= {word})' for word in LADDER)}) (?=(?:Defen[cs]e|Development|Language|Movement|Senses|Social"
    r"|Status|Support)$)"
)
#: Traits that, with no level after them, are somebody's name.
_FIRST_NAMES = ("will", "dodge", "sneak")
_JOINABLE = (("armor",), ("weapon",), ("items",), ("gauges", "endurance"), ("gauges", "sanity"))
_SEEMS_LABELLED = re.compile(r"\w: ")
