"""Everything about a fight that outlives a turn, and what it starts as."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from worldwalker_sim.engine.batch import Column
from worldwalker_sim.engine.formation import HOLDER, PLACE
from ..model.ladder import INCAPACITATED
from ..model.maps import DOOR, PIT
from ..model.sheet import Sheet
from . import ground, items, state
from .arms import Arms
from .kits import HANDS
from .sheet_tables import SheetTables, all_pips, starting_points
from .terms import Terms
from .tracks import WoundTrack


def declare(sheets: SheetTables, arms: Arms, track: WoundTrack) -> dict[str, Column]:
    terms, field = sheets.terms, sheets.terms.field

    def each(value: Callable[[Sheet], int], dtype: Any = np.int8) -> Column:
        return Column(list(map(value, sheets.all)), dtype, sheets.lineups)

    zeros = (
        *(*state.PASSING, "dead", "got_up", "strain", "teamwork", "teamwork_rolled", "missing"),
        *(*state.KEPT.values(), "has answered", "struck the mover", "drained", "left standing"),
        *(f"unloaded {slot}" for slot in range(arms.slots)),
    )
    outs = [_starts_out(terms, track, place // sheets.lineups, sheet) for place, sheet in enumerate(sheets.all)]
    xs, ys, facings = zip(*field.starts, strict=True)
    return {
        **dict.fromkeys(zeros, Column([0] * terms.size)),
        # `fallen` is for anyone going out, and `drained` for spending a last pip. Both are seen to as the step ends.
        **dict.fromkeys(("surprise_round", "encounter", "lull", "how", "fallen"), Column([0])),
        **dict.fromkeys(state.RESTED.values(), Column([0] * terms.size, np.int32)),
        "order": Column(range(terms.size), is_fixed=True),
        "out": Column(outs, lineups=sheets.lineups),
        **dict.fromkeys(("x", "first x"), Column(xs, field.dtype)),
        **dict.fromkeys(("y", "first y"), Column(ys, field.dtype)),
        "facing": Column(facings, is_fixed=True),
        **terms.openings[0].deployment.formation.columns(terms.size),
        "wounds": each(lambda s: track.state_of(s.start.wounds), track.dtype),
        "endurance": each(lambda s: s.start.endurance_lost),
        "sanity": each(lambda s: s.start.sanity_lost),
        **{pool: each(partial(starting_points, pool=pool)) for pool in ("experience", "hero", "fudge", "planning")},
        **{
            f"experience in {trait}": each(lambda s: s.specific_experience.get(trait, 0))  # noqa: B023 (called at once)
            for trait in sheets.specialties
        },
        **{name: each(attrgetter(f"start.{name}")) for name in state.STARTING},
        **{name: column for opening in terms.openings for name, column in opening.referee.columns().items()},
        **(ground.columns(field.maps) if field.maps else {}),
        **_of_items(sheets, arms),
        # Whether each is worn, or ready on the arm.
        "armor": each(lambda s: bool(s.armor)),
        "shield": each(lambda s: bool(s.shield)),
        "covered": each(lambda s: s.cover is not None),
        # A reaction's actions, as bits: those owed from the next turn, or by the other reading those not saved.
        "owed": each(lambda s: 3 * (terms.rules.reactions == "saved")),
    }


def _of_items(sheets: SheetTables, arms: Arms) -> dict[str, Column]:
    kits, lineups = arms.kits, sheets.lineups
    return {
        # These have a line for each item, not each combatant.
        "keeper": Column([items.GONE, *kits.owner.values[1:]], is_fixed=True),
        **dict.fromkeys(("item x", "item y"), Column([0] * kits.count, sheets.terms.field.dtype)),
        **dict.fromkeys(("item damage", "quick-loaded"), Column([0] * kits.count)),
        # The weapon in use, as an arm and as an item.
        "weapon": Column(arms.in_slot[0].written, arms.dtype, lineups),
        "wielded": Column(kits.in_slot[0].written, kits.dtype, lineups),
        **{hand: Column(kits.held_at_first(n).written, kits.dtype, lineups) for n, hand in enumerate(HANDS)},
        **{name: Column(kits.carried_at_first(power), lineups=lineups) for power, name in kits.powers.items()},
    }


def _starts_out(terms: Terms, track: WoundTrack, index: int, sheet: Sheet) -> int:
    start = sheet.start
    if terms.encounter_of[index] or index in terms.summoned or index in terms.late:
        return state.ABSENT
    if track.worst[track.state_of(start.wounds)] >= INCAPACITATED:
        return state.WOUNDED
    if start.endurance_lost >= all_pips(sheet, "endurance"):
        return state.SPENT
    return state.CRAZED if start.sanity_lost >= all_pips(sheet, "sanity") else state.ABLE


def usually_changed(sheets: SheetTables, arms: Arms, is_plain: bool) -> list[str]:
    """A guess, for `Game.likely_changes`."""
    names = ["wounds", "out", "dead", "fallen", "order", "x", "y", "weapon", "wielded", "armor"]
    terms = sheets.terms
    names += [] if terms.is_duel else [PLACE, HOLDER]
    names += ["unaware", "surprise_round"] * any(opening.surprised for opening in terms.openings)
    names += ["teamwork"] * any(opening.teams for opening in terms.openings)
    names += ["encounter", "lull", "teamwork_rolled", *state.RESTED.values()] * terms.is_day
    names += ["fudge"] * sheets.has_fudge
    names += [name for opening in terms.openings for name in opening.referee.columns()]
    names += ["how", "left standing", "exposed"] * terms.has_objective
    if maps := terms.field.maps:
        names += [ground.QUIET, ground.WAITED, *[ground.OPENED] * (DOOR in maps.has)]
        names += ["climbing", "prone"] * (PIT in maps.has)
    if is_plain:
        return names
    names += ["knocked", "exposed", "dodging", "owed", "endurance", "drained", "how", "got_up", "shield"]
    names += ["keeper", "missing", "item x", "item y", *HANDS, "has answered", "struck the mover"]
    names += [f"unloaded {slot}" for slot in range(arms.slots * arms.reloads.any)]
    names += ["grabbing", "holders"] * (terms.turns == 2)
    return names + ["experience", "hero", "effort", "sanity", "prone"] * any(sheet.abilities for sheet in sheets.roles)
