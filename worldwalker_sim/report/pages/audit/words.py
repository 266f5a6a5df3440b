"""An audit's figures in words: what each is of, its size with its margin, and the setting that it holds in."""

from collections.abc import Sequence

from worldwalker_sim.analysis.balance.audit.chapters import Chapters, key_of
from worldwalker_sim.analysis.balance.audit.figures import (
    BUILDS,
    CHANGE,
    DEAD,
    DEADLY,
    ENDLESS,
    LIMITS,
    PACE,
    ROUNDS,
    SLOW,
    UNBEATEN,
    WIN,
    AuditFigure,
)
from worldwalker_sim.analysis.balance.builds.space import piece_in_words
from worldwalker_sim.analysis.balance.compare import RULES
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import numbers
from worldwalker_sim.report.numbers import Unit
from worldwalker_sim.report.pages.balance.settings_apart import only_against
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import capitalized

_TITLES = {RULES: "Rulings", "effects": "Combat effects", BUILDS: "The strongest builds", PACE: "Length and deadliness"}


def title(chapter: str) -> str:
    return _TITLES.get(chapter, chapter.capitalize())


def unit(measure: str) -> Unit:
    return "points" if measure == CHANGE else "number" if measure == ROUNDS else "percent"


def amount(value: Interval, measure: str, margin: bool = True) -> str:
    """As in "+12 points (+10 to +14)", "8.1 rounds (7.9 to 8.3)", "52% (50 to 54)"."""
    return _with_noun(value, unit(measure), {CHANGE: " points", ROUNDS: " rounds"}.get(measure, ""), margin)


def shift(change: Interval, measure: str) -> str:
    """A move in a figure of this measure."""
    return _with_noun(change, "signed", " rounds") if measure == ROUNDS else _with_noun(change, "points", " points")


def _with_noun(value: Interval, kind: Unit, noun: str, margin: bool = True) -> str:
    size, bracket, rest = numbers.estimate(value, kind, interval=margin).partition(" (")
    return size + (noun.removesuffix("s") if size.lstrip("+-") == "1" else noun) + bracket + rest


def limit(flaw: str) -> str:
    if flaw == SLOW:
        return f"{LIMITS[flaw]:g} rounds"
    return f"{100 * LIMITS[flaw]:g}" + ("%" if flaw in (UNBEATEN, DEADLY, ENDLESS) else " points")


def name(figure: AuditFigure, chapters: Chapters) -> str:
    """As a label."""
    return figure.names[0] if figure.chapter == RULES else capitalized(thing(figure, chapters))


def thing(figure: AuditFigure, chapters: Chapters) -> str:
    """Its name within a sentence."""
    if figure.chapter == BUILDS:
        return " with ".join(figure.names) or "the strongest build found"
    if figure.chapter == PACE:
        return piece_in_words(*figure.names)
    is_gear = chapters.own_piece(figure.chapter)
    if is_gear:
        return piece_in_words(key_of(figure.chapter), figure.names[0])
    # What is bought with points comes in different sizes, as a score that goes from 14 to 15.
    size = figure.row.candidate.note if figure.row and figure.price and figure.row.candidate.cost else ""
    return figure.names[0] + f" ({size})" * bool(size)


def own_piece(chapters: Chapters, what: str) -> str:
    return (own := chapters.own_piece(what)) and piece_in_words(key_of(what), own)


def scene(chapters: Chapters) -> str:
    """What the rules being audited lay down for every fight, where a plain one has the game's defaults."""
    fight = chapters.baseline.fights[0]
    start, surprised = fight.formations[0], fight.stated.get("surprised")
    ground = f"on {start.map}" if start.map else apart([fight]) * start.is_stated
    return ", ".join(filter(None, [ground, "with a surprise" * bool(surprised)]))


def plain(chapters: Chapters) -> str:
    return scene(chapters) or "in a plain fight"


def setting(figure: AuditFigure, chapters: Chapters) -> str:
    """Whole, so that it can be read without the rest of the report."""
    baseline, subject = chapters.baseline, chapters.baseline.character
    if figure.chapter == PACE:
        return "; ".join(filter(None, [f"{subject} against a copy of itself", scene(chapters), figure.setting]))
    against = f"{subject} " + (only_against(figure.against, baseline.panel) or f"against {baseline.against}")
    if figure.chapter == BUILDS:
        fights = chapters.builds.strongest.fights
        start = scene(chapters) if fights[0].formations[0].map else apart(fights)
        return f"{against}{f' {figure.setting}' * bool(figure.setting)}, {start}"
    return f"{against}, {figure.setting or plain(chapters)}"


def apart(fights: Sequence[Scenario]) -> str:
    *nearer, farthest = sorted({fight.distance for fight in fights})
    return f"from {numbers.listed([*map(str, nearer), numbers.counted(farthest, fights[0].ruleset.unit)], 'or')} apart"


def what_it_is(figure: AuditFigure, chapters: Chapters) -> str:
    """The subject of a sentence about the figure: "The worth of Mace over Sword"."""
    it = thing(figure, chapters)
    if figure.chapter == PACE:
        opening = {ROUNDS: "The mean length of a fight", DEAD: "Each fighter's chance to end dead or dying"}
        return f"{opening.get(figure.measure, 'The chance of a stalemate')} when both have {it}"
    if figure.chapter == BUILDS:
        return f"The worth of {it} in the strongest build" if figure.names else f"The win chance of {it}"
    if figure.measure == WIN:
        return f"The win chance of {chapters.baseline.character} with {it}"
    if figure.chapter == RULES:
        return f"The effect of the ruling “{it}”"
    rival = own_piece(chapters, figure.chapter) or "more damage" * (figure.chapter == "effects")
    return f"The worth of {it}" + f" over {rival}" * bool(rival)
