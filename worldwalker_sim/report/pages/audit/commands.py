"""The commands that give an audit's figures again."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from worldwalker_sim.analysis.balance.audit.figures import BUILDS, PACE, ROUNDS, AuditFigure
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.rulesets import DEFAULT
from worldwalker_sim.scenario.everyone import EVERYONE
from worldwalker_sim.scenario.scalars import as_one_item


@dataclass(frozen=True)
class Reproduction:
    """All that an audit was given, for one set of rules."""

    game: str
    files: Sequence[Any]
    subject: str
    effort: Effort
    settings: Sequence[str] = ()
    #: Those that `check` accepts, which knows nobody of the panel.
    claims_settings: Sequence[str] = ()

    def of(self, figure: AuditFigure) -> str:
        if figure.chapter == BUILDS:
            return self.optimize()
        if figure.chapter == PACE:
            return self.sweep(*figure.names)
        # Asked for alone, a row of a long comparison would get a full rehearsal, and another figure.
        is_of_many = figure.price and figure.price.trial.is_quick and not self.effort.is_rough
        return self.compare(figure.chapter, "" if is_of_many else figure.names[0])

    def compare(self, what: str, only: str = "") -> str:
        name = as_one_item(only, ",;!")  # A shell would take the last for its own.
        return self._line("compare", what, *["--only", name] * bool(only), "--for", self.subject)

    def optimize(self) -> str:
        return self._line("optimize", "--for", self.subject)

    def sweep(self, key: str, value: str = "all") -> str:
        return self._line("sweep", "--mirror", self.subject, "--vary", f"{EVERYONE}.{key}={value}", "--measure", ROUNDS)

    def check(self) -> str:
        first, *others = self._names()
        return self._words(["check", first], others, self.claims_settings)

    def _names(self) -> list[str]:
        """What a program gave as data has no name, and must first be saved."""
        given = enumerate(self.files, 1)
        return [os.fspath(each) if isinstance(each, str | os.PathLike) else f"rules-{n}.yaml" for n, each in given]

    def _line(self, *words: str) -> str:
        return self._words(words, self._names(), self.settings)

    def _words(self, words: Sequence[str], files: Sequence[str], settings: Sequence[str]) -> str:
        effort = self.effort
        flags = [("--ruleset", self.game)] * (self.game != DEFAULT)
        flags += [*(("--with", name) for name in files), *(("--set", setting) for setting in settings)]
        given = {"--fights": effort.fights, "--precision": effort.precision, "--seed": effort.seed}
        flags += [
            (flag, f"{value:g}" if isinstance(value, float) else str(value)) for flag, value in given.items() if value
        ]
        every = ["worldwalker", *words, *(word for flag in flags for word in flag), *["--exact"] * effort.exact]
        return " ".join(map(_quoted, every))


def as_flags(settings: Sequence[str]) -> str:
    return " ".join(f"--set {_quoted(each)}" for each in settings)


def _quoted(word: str) -> str:
    """Double quotes serve in every shell, unless the word has something that they let a shell run."""
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]|\\\\|\\$', word) else f'"{word}"'
