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

    modifies: Annotated[str, one_of("thing to modify", STATS)] = Field("", description="For a bonus or a penalty.")
    by: Text = Field("", description="How much: 1, -1, +M, or one of its numbers.")
    grants: Annotated[tuple[Annotated[str, one_of("switch", SWITCHES)], ...], Listed] = ()
    on: Annotated[str, one_of("event", EVENTS)] = Field("", description="For a reaction: what sets it off.")
    of: Annotated[str, one_of("person", ("me", "ally", "team", "foe"))] = "me"
    action: Annotated[str, one_of("action", ("free", "minor", "move", "standard"))] = Field(
        "", description="For something done on one's turn."
    )
    when: Annotated[str, one_of("time", ("first", "main", "last"))] = ""
    target: Annotated[str, one_of("target", ("foe", "any foe", "ally", "fallen ally"))] = "foe"
    range: Text = ""
    condition: Text = Field("", alias="if", description="When it may be used: me.wound >= Serious")
    use: Text = Field("", description="When it is wise to use it.")
    cost: dict[Text, Text] = Field(default_factory=dict, description="What is paid, such as endurance, and how much.")
    paid_by: Annotated[str, one_of("payer", ("me", "ally", "teammate"))] = "me"
    limit: Annotated[str, one_of("limit", ("round", "encounter", "day"))] = ""
    priority: Text = "0"
    defensive: YesNo = False
    hostile: YesNo | None = None
    aimed: YesNo | None = None
    even_down: YesNo = False
    quiet: YesNo = False
    do: Any = Field(None, description="What happens, in verbs: [attack] or [{bonus: 2}]")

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
    numbers: dict[Text, Text] = Field(default_factory=dict, description="Named figures, which a sweep can vary.")
    rules: tuple[RuleForm, ...] = ()
    marks: dict[Text, MarkForm] = Field(default_factory=dict)
