"""For a game that has a distance between its sides, and no grid."""

from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.problems import Problems


def note_squares(scenario: Scenario, problems: Problems, instead: str) -> None:
    """Notes every `at` as a mistake. `instead` is the sentence that says what the game has."""
    for member in scenario.members:
        if member.square is not None and member.copy == 1:
            path = ("sides", scenario.sides[member.side], member.character, "at")
            problems.add(path, f"Squares belong to Worldwalker. {instead}")
