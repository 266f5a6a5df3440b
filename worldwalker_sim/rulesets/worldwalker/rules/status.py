"""What wounds, fatigue and lost sanity take off a trait (rulings A8, B5, B6, B14)."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, choose, either, look_up, no, plus, varies, when, within
from worldwalker_sim.rulesets.worldwalker.model.ladder import SOCIAL
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import steps
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.state import shielded, tier
from worldwalker_sim.rulesets.worldwalker.rules.tracks import rung

MENTAL = frozenset({"initiative", "perception", "willpower", "magic", *SOCIAL})
MOST_SQUARES = 40


def worst(s: Scene, who: Who) -> Values:
    return look_up(s.fight.track.worst, who.get("wounds"))


def penalty(s: Scene, who: Who, mental: Values = False, social: bool = False) -> Values:
    """The tracks' penalties, summed, in half steps. Sanity counts only for a mental trait."""
    fight = s.fight
    total = plus(look_up(fight.track.penalty, who.of(fight.cast.eased), who.get("wounds")), -who.get("strain"))
    if "ignore_wounds" in fight.book.granted:
        total = when(no(fight.book.grants("ignore_wounds", s, who)), total)
    for track, applies in (("endurance", True), ("sanity", mental)):
        lost = 0 if applies is False else who.get(track)
        if varies(lost) or lost:
            ignored = not (social and track == "sanity") and fight.book.grants(f"ignore_{track}", s, who)
            pips = look_up(fight.pip_penalties[track], who.of(fight.cast.grade[track]), lost)
            total = plus(total, when(no(ignored), when(applies, pips)))
    return when(no(who.get("effort")), total)


def value(s: Scene, who: Who, trait: str, body: Values = None) -> Values:
    """A trait as an unrolled Acting or Resisting Value. `body` saves working out the physical penalty again."""
    lost = steps(penalty(s, who, trait in MENTAL)) if body is None or trait in MENTAL else body
    return plus(who.of(s.fight.cast.trait(trait)), lost)


def speed(s: Scene, who: Who, bonus: int = 0, hampered: bool = True) -> Values:
    """Squares for one move action."""
    cast, book = s.fight.cast, s.fight.book
    level = plus(
        value(s, who, "speed"),
        when(who.get("armor") > 0, who.of(cast.armor("speed"))),
        when(shielded(who), who.of(cast.shield("speed"))),
        bonus,
    )
    squares = within(plus(rung(level), 2, book.total("squares", s, who)), 0, MOST_SQUARES // 2)
    rooted = tier(who, "rooted")
    if hampered:
        crawling = when(who.get("prone") > 0, no(book.grants("ignore_prone", s, who)))
        squares = choose(rooted > 0, squares // 2, squares)
        squares = choose(crawling > 0, squares // 2, squares)
    return when(no(stuck(s, who)), squares)


def stuck(s: Scene, who: Who) -> Values:
    held = either(who.get("grabbed_by") > 0, who.get("grabbing") > 0)
    return either(held, tier(who, "rooted") > 1, s.fight.book.grants("cannot_move", s, who))
