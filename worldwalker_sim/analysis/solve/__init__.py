"""The best way to play: solved where the fight is small enough, and searched for where it is not."""

from collections.abc import Sequence

from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.solve.answer import Answer
from worldwalker_sim.analysis.solve.question import SolveQuestion
from worldwalker_sim.analysis.solve.searching import searched
from worldwalker_sim.analysis.solve.solving import Solution
from worldwalker_sim.engine.exact import TooLarge
from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario


def best_play(
    scenario: Scenario, name: str | None, effort: Effort, *, both: bool, effects: Sequence[str], search: bool
) -> Answer:
    if search and effort.exact:
        raise Refusal("--exact asks for a proof and --search for a search. Give only one of them.")
    with Pool(effort.workers, effort.engine) as pool:
        question = SolveQuestion(scenario, name, effects, both, effort, pool)
        cause = "it is more than a single duel"
        if question.is_duel and not search:
            try:
                if not (solution := _solved(question)).is_below_the_default or question.chosen_menu:
                    return solution.answer()
                cause = "its stated tactics do better than any card on the menu"
            except TooLarge as too_large:
                cause = too_large.cause
        if effort.exact:
            raise Refusal(f"This fight is too large to solve: {cause}. Leave out --exact to search by simulation.")
        return searched(question, "" if search else cause)


def _solved(question: SolveQuestion) -> Solution:
    """Where the default does better by buying what is off the usual menu, that is put on it."""
    solution = Solution(question)
    if solution.is_below_the_default and not question.chosen_menu and question.widen_menu():
        return Solution(question)
    return solution
