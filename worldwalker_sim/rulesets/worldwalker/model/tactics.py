"""The tactics written on a sheet."""

from dataclasses import dataclass, replace

STRATEGIES = (
    *("damage", "stun", "tire", "daze", "knock out", "disarm", "escape", "grab", "hinder", "root", "scoot"),
    *("sunder", "topple", "random", "greedy"),
)
"""Each new effect is one too."""
TARGETING = ("nearest", "most wounded", "most dangerous", "random", "focus fire")
BLOCKING = ("never", "cheap", "sensible", "always")
BUYING = ("never", "sparingly")
SCOOTING = ("away", "closer", "aside")
SENSIBLE, ADVANCE, HOLD, STAY, KEEP_AWAY, DODGE = STANCES = (
    "sensible",
    "advance",
    "hold",
    "stay",
    "keep away",
    "dodge",
)
PUSHING = ("never", "sensible", "always")
SPENDING = ("never", "thrifty", "freely")
ANY_WEAPON = -1
ACTIONS = (
    *("attack", "aid another", "break free", "charge", "coup de grace", "dodge", "drag", "drop prone", "flee"),
    *(
        "heroic action",
        "heroic effort",
        "let go",
        "move away",
        "move closer",
        "push",
        "put away shield",
        "ready shield",
    ),
    *("run", "spot", "sprint", "stand up", "surrender", "sweep", "switch weapon", "tackle", "wait", "wrestle"),
    *("wriggle free", "quick load", "snatch", "climb out"),
)


@dataclass(frozen=True)
class Buy:
    """A line of a user's list for Effect Points: buy this, with the boosts that make it land, if the points suffice."""

    effect: str
    """Its key. Damage takes all the points that are left, as it does in any case after the last line."""
    points: int = 0
    """The most that go into the effect itself, such as 2 for a stun. 0 means its cost."""
    condition: str = ""


@dataclass(frozen=True)
class Step:
    """A line of a user's list for a turn: do this, if it is possible and its actions are left."""

    action: str
    """One of ACTIONS, or the name of one of the character's abilities."""
    condition: str = ""


@dataclass(frozen=True)
class Tactics:
    label: str = "sensible"
    """How a result names them."""
    effects: str | tuple[Buy, ...] = "greedy"
    block: str = "sensible"
    points: str = "freely"
    abilities: bool = True
    """Whether it activates abilities. Those that need no choice always apply."""
    manoeuvres: bool = True
    """Whether it charges, runs, keeps its distance, changes weapon and so on, or just walks into range."""
    target: str = "nearest"
    """One of TARGETING, or the name of a character or member."""
    scoot: str = "away"
    """Which way it Scoots or Pushes a foe."""
    finish_off: bool = False
    """Whether it gives the Coup de Grace to foes who are already out."""
    flee_at: int = 0
    """The wound at which it runs from the fight; 0 for never."""
    surrender_at: int = 0
    turn: tuple[Step, ...] = ()
    """Tried in order before the usual turn, which then uses what actions are left."""
    damage_first: bool = False
    """Whether every hit keeps a point for Damage, so that other effects get only the spare ones."""
    buys: tuple[tuple[str, str], ...] = ()
    """The keys of some effects, each with one of BUYING."""
    weapon: int = ANY_WEAPON
    """The place among its weapons of the one that it draws and keeps to."""
    undrawn: tuple[str, ...] = ()
    """The names of the weapons that it leaves on its belt."""
    surrenders: bool = True
    """Whether a foe could talk it into that."""
    stance: str = SENSIBLE
    take_cover: bool = True
    pits: str = "sensible"
    """When it tries to force a foe into one."""
    objective: bool = True
    """Whether it plays for the scenario's objective, or against it."""

    @property
    def is_plain(self) -> bool:
        """Whether it makes no choice but those of its lists, its Blocks and its effects."""
        spends, draws = self.points != "never", self.weapon != ANY_WEAPON
        return not (self.manoeuvres or self.abilities or self.finish_off or spends or draws)


_ARTLESS = Tactics("", "damage", "never", "never", take_cover=False, pits="never", objective=False)
PLAIN = replace(_ARTLESS, label="plain", abilities=False, manoeuvres=False)
MINDLESS = replace(_ARTLESS, label="mindless", manoeuvres=False, surrenders=False)
ANIMAL = replace(_ARTLESS, label="animal", surrenders=False, stance=ADVANCE)
