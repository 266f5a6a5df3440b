"""The keys of an ability, item or ritual."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.scenario.forms import Form, Listed, Text, Texts, YesNo, one_of
from .gear import FOCI
from .hook_points import EVENTS, LASTS, MADE, STATS, SWITCHES

STATUSES = ("simulated", "no combat effect", "not simulated")


class RuleForm(Form):
    """A modifier (`modifies`, `by`), a switch (`grants`), a trigger (`on`, `do`) or an action (`action`, `do`)."""

    aliases: ClassVar = {"modify": "modifies", "grant": "grants", "costs": "cost", "trigger": "on"}

    modifies: Annotated[str, one_of("thing to modify", STATS)] = ""
    by: Text = ""
    grants: Annotated[tuple[Annotated[str, one_of("switch", SWITCHES)], ...], Listed] = ()
    on: Annotated[str, one_of("event", EVENTS)] = ""
    of: Annotated[str, one_of("person", ("me", "ally", "team", "foe"))] = "me"
    action: Annotated[str, one_of("action", ("free", "minor", "move", "standard"))] = ""
    when: Annotated[str, one_of("time", ("first", "main", "last"))] = ""
    target: Annotated[str, one_of("target", ("foe", "any foe", "ally", "fallen ally"))] = "foe"
    range: Text = ""
    condition: Text = Field("", alias="if")
    use: Text = ""
    cost: dict[Text, Text] = Field(default_factory=dict)
    paid_by: Annotated[str, one_of("payer", ("me", "ally", "teammate"))] = "me"
    limit: Annotated[str, one_of("limit", ("round", "encounter", "day"))] = ""
    priority: Text = "0"
    defensive: YesNo = False
    hostile: YesNo | None = None
    aimed: YesNo | None = None
    even_down: YesNo = False
    quiet: YesNo = False
    do: Any = None

    @property
    def timing(self) -> str:
        """When in the turn an action is considered."""
        return self.action and (self.when or ("main" if self.action == "standard" else "first"))


class MarkForm(Form):
    shorthand = "lasts"

    lasts: Annotated[str, one_of("duration", LASTS)]
    tags: Texts = ()
    start: Text = "0"
    makes: Annotated[str, one_of("condition", MADE)] = ""
    stacks: YesNo = True
    rules: tuple[RuleForm, ...] = ()


class EntryForm(Form):
    aliases: ClassVar = {"description": "about", "copy": "based_on"}

    based_on: Text = ""
    about: Text = ""
    status: Annotated[str, one_of("status", STATUSES)] = "simulated"
    reason: Text = ""
    caveat: Text = ""
    choice: Annotated[str, one_of("choice", ("weapon", "trait", "species", "character", "harm", "level", "number"))] = (
        ""
    )
    default: Text = ""
    needs: Annotated[tuple[Annotated[str, one_of("focus", FOCI)], ...], Listed] = ()
    requires: Texts = ()
    duration_hours: Text = ""
    weapon: Text = ""
    magic: YesNo = False
    monstrous: YesNo = False
    deals: Texts = ()
    keep: dict[Text, Text] = Field(default_factory=dict)
    numbers: dict[Text, Text] = Field(default_factory=dict)
    rules: tuple[RuleForm, ...] = ()
    marks: dict[Text, MarkForm] = Field(default_factory=dict)
