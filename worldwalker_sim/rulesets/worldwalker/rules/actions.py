"""The actions of the book's tables. In each, `me` acts on `foe`; it does nothing in rows where it is impossible."""

from collections.abc import Callable
from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, either, no
from worldwalker_sim.rulesets.common.targeting import foremost
from ..model.ladder import FAIR
from ..model.maps import PIT
from . import defence, economy, exits, ground, ground_actions, harm, holds, paying, rolls, state
from .attack_actions import basic_attack, coup_de_grace
from .context import Context
from .gear_actions import GEAR_ACTIONS
from .happenings import Turn
from .manoeuvres import FOOTING, get_free, tussle
from .move_actions import charge, drag, walk
from .policy import ask
from .sheet_tables import NOWHERE


def dodge(t: Turn) -> None:
    if d := economy.begin(t, "Dodge", "standard", no(t.me.get("dodging")), no(t.hooks.grants("no_defense", t, t.me))):
        d.me.set("dodging", 1)


def aid_another(t: Turn) -> None:
    """Help the next roll of the foremost ally who has no help yet."""
    unaided = ((who, both(state.allied(t, t.me, who), state.able(who), no(who.get("aided")))) for who in t.everyone())
    ally, found = foremost(t.rows, unaided)
    if a := economy.begin(t, "Aid Another", "standard", found):
        roll = rolls.prepare(a, a.me, None, "aid", a.arms.skill[a.me.get("weapon")], frozenset({"active"}))
        a.cut(ally).set("aided", rolls.contest(roll, None, FAIR, "hit") >= 0)


def spot(t: Turn) -> None:
    """Look for a concealed foe, which spares this turn's attacks the chance of an automatic miss."""
    hidden = defence.concealment(t, t.foe, t.me)
    if s := economy.begin(t, "Spot", "move", t.aiming, hidden > NOWHERE, no(t.spotted)):
        stealthy = s.sheets.of(s.foe, lambda sheet: "stealth" in sheet.traits)
        mine = rolls.trait_roll(s, s.me, s.foe, "perception", "active")
        theirs = rolls.trait_roll(s, s.foe, s.me, "stealth")
        s.spotted = rolls.contest(mine, theirs, s.cut(hidden), "hit", no(stealthy)) >= 0


def _set(t: Turn, name: str, kind: str, column: str, was: int, now: int) -> None:
    if done := economy.begin(t, name, kind, t.me.get(column) == was):
        done.me.set(column, now)


def untangle(t: Turn) -> None:
    if free := economy.begin(t, "Untangle", "standard", t.me.get("tangled") > 0):
        for column in ("tangled", "hindered", "rooted"):
            free.me.set(column, 0)


@subroutine
def heroic(t: Turn, deed: str) -> None:
    """Heroic Action or Heroic Effort, each at most once a turn. A Fudge Point can stand in."""
    done = t.was_heroic if deed == "Action" else t.me.get("effort")
    if not (h := economy.begin(t, f"Heroic {deed}", "free", no(done), paying.affords(t, t.me, "hero"))):
        return
    if h := h.only(paying.pay(h, h.me, "hero")):
        if deed == "Action":
            h.was_heroic = True
            h.standard = h.standard + 1
        else:
            h.me.set("effort", 1)


def _climb_out(t: Turn) -> None:
    if ground.has(t, PIT):
        ground_actions.climb_out(t)


def let_go(t: Turn) -> None:
    holds.let_go(t, t.me)


def _moving(action: Callable[[Turn], None], t: Turn) -> None:
    """To let go is free, so a holder who is told to move does that first."""
    if holding := t.only(both(t.me.get("grabbing") > 0, t.me.get("holders") == 0, economy.can(t, "move"))):
        let_go(holding)
    action(t)


def would_surrender(s: Context, who: Who) -> Values:
    """At a foe's demand."""
    return both(no(s.hooks.grants("cannot_yield", s, who)), ask(s).surrenders(s, who))


def give_up(t: Turn, fleeing: bool) -> None:
    bound = either(t.hooks.grants("cannot_yield", t, t.me), t.hooks.grants("melee_only", t, t.me))
    if not (g := t.only(both(state.able(t.me), economy.can(t, "move"), no(bound)))):
        return
    if fleeing:
        _moving(_flee, g)
    else:
        harm.put_out(g, g.me, state.SURRENDERED)
        economy.end_turn(g)


def _flee(t: Turn) -> None:
    """A free attack that stops it leaves it in the fight."""
    has_an_exit = exits.can_walk_to_one(t)
    if running := t.only(has_an_exit):
        _flee_by_an_exit(running)
    if free := t.only(both(no(has_an_exit), no(state.stuck(t, t.me)))):
        walk(free, toward=False, pace="Run")
        if away := free.only(both(state.alert(free.me), no(state.stuck(free, free.me)))):
            harm.put_out(away, away.me, state.FLED)
        economy.end_turn(free)


def _flee_by_an_exit(t: Turn) -> None:
    """It is in the fight until it gets there. If foes bar every way, it fights on."""
    if on_its_way := t.only(no(exits.run_for_one(t))):
        exits.run_for_one(on_its_way)
    if out := t.only(exits.can_leave(t)):
        harm.put_out(out, out.me, state.FLED)
        economy.end_turn(out)


def run_in_fear(t: Turn) -> None:
    stand_up(t)
    for _ in range(2):
        _moving(partial(walk, toward=False), t)
    economy.end_turn(t)


stand_up = partial(_set, name="Stand Up", kind="move", column="prone", was=1, now=0)

BY_NAME: dict[str, Callable[[Turn], None]] = {
    **GEAR_ACTIONS,
    "attack": basic_attack,
    "aid another": aid_another,
    "break free": partial(get_free, name="Break Free", trait="athletics"),
    "charge": charge,
    "climb out": _climb_out,
    "coup de grace": coup_de_grace,
    "dodge": dodge,
    "drag": drag,
    "drop prone": partial(_set, name="Drop Prone", kind="minor", column="prone", was=0, now=1),
    "flee": partial(give_up, fleeing=True),
    "heroic action": partial(heroic, deed="Action"),
    "heroic effort": partial(heroic, deed="Effort"),
    "let go": let_go,
    "move away": partial(_moving, partial(walk, toward=False)),
    "move closer": walk,
    "push": partial(tussle, name="Push", mine="athletics", theirs=("athletics",), effect="scoot"),
    "run": partial(walk, pace="Run"),
    "spot": spot,
    "sprint": partial(walk, pace="Sprint"),
    "stand up": stand_up,
    "surrender": partial(give_up, fleeing=False),
    "sweep": partial(tussle, name="Sweep", mine="acrobatics", theirs=FOOTING, effect="topple"),
    "tackle": partial(tussle, name="Tackle", mine="athletics", theirs=("athletics",), effect="topple"),
    "wait": economy.end_turn,
    "wrestle": partial(tussle, name="Wrestle", mine="athletics", theirs=FOOTING, effect="grab"),
    "wriggle free": partial(get_free, name="Wriggle Free", trait="acrobatics"),
}
