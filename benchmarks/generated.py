"""Seeded random scenarios in the three games, for same_results.py. A few are invalid, and are drawn again."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import worldwalker_sim as ww

Sheet = dict[str, Any]
Options = dict[str, Sequence[Any]]

LEVELS = ("Mediocre", "Fair", "Fair", "Good", "Good", "Great", "Superb")
TARGETS = ("nearest", "most wounded", "most dangerous", "focus fire", "random")
YES_NO = (True, False)
#: The characters of each side: two duels for every three larger fights.
LINEUPS = ("Ann/Bob", "Ann Cy/Bob", "Ann/Bob", "Ann Cy/Bob Eve", "Ann/Bob", "Ann Cy/Bob", "Ann/Bob/Gus")

EFFECTS = ("stun", "daze", "tire", "disarm", "escape", "grab", "hinder", "root", "scoot", "sunder", "topple")
CONDITIONS = (
    *("me.wound >= Light", "foe.wound < Serious", "not foe.prone", "distance <= 2", "me.wound == Unhurt"),
    *("me.endurance_lost < 2 and not me.dazed", "foe.armed or me.allies > 0", "me.penalty >= foe.penalty"),
)
#: Each action, and when it makes sense.
ACTIONS = {
    "attack": "foe.wound >= Light",
    "aid another": "me.allies > 0",
    "break free": "me.grabbed",
    "charge": "distance > 1",
    "coup de grace": "me.able",
    "dodge": "me.wound >= Light",
    "drag": "me.grabbing",
    "drop prone": "distance > 2",
    "flee": "me.wound >= Serious",
    "heroic action": "me.hero_points > 0",
    "heroic effort": "me.hero_points > 0",
    "move away": "me.wound >= Scratch",
    "move closer": "distance > 1",
    "push": "not foe.prone",
    "put away shield": "me.wound == Unhurt",
    "ready shield": "not me.shield",
    "run": "distance > 3",
    "spot": "foe.concealed",
    "sprint": "distance > 3",
    "stand up": "me.prone",
    "surrender": "me.wound >= Serious",
    "sweep": "not foe.prone",
    "switch weapon": "me.wound == Scratch",
    "tackle": "not foe.prone",
    "wait": "distance > 1",
    "wrestle": "me.grabbing or me.grabbed",
    "wriggle free": "me.grabbed",
}
TRAITS = (
    *("evasion", "fortitude", "willpower", "acrobatics", "athletics", "speed", "initiative", "perception"),
    *("deception", "infuriation", "insight", "intimidation", "persuasion", "stealth"),
)
BREAKABLE = {"breakable": {"ddf": 0, "breaks_at": 3}}
CASTER = {"weapon": "Unarmed", "magic": "Great"}
#: What an entry needs on its owner's sheet if it is to fire.
NEEDS: dict[str, Sheet] = {
    "Archer": {"weapon": "Longbow"},
    "Crossbowman": {"weapon": "Crossbow"},
    "Focused Blow": {"weapon": "Crossbow"},
    "Musketeer": {"weapon": "Musket"},
    "Marksman": {"weapon": "Shortbow"},
    "Trickster's Throw": {"weapon": "Throwing Knife", "deception": "Great"},
    "Close the Gap": {"weapon": "Dagger"},
    "Armor Expert": {"armor": "Heavy Rigid"},
    "Master of Concealment": {"concealment": "Mediocre"},
    "Crazy like a Fox": {"sanity": "Standard", "start": {"sanity_lost": 3}},
    "Ground Fighter": {"start": {"prone": True}},
    "Animal Companion": {"start": {"fudge_points": 2}},
    "Dread Force of the Many-Angled Ones": {"weapon": "Staff", "magic": "Great"},
    "Mimic": {**CASTER, "focus": ["wand", "holy symbol"]},
    **{name: {"weapon": "Unarmed"} for name in ("Candle Punch", "Iron Fists")},
    **{name: {"weapon": "Sword", "shield": "Light"} for name in ("Shield Expert", "Deflection", "Damaging Block")},
    **{name: {"weapon": "Sword", "spare_weapons": ["Handaxe"]} for name in ("Flurry of Blows", "Storm of Blows")},
    **{name: {"abilities": ["Attune to Weapon"]} for name in ("Spiritual Strike", "Arrow Cutting Shield")},
    **{name: {"start": {"wounds": ["Serious", "Critical"]}} for name in ("Nine Lives", "Spontaneous Revivification")},
    **dict.fromkeys(("Mystic Missile", "Elemental Missile", "Freeze Ray", "Smite the Infidel"), CASTER),
    **dict.fromkeys(("Four Elements Blast", "Turn Undead", "Sanctuary", "Prick the Guilty Conscience"), CASTER),
}
TABLES: Options = {
    "room": (2, 5),
    "fudge_dice": (3, 5),
    "wound_boxes": ({"Scratch": 0}, {"Light": 2, "Serious": 2}),
    "wound_thresholds": ({"Standard": [2, 3, 4, 5, 6]},),
    "wound_penalties": ({"Light": "-1", "Critical": "-3"},),
    "fatigue_penalties": ({"Fatigued": "-1"},),
    "sanity_penalties": ({"Shaken": "-M"},),
    "damage_dice": ({"Good": "2d4", "Fair": "2d6+1"},),
}
#: Parts of homebrew rules, which between them use most of the vocabulary.
FACTS = (
    *("me.scratches < 2", "me.sanity > 2", "me.planning_points == 0", "me.fresh_sanity > 0", "not me.stunned"),
    *("me.hindered + me.rooted < 1", "not me.dodging", "me.its_turn", "me.wields(sword)", "me.loaded", "me.reach > 1"),
    *("me.squares > 3", "me.armor_ddf < me.ddf + 1", "not me.covered", "me.concealment < Good", "me.foes >= 1"),
    *("me.holds(wand)", "me.knows(cleave)", "me.flexible", "me.rigid", "me.blocks", "me.casts", "weapon.thrown"),
    *("me.level(melee) > Fair", "weapon.two_handed", "weapon.effect_value >= Fair", "me.sanity_lost == 0"),
    *("max(me.scale, 1) * 4 / 2 != min(me.endurance, 3)", "not me.helpless", "me.teamwork_points > 0"),
)
EVENTS = ("attacking", "attacked", "hit", "hitting", "after_hit", "attack_over", "attack_made", "hurt", "wounding")
STATES = ("dazed", "stunned", "unconscious", "hindered", "slowed", "rooted", "prone", "dodging", "surrendered", "gone")
POOLS = ("endurance", "sanity", "experience", "hero", "teamwork", "planning", "fudge")
MODIFIED = (
    *("any_roll", "attack", "attacks_on_me", "block", "defense", "evasion", "initiative", "effect_value"),
    *("effect_points", "damage", "foe_ddf", "ddf", "resist", "grappling", "squares", "foe_cover"),
)
SWITCHES = (
    *("ignore_wounds", "fight_on", "fearless", "spellproof", "block_as_move", "dive_as_move", "damage_only"),
    *("melee_only", "no_defense", "no_experience", "no_teamwork", "no_hero", "cannot_move", "fleeing"),
    *("must_attack", "cannot_attack", "unaware", "untargetable"),
)
DURATIONS = ("its next turn", "my next turn", "its turn starts", "my turn starts", "upkeep", "encounter", "day")


@cache
def names(kind: str, game: str = "worldwalker") -> list[str]:
    rows = ww.built_in(kind, ruleset=game).to_dict()["rows"]
    return [row["name"] for row in rows if row.get("status", "simulated") == "simulated"]


@cache
def _catalogue() -> list[tuple[str, str]]:
    return [(kind, name) for kind in ("abilities", "items", "rituals") for name in names(kind)]


@cache
def _rulings() -> Options:
    rows = ww.built_in("rules").to_dict()["rows"]
    return {row["name"]: row["alternatives"].split(", ") for row in rows if row["alternatives"]} | TABLES


def _some(rng: Random, chance: float, **options: Sequence[Any]) -> Sheet:
    """Each key by that chance, with one of its values."""
    return {key: rng.choice(values) for key, values in options.items() if rng.random() < chance}


def _sides(rng: Random, number: int, copies: Sequence[int]) -> dict[str, Sheet]:
    teams = [team.split() for team in LINEUPS[number % len(LINEUPS)].split("/")]
    counts = copies if len(teams[0]) > 1 else (1,)
    return {side: {name: rng.choice(counts) for name in team} for side, team in zip("ABC", teams, strict=False)}


def _homebrew(rng: Random) -> Sheet:
    who = rng.choice(("me", "foe"))
    verbs: list[Any] = [
        {"make": {"state": rng.choice(STATES), "to": "foe"}},
        {"make": rng.choice(("standing", "clear-headed", "dodging"))},
        {rng.choice(("gain", "lose")): {"pool": rng.choice(POOLS), "to": who}},
        {"damage": {"dice": "1d6", "ddf": rng.choice(("all", "none", "no armor")), "area": rng.choice(YES_NO)}},
        {"move": {"how": rng.choice(("closer", "away", "around", "into", "swap")), "squares": 2}},
        {"push": {"squares": 2}},
        {"heal": {"fully": rng.choice(YES_NO)}},
        {"unless_foe_pays": {"pool": "hero", "then": [{"lose": {"pool": "sanity", "to": "foe"}}]}},
        {"each": {"who": rng.choice(("foes", "allies", "others", "everyone")), "within": 3, "do": [{"damage": "1d4"}]}},
        {"attack": {"spell": {"damage": "1d6", "range": "5/10/15"}}},
        "attack",
    ]
    mark = {"mark": {"name": "hexed", "to": who}}
    contest = {"roll": "willpower", "against": rng.choice(("fortitude", "Fair")), "then": [mark, rng.choice(verbs)]}
    chance = {"level": "Fair", "then": [rng.choice(verbs)], "else": [mark]}
    rules = [
        {"modifies": rng.choice(MODIFIED), "by": rng.choice((1, -1, 2)), "if": " or ".join(rng.sample(FACTS, 3))},
        {"on": rng.choice(EVENTS), "limit": "round", "do": [{"chance": chance}]},
        {"action": rng.choice(("minor", "move", "standard")), "limit": "encounter", "do": [{"contest": contest}]},
    ]
    hexed = [{"grants": rng.choice(SWITCHES)}, {"modifies": rng.choice(MODIFIED), "by": -1}]
    return {"rules": rules, "marks": {"hexed": {"lasts": rng.choice(DURATIONS), "tags": ["mind"], "rules": hexed}}}


def _tactics(rng: Random, foes: list[str], action: str | None) -> Sheet:
    own = [
        f"{effect}{rng.choice(('', ' x2')) if effect in ('hinder', 'root', 'scoot') else ''} if {condition}"
        for effect, condition in zip(rng.sample([*EFFECTS, "unconscious"], 3), rng.sample(CONDITIONS, 3), strict=True)
    ]
    tactics = _some(rng, 0.6, effects=(*EFFECTS, "knock out", "random", "greedy", *["damage", own] * 4))
    tactics |= _some(rng, 0.3, target=(*TARGETS, *foes), block=("never", "cheap", "always"), finish_off=(True,))
    tactics |= _some(rng, 0.15, based_on=("plain", "ruthless"), points=("never", "thrifty"), manoeuvres=YES_NO)
    tactics |= _some(rng, 0.07, flee_at=("Light", "Serious"), surrender_at=("Serious", "Critical"), abilities=YES_NO)
    if action:
        other = rng.choice(list(ACTIONS))
        tactics["turn"] = [f"{action} if {ACTIONS[action]}", f"{other} if {rng.choice(CONDITIONS)}"]
    return tactics


def _adventurer(rng: Random, entries: list[tuple[str, str]], tactics: Sheet) -> Sheet:
    sheet: Sheet = {trait: rng.choice(LEVELS) for trait in rng.sample(TRAITS, 6)}
    sheet |= {trait: rng.choice(("Good", "Good+M", "Great", "Great-M", "Superb")) for trait in ("melee", "ranged")}
    sheet["weapon"] = rng.choice([*names("weapons"), *["Sword", "Mace", "Spear", "Bola"] * 3])
    sheet |= _some(rng, 0.6, armor=names("armor"), experience=LEVELS, heroism=LEVELS, teamwork=LEVELS[3:])
    sheet |= _some(
        rng,
        0.25,
        durability=("Frail", "Tough", "Very Tough"),
        endurance=("Feeble", "Fit", "Iron Man"),
        sanity=("Unstable", "Stable"),
        spare_weapons=(["Club"], ["Javelin", "Dagger"], ["Shortbow"], ["Great Sword", "Pistol"]),
        species=("undead", "orc"),
        magic=LEVELS,
    )
    sheet |= _some(
        rng,
        0.1,
        cover=names("cover"),
        concealment=("Poor", "Fair", "Great"),
        scale=(-2, 2, 4),
        ddf=(1, 2),
        natural_weapon=({"name": "Bite", "effect_value": "Good"},),
        attacks=({"Sword": "Superb"},),
        support=({"Alien Magic": "Great"},),
    )
    if "cover" in sheet:
        sheet |= _some(rng, 0.3, cover_concealment=("Poor", "Great"))
    if "experience" in sheet:
        sheet |= _some(rng, 0.3, specific_experience=({"melee": 2}, {"evasion": 1, "ranged": 2}))
    start = _some(rng, 0.5, fudge_points=(1, 2, 4)) | _some(rng, 0.25, planning_points=(1, 3))
    start |= _some(rng, 0.2, wounds=(["Light"], ["Scratch x3"], ["Serious", "Scratch"], ["Critical", "Serious"]))
    start |= _some(rng, 0.07, endurance_lost=(1, 2), sanity_lost=(2, 3), prone=(True,), hero_points=(0, 5))
    for kind, name in reversed(entries):
        needs = dict(NEEDS.get(name, {}))
        start |= needs.pop("start", {})
        sheet["abilities"] = sorted({*sheet.get("abilities", []), *needs.pop("abilities", [])})
        sheet |= needs
        sheet[kind] = sorted({*sheet.get(kind, []), name})
    if sheet["weapon"] in ("Sword", "Mace", "Battleaxe", "Flail", "Short Sword", "Hammer", "Javelin"):
        sheet |= _some(rng, 0.6, shield=names("shields"))
    for key in ("weapon", "armor", "shield"):
        if sheet.get(key, "Unarmed") != "Unarmed" and rng.random() < 0.2:
            sheet[key] = {"based_on": sheet[key], **BREAKABLE}
    if entries and rng.random() < 0.4:
        tactics["use"] = {entries[0][1]: rng.choice(("always", "always", "always", "never", CONDITIONS[0]))}
    return sheet | {"start": start, "tactics": tactics}


def worldwalker(rng: Random, number: int) -> Sheet:
    """Ann's first entries and her action go by the number, so that the scenarios go through all of them in turn."""
    sides, catalogue, characters = _sides(rng, number, (1, 1, 1, 1, 1, 2)), _catalogue(), {}
    bare = number % 4 == 3
    for team in sides.values():
        foes = [name for other in sides.values() if other is not team for name in other]
        for name in team:
            entries = [] if bare else rng.sample(catalogue, rng.choice((1, 2, 3)))
            action = rng.choice(list(ACTIONS)) if bare or rng.random() < 0.15 else None
            if name == "Ann" and bare:
                action = list(ACTIONS)[number // 4 % len(ACTIONS)]
            elif name == "Ann":
                turn = number - number // 4
                entries = list(dict.fromkeys([catalogue[(turn + 47 * n) % len(catalogue)] for n in range(3)] + entries))
            characters[name] = _adventurer(rng, entries, _tactics(rng, foes, action))
            if ("abilities", "Animal Companion") in entries:
                abilities = characters[name]["abilities"]
                abilities[abilities.index("Animal Companion")] += " (Wolf)"
        if any("Animal Companion (Wolf)" in characters[name].get("abilities", ()) for name in team):
            team["Wolf"] = 1
    for name, sheet in characters.items():
        turn_list = " ".join(sheet["tactics"].get("turn", ()))
        if any(word in turn_list for word in ("drag", "wrestle")):
            sheet |= {"weapon": "Unarmed", "tactics": sheet["tactics"] | {"effects": "grab"}}
        if " free" in turn_list:
            grabber = characters["Ann" if name == "Bob" else "Bob"]
            grabber |= {"weapon": "Unarmed", "tactics": grabber["tactics"] | {"effects": "grab"}}
        if "shield" in turn_list:
            sheet |= {"weapon": "Sword", "shield": "Heavy", "spare_weapons": ["Longbow"]}
        if "spot" in turn_list:
            characters["Ann" if name == "Bob" else "Bob"]["concealment"] = "Great"
    written: Sheet = {"characters": characters, "sides": sides, "max_rounds": rng.choice((3, 4, 5))}
    written |= _some(rng, 0.6, distance=(1, 2, 3, 5, 8, 14, 25))
    if rng.random() < 0.25:
        written |= {"surprised": rng.choice(("A", "Ann", "Bob")), "surprise_roll": rng.choice(YES_NO)}
    written["rules"] = _some(rng, rng.choice((0, 0.1, 0.25)), **_rulings())
    if number % 6 == 1:
        written["abilities"] = {"Hex": _homebrew(rng), "Knack": _homebrew(rng)}
        for name, ability in (("Ann", "Hex"), ("Bob", "Knack")):
            characters[name].setdefault("abilities", []).append(ability)
    if number % 10 == 0 and len(sides) == 2:
        rest = rng.choice(("10 minutes", "1 hour", "8 hours", "24 hours", "7 days"))
        first = {"foes": [rng.choice(("Giant Rat", "Goblin", "Skeleton"))], "distance": 1}
        written["day"] = [first, {"foes": sides.pop("B"), "rest": rest, **_some(rng, 0.3, surprised=("A",))}]
    elif number % 13 == 5:
        spots = iter(rng.sample([[x, y] for x in range(5) for y in range(4)], 9))
        written["sides"] = {side: {name: {"at": next(spots)} for name in team} for side, team in sides.items()}
        written.pop("distance", None)
    return written


def _explorer(rng: Random) -> Sheet:
    traits = ("melee", "ranged", "throwing", "dodge", "strength", "vigor", "dexterity")
    weapons = names("weapons", "terra-incognita")
    own = ({"odf": 4, "range": 30, "reload_rounds": 2}, {"odf": 3, "range": 10, "radius": 4, "gas": True})
    sheet: Sheet = {trait: rng.choice(LEVELS) for trait in traits}
    sheet["weapon"] = rng.choice([*weapons, *weapons[:9] * 3, *own, {"size": "two-handed", "sharp": True}])
    sheet |= _some(
        rng, 0.4, fudge_points=(1, 3), armor=("Leather", ["Flak Vest", "Steel Helmet"], "Gas Mask", {"weight": "heavy"})
    )
    sheet |= _some(rng, 0.12, shield=("small", "large"), cover=(1, 2), bad_footing=(1, 2), scale=(-3, 3, 6))
    sheet |= _some(rng, 0.15, gifts=(["Combat Reflexes"],), grenades=(1, 2))
    sheet["start"] = _some(rng, 0.15, wounds=(["Hurt"], ["Very Hurt", "Scratch"]), unaware=(True,))
    if sheet["weapon"] in weapons[9:-3]:
        sheet |= _some(rng, 0.4, backup=("Knife", "Saber"), ammo=(0, 3, 20))
        sheet["start"] |= _some(rng, 0.3, loaded=(0, 1))
    if rng.random() < 0.1:
        moves = _some(rng, 0.6, motion=("immobile", "moving", "fast"), evading=YES_NO)
        sheet |= {"vehicle": {"quality": "Fair", "size": "Good", **moves}, "start": {}}
    sheet["tactics"] = _some(rng, 0.5, target=TARGETS) | _some(
        rng,
        0.15,
        based_on=("plain",),
        fire=("single", "panic", "burst", "saturation", "spray"),
        aim=(0, 1, 7),
        called=("never", "torso", "leg", "head", "eye"),
        payoff=("ignore armor", "raise wound"),
        spare=(True,),
        take_zero=("never", "always"),
        spend=("never", ["plus four"], ["sure hit", "criticals"], ["dodges", "wounds"]),
    )
    return sheet


def terra_incognita(rng: Random, number: int) -> Sheet:
    sides = _sides(rng, number, (1, 1, 2, 3))
    rules = _some(rng, 0.5, melee_pacing=("alternating",), taking_zero=(False,)) | _some(
        rng,
        0.2,
        wound_track=("standard", "3/1/2/2/1"),
        wound_thresholds=([1, 4, 6, 8, 10],),
        fudge_dice=(2, 3, 5),
        range_band=("easier",),
        catastrophic_miss=("lose action",),
        busy_defender=("exposed",),
        pace=(5, 20),
        attribute_cost=(2,),
        **dict.fromkeys(("wound_penalties", "criticals"), (False,)),
        **dict.fromkeys(("grazing", "selective_fire", "weapon_size", "damage_die"), (True,)),
    )
    characters = {name: _explorer(rng) for team in sides.values() for name in team}
    scene = _some(rng, 0.8, distance=(1, 2, 8, 15, 30, 90)) | _some(rng, 0.2, shot_difficulty=(1, 3), spacing=(1, 8))
    return {"ruleset": "terra-incognita", "characters": characters, "sides": sides, "rules": rules, **scene}


def _hero(rng: Random, foes: list[str]) -> Sheet:
    game = "gods-and-monsters"
    tactics = _some(rng, 0.45, target=(*TARGETS, *foes), maneuver=("attack", "called shot", "knockout", "immobilize"))
    tactics |= _some(rng, 0.2, based_on=("plain",), bid_death=(0, 2), finish_off=(True,))
    tactics |= _some(rng, 0.2, quickdraw=YES_NO, switch_weapons=YES_NO, fire_into_melee=YES_NO, rouse=YES_NO)
    sheet: Sheet
    if rng.random() < 0.25:
        sheet = {"attack": rng.randint(0, 6), "defense": rng.randint(0, 4), "damage": rng.choice(("d6", "2d4+1"))}
        sheet |= {"survival": rng.choice(("2d8", 6, 12))} | _some(rng, 0.3, range=(10, 30), attacks=(2,), verve=(5,))
    else:
        kind = rng.choice(("Warrior",) * 5 + ("Thief", "Prophet", "Monk", "Sorceror", "animal", "undead", "demon"))
        sheet = {"archetype" if kind.istitle() else "creature": kind, "level": rng.randint(1, 3)}
        sheet |= {score: rng.randint(8, 18) for score in ("strength", "agility", "endurance", "wisdom")}
        sheet["weapon"] = rng.choice(names("weapons", game))
        sheet |= _some(rng, 0.4, armor=names("armor", game)[:6], helmet=names("helmets", game), mojo=(0, 2, 6))
        sheet |= _some(rng, 0.2, shield=names("shields", game))
        if rng.random() < 0.35:
            sheet["weapon"] = rng.choice(("Bow", "Sling", "Crossbow", "Heavy Crossbow", "Javelin", "Spear"))
            sheet |= _some(rng, 0.6, sidearm=("Knife", "Long Sword"), shots=(1, 3))
        if kind == "Warrior":
            points = ({"damage": 1}, {"defense": 1}, {"extra_attacks": 1, "each_round": 2}, {"knockout": True})
            tactics |= _some(rng, 0.5, combat_points=(*points, {"recovery": 1, "quickdraw": 1}))
            tactics |= _some(rng, 0.2, bid_attack=(0, 5), bid_unconsciousness=(0, 2))
    sheet |= _some(rng, 0.25, surprise=("roll", "aware", "asleep", "surprised", "unaware"))
    sheet |= _some(rng, 0.15, cover=("weak", "strong", "full"), high_ground=("attack", "defense"), drawn=(False,))
    sheet |= _some(rng, 0.15, size=("tiny", "small", "large", "huge"), movement=(0, 4, 15), covering=(True,))
    sheet |= _some(rng, 0.05, immobilized=(True,), defending=(False,), unseen=(True,), damage_bonus=(3,))
    start = _some(rng, 0.15, survival=(0, 2), injuries=(1, 3), nights_of_rest=(1, 3))
    return sheet | {"start": start, "tactics": tactics}


def gods_and_monsters(rng: Random, number: int) -> Sheet:
    sides = _sides(rng, number, (1, 1, 2, 3))
    rules = _some(
        rng,
        0.25,
        roll_at_zero_survival=(True,),
        injury_rolls=("once a hit",),
        death_threshold=("survival and verve",),
        level_on_death_roll=(True,),
        verve=("off",),
        called_shot_damage=(2,),
        minutes_counted=(0, 20),
    )
    everyone = [name for team in sides.values() for name in team]
    characters = {
        name: _hero(rng, [foe for foe in everyone if foe not in team]) for team in sides.values() for name in team
    }
    scene = _some(rng, 0.7, distance=(1, 5, 15, 40))
    return {"ruleset": "gods-and-monsters", "characters": characters, "sides": sides, "rules": rules, **scene}


def scenario(game: str, number: int, attempt: int) -> Sheet:
    draw = {"worldwalker": worldwalker, "terra-incognita": terra_incognita, "gods-and-monsters": gods_and_monsters}
    return {"max_rounds": 10} | draw[game](Random(f"{game} {number} {attempt}"), number)


def staged() -> dict[str, Sheet]:
    """Fights that chance seldom draws."""
    wall = {"armor": "Heavy Rigid", "scale": 6, "tactics": "plain"}
    master = {"melee": "Epic", "weapon": "Mace", "tactics": {"effects": ["disarm x4", "sunder"]}}
    bearer = {"weapon": "Sword", "shield": {"based_on": "Heavy", **BREAKABLE}, "durability": "Superhuman"}
    thrower = {"ranged": "Superb", "weapon": "Bola", "spare_weapons": ["Sling"], "tactics": {"effects": ["root x2"]}}
    doomed = {"abilities": ["Nine Lives"], "start": {"wounds": ["Critical"], "fudge_points": 2}}
    duels: dict[str, tuple[Sheet, Sheet, int]] = {
        "walls": (wall, wall, 1),
        "disarmed": (master, bearer, 1),
        "tangled": (thrower, {"weapon": "Sword", "durability": "Superhuman", "abilities": ["Flying Leap"]}, 9),
        "far": ({"weapon": "Longbow"}, {"weapon": "Sword"}, 300),
        "doomed": (
            {"melee": "Epic", "weapon": "Great Axe", "scale": 8, "rituals": ["Hellish Conflagration"]},
            doomed,
            1,
        ),
    }
    fights: dict[str, Sheet] = {
        f"worldwalker/staged/{name}": {"characters": {"Ann": ann, "Bob": bob}, "distance": distance}
        for name, (ann, bob, distance) in duels.items()
    }
    fights["worldwalker/staged/squares"] = {"sides": {"A": {"Orc": {"at": [9, 2]}}, "B": ["Goblin x2"]}, "distance": 3}
    fights["worldwalker/staged/crowd"] = {"sides": {"A": ["Troll"], "B": ["Giant Rat x10"]}, "distance": 2}
    crowd = {"ruleset": "terra-incognita", "sides": {"A": ["Strongman", "Gunslinger"], "B": ["Thug x14"]}}
    for pacing in ("simultaneous", "alternating"):
        fights[f"terra-incognita/staged/crowd-{pacing}"] = crowd | {"rules": {"melee_pacing": pacing}}
    fights["gods-and-monsters/staged/crowd"] = {
        "ruleset": "gods-and-monsters",
        "sides": {"A": ["Yeti"], "B": ["Goblin x9"]},
    }
    return {name: {"max_rounds": 6} | fight for name, fight in fights.items()}
