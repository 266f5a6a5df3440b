"""A ranking whose rows were played in different settings, in blocks, since only rows of one setting compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from worldwalker_sim.report.chart_specs import Estimate

AS_IT_STANDS = "In the fight as it stands"
EACH_ALONE = "Each in a setting of its own (not ranked)"


def by_setting(rows: Sequence[Estimate], settings: Sequence[str]) -> list[Estimate]:
    """The fight as it stands, then each shared setting from the commonest, then the rest in alphabetical order."""
    if not any(settings):
        return list(rows)
    counts, pairs = Counter(settings), list(zip(rows, settings, strict=True))
    shared = ["", *(setting for setting, count in counts.most_common() if setting and count > 1)]
    blocks = [
        replace(row, heading=block[:1].upper() + block[1:] or AS_IT_STANDS)
        for block in shared
        for row, setting in pairs
        if setting == block
    ]
    alone = [
        replace(row, note=setting, heading=EACH_ALONE * (len(rows) > 1))
        for row, setting in pairs
        if setting not in shared
    ]
    return blocks + sorted(alone, key=lambda row: row.label.casefold())
