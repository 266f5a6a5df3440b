"""Characters from stat blocks, as they are posted on a forum or printed in the rulebook."""

import re
from typing import Any

from worldwalker_sim.rulesets.contract.importer import Imported, PastedCharacter, Unread
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed, match
from worldwalker_sim.scenario.pasted import visible_lines
from ...rules.tracks import pip_levels
from ..character import CharacterForm
from ..library import POWERS, Library
from .blocks import Block, blocks_of, split_title
from .entries import read_entries
from .phrases import TRACKS, PhraseReader, PostFact
from .state import Gauge

_SEVERAL = {(kind,) for kind in (*POWERS, "weapon", "spare_weapons", "foci")} | {("start", "wounds")}
_SMALL_WORDS = {"the", "of", "and", "von", "van", "de"}


def read_stat_blocks(text: str, scenario: Scenario) -> Imported:
    imported = Imported()
    entries = read_entries(visible_lines(text), PhraseReader(Library(scenario)))
    built_in = list(scenario.ruleset.built_in_characters())
    for block in blocks_of(entries, built_in):
        is_sheet = any(fact.path != ("name",) for entry in block.entries if entry.is_labelled for fact in entry.facts)
        for entry in block.entries if is_sheet else filter(None, [block.title, *block.entries]):
            parts = entry.unread if is_sheet or (entry.is_labelled and entry.unread) else [(entry.text, "")]
            imported.unread += [Unread(entry.line.number, *part) for part in parts]
        if is_sheet:
            imported.sheets.append(_SheetWriter(block, imported, built_in).written())
    return imported


class _SheetWriter:
    def __init__(self, block: Block, imported: Imported, built_in: list[str]) -> None:
        self.block, self.imported, self.built_in = block, imported, built_in
        self.sheet = PastedCharacter(self._name(), {}, {})

    def written(self) -> PastedCharacter:
        keys = self.sheet.keys
        for entry in self.block.entries:
            for fact in entry.facts:
                self._add(fact, entry.line.number, entry.text)
        for track, gauge in keys.pop("gauges", {}).items():
            self._lose_pips(track, gauge)
        if unfiled := keys.pop("unfiled", {}):
            keys["support"] = keys.get("support", {}) | unfiled
            self._note(f"took {listed(unfiled)} for {'Support traits' if len(unfiled) > 1 else 'a Support trait'}.")
        weapons = keys.pop("weapon", [])
        if weapons and weapons[0].startswith("Great ") and not keys.keys() & {"melee", "attacks"}:
            self._note(f"took {weapons[0]} for a weapon. A skill is written {weapons[0].split()[1]}: Great.")
        if weapons:
            keys["weapon"] = weapons[0]
            keys |= {"spare_weapons": weapons[1:] + keys.get("spare_weapons", [])} if weapons[1:] else {}
        elif not keys.get("items") and "natural_weapon" not in keys and not match(self.sheet.name, self.built_in):
            self._note("no weapon was found, so this character fights unarmed until you add one.")
        # This leaves out `foci`: a sheet with none has all that its abilities need, and gear is seldom listed in full.
        return self.sheet._replace(keys={key: keys[key] for key in CharacterForm.valid_keys() if key in keys})

    def _name(self) -> str:
        title = self.block.title
        if title is None:
            return ""
        name, rest = split_title(next((fact.value for fact in title.facts if fact.path == ("name",)), title.text))
        if rest:
            self.imported.unread.append(Unread(title.line.number, rest, f"The name was taken to be {name}."))
        if not name.isupper() or not re.search(r"[^\W\d]{3}", name):
            return name
        words = re.split(r"([ -])", name.lower())
        return "".join(word if word in _SMALL_WORDS and n else word.capitalize() for n, word in enumerate(words))

    def _add(self, fact: PostFact, line: int, text: str) -> None:
        holder: dict[str, Any] = self.sheet.keys
        for key in fact.path[:-1]:
            holder = holder.setdefault(key, {})
        key = fact.path[-1]
        if fact.remark:
            self.imported.unread.append(Unread(line, fact.remark, f"Only {fact.value} was used."))
        if fact.path in _SEVERAL:
            if key == "wounds" or fact.value not in holder.get(key, []):
                holder.setdefault(key, []).append(fact.value)
        elif holder.setdefault(key, fact.value) != fact.value:
            self.imported.unread.append(Unread(line, text, "An earlier line says otherwise, and was used."))
        self.sheet.lines.setdefault(fact.path[0], line)

    def _lose_pips(self, track: str, gauge: Gauge) -> None:
        level = self.sheet.keys.get(track, "Standard")
        total, line = len(pip_levels(TRACKS[track].index(level))), self.sheet.lines["gauges"]
        lost = gauge.gone(gauge.total or total)
        if lost < 0:
            reason = f"{level} {track.title()} has only {total} pips."
            self.imported.unread.append(Unread(line, f"{track.title()}: {gauge.number}", reason))
        elif lost:
            self.sheet.keys.setdefault("start", {}).setdefault(f"{track}_lost", lost)
            self.sheet.lines.setdefault("start", line)
        if gauge.total not in (None, total):
            self._note(f"{level} {track.title()} has {total} pips, not {gauge.total}. Check the level.")
        if lost > 0 and (gauge.is_gone is None or gauge.is_drawn):
            reading = "filled pips for those lost" if gauge.is_drawn else f"{gauge.number} for the pips left"
            self._note(f"took {reading}, so {track.title()} starts {lost} down.")

    def _note(self, sentence: str) -> None:
        self.imported.notes.append(f"{self.sheet.name or 'The unnamed character'}: {sentence}")
