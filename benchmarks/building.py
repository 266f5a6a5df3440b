"""Whether `build` keeps its word, and how long it takes against `encounter ambush` in a release.

Each party is built for from an empty cache. Every line-up is then put to `encounter` as a GM would, with another seed.
`python building.py worldwalker` runs one game. It needs the git history.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from parties import GAMES, party
from whole_program import SCRATCH, Program

RELEASE = "5c25768"
RATINGS = ("Trivial", "Easy", "Moderate", "Hard", "Deadly", "Overwhelming")
#: The search was tuned on seeds under 2,000.
FIRST_SEED = 5_000
#: For each game, how many times it goes through the ratings. The parties go from 2 to 6 in turn.
ROUNDS = dict(zip(GAMES, (2, 1, 1), strict=True))


def answer(program, command, written, *flags):
    file = Path(SCRATCH.name) / "fight.json"
    file.write_text(json.dumps(written))
    return json.loads(program.python("-m", "worldwalker_sim", command, str(file), *flags, "--format", "json"))


def main(games):
    now, release, ratios, held = Program(), Program(RELEASE), [], []
    for game in games:
        before = release.seconds("encounter", "ambush")
        print(f"{game}: the release's `encounter ambush` takes {before:.1f} s", flush=True)
        for number, rating in enumerate(RATINGS * ROUNDS[game]):
            written = party(game, size := 2 + (number + GAMES.index(game)) % 5, FIRST_SEED + number)
            now.empty_the_cache()
            began = time.perf_counter()
            rows = answer(now, "build", written, "--rating", rating)["rows"]
            ratios.append((time.perf_counter() - began) / before)
            fights = [written | {"sides": {"Party": [*written["characters"]], "Foes": row["foes"]}} for row in rows]
            rated = [answer(now, "encounter", each, "--seed", "77", "--no-what-ifs")["rating"] for each in fights]
            held += [word == rating for word in rated]
            names = "; ".join(
                row["names"] + f" ({word})" * (word != rating) for row, word in zip(rows, rated, strict=True)
            )
            print(f"  {size} for {rating}: {ratios[-1]:.2f}x, {names}", flush=True)
    print(f"{sum(held)} of {len(held)} line-ups got the rating asked for (target 19 in 20)")
    within = sum(ratio <= 2 for ratio in ratios)
    print(
        f"Time: median {statistics.median(ratios):.2f}x, worst {max(ratios):.2f}x; {within} of {len(ratios)} within 2x"
    )


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES)
