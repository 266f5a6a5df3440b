"""A page's main rows as a pandas DataFrame."""

import pandas

from worldwalker_sim.analysis.deadliness import RATINGS, STALEMATE
from worldwalker_sim.report.page import Page
from worldwalker_sim.report.writers.data import plain_rows

#: A stalemate comes first, so that it is never among the ratings from some one up.
_RATINGS = (STALEMATE, *RATINGS)


def data_frame(page: Page) -> pandas.DataFrame:
    """A column whose words are all on one ladder is of ordered categories."""
    rows = pandas.DataFrame(plain_rows(page.main_rows))
    for key in rows:
        words = rows[key].dropna().tolist()
        if not words or not all(isinstance(word, str) for word in words):
            continue
        if ladder := next((each for each in (*page.ladders, _RATINGS) if set(words) <= set(each)), None):
            # Levels that no row has would be gaps in a plot. Ratings are more often compared with, so all are kept.
            levels = [word for word in ladder if word in words or ladder is _RATINGS]
            rows[key] = pandas.Categorical(rows[key], levels, ordered=True)
    return rows
