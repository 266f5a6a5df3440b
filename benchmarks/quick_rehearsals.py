"""The rows of a whole `compare abilities`, which are rehearsed quickly, against the same rows with full rehearsals.

It takes about twelve minutes on two cores. The allowance for quick rehearsals was set on every fifth ability, which are
not those tried here.
"""

import json
from statistics import mean

from rehearsal_cases import ABILITIES

import worldwalker_sim as ww


def rows(**flags):
    found = json.loads(ww.compare("abilities", **flags).render("json"))["rows"]
    return {row["option"]: row for row in found if row["change"] is not None}


def main():
    quick = rows()
    full = rows(only=[name for name in ABILITIES[2::10] if name in quick])
    for field in ("change", "day_change", "win"):
        both = [(quick[name], row[field]) for name, row in full.items() if row[field] is not None]
        gaps = [100 * abs(row[field] - alone) for row, alone in both]
        within = sum(row[f"{field}_low"] <= alone <= row[f"{field}_high"] for row, alone in both)
        print(
            f"{field}: {mean(gaps):.1f} points apart, at worst {max(gaps):.1f}; {within} of {len(both)} in the interval"
        )


if __name__ == "__main__":
    main()
