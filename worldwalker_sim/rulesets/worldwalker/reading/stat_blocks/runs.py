"""A line that runs several things together, cut into phrases that each have one name and its level."""

import re

from worldwalker_sim.scenario.scalars import split_list
from ...model.ladder import LADDER
from .levels import LEVEL, NUMBER, WORD, level_of
from .traits import trait_key

#: Where one trait ends and the next begins without a comma: `Melee: Great Weapon: Sword`, `Melee Good / Ranged Fair`.
_RUN_ON = re.compile(
    rf"(?i) / (?=[a-z]{{3}})|(?:{'|'.join(f'(?<=[:-] {word})' for word in LADDER)})\.? (?=[a-z][a-z ]{{2,20}}(?::| - ))"
)
_LEVELS = re.compile(rf"(?i)({WORD}|{NUMBER})(?![^()]*\))")
_JOINT = re.compile(r"(?i)^(?:[\s.:=/&-]|(?:and|at|in)\b)+|(?:[\s.:=/&-]|\band)+$")
_LEVEL_FIRST = re.compile(rf"(?i)(?P<label>[a-z ]+: )?(?P<level>{LEVEL})\s*(?::|=|\.{{2,}}|-+ )\s*(?P<name>.+)")
_LEVEL_LAST = re.compile(rf"(?i)(?P<name>[^:]+?)(?::| -) (?P<level>{LEVEL})")


def phrases_of(text: str) -> list[str]:
    pieces = [phrase for piece in split_list(text, ",;") for part in _RUN_ON.split(piece) for phrase in _apart(part)]
    return _shared_backward(_shared_forward(pieces))


def _apart(piece: str) -> list[str]:
    """`Melee Great Evasion Good`, `Great Melee and Good Evasion`."""
    parts = _LEVELS.split(piece)
    names, levels = [_JOINT.sub("", name) for name in parts[::2]], parts[1::2]
    names = names[:-1] if names[0] else names[1:]
    is_run = len(levels) > 1 and all(names) and not (_JOINT.sub("", parts[0]) and _JOINT.sub("", parts[-1]))
    if not is_run or not any(map(trait_key, names)):
        return [piece]
    return [f"{name}: {level}" for name, level in zip(names, levels, strict=True)]


def _shared_forward(pieces: list[str]) -> list[str]:
    """`Great: Melee, Evasion`."""
    phrases, level = [], None
    for piece in pieces:
        found = _LEVEL_FIRST.fullmatch(piece)
        if found and (level := level_of(found["level"])):
            piece = f"{found['label'] or ''}{found['name']}"
        elif ":" in piece or _LEVELS.search(piece):
            level = None
        phrases.append(f"{re.sub('(?i)^and ', '', piece).rstrip('.')}: {level}" if level else piece)
    return phrases


def _shared_backward(pieces: list[str]) -> list[str]:
    """`Melee, Ranged: Great`, and `Melee, Great`."""
    phrases: list[str] = []
    for piece in reversed(pieces):
        following = phrases[-1] if phrases and trait_key(piece) else ""
        if level_of(following) and not any(map(level_of, phrases[-2:-1])):
            phrases[-1] = f"{piece}: {following}"
        elif found := _LEVEL_LAST.fullmatch(following):
            phrases.append(f"{piece}: {found['level']}")
        else:
            phrases.append(piece)
    return phrases[::-1]
