"""Shows that two checkouts give the same results. It uses only the public API and the command line.

    PYTHONPATH=OLD python benchmarks/same_results.py record results.json
    PYTHONPATH=NEW python benchmarks/same_results.py check results.json

A case is a list of calls. The record holds the calls with their answers, so `check` generates nothing.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, zip_longest
from pathlib import Path
from typing import Any

import generated

import worldwalker_sim as ww

Call = dict[str, Any]
Case = dict[str, Any]

CHECKOUT = Path(ww.__file__).resolve().parents[1]
GENERATED = {"worldwalker": 240, "terra-incognita": 80, "gods-and-monsters": 80}
LISTS = ("abilities", "items", "rituals", "weapons", "armor", "shields", "helmets", "cover", "characters", "rules")
#: For each game: an example duel, its two characters, and the options to compare of each kind (None is all).
SUBJECTS: dict[str, tuple[str, str, str, dict[str, str | None]]] = {
    "worldwalker": (
        *("duel", "Knight", "Raider"),
        {
            "weapons": "Mace, Longbow, Great Axe",
            "armor": "Heavy Rigid",
            "shields": None,
            "abilities": "Power Attack, Archer, Turn Undead, Giant Slayer, Sage Advice, Boundless Heroism, Cantrip",
            "items": "Anathema, Luck Bottle",
            "rituals": "Buff!, Three Strikes",
            **dict.fromkeys(("strategies", "advancement", "rules")),
        },
    ),
    "terra-incognita": (
        *("terra-incognita-duel", "Explorer", "Brute"),
        {
            "weapons": "Knife, Luger, Hand Grenade",
            **dict.fromkeys(("armor", "shields", "abilities", "strategies", "advancement", "rules")),
        },
    ),
    "gods-and-monsters": (
        *("gods-and-monsters-warriors", "Duelist", "Reaver"),
        {
            "weapons": "Mace, Bow, Javelin",
            "armor": "Cloth, Plate",
            **dict.fromkeys(("shields", "helmets", "abilities", "advancement", "situations", "strategies", "rules")),
        },
    ),
}
ROLLS = {
    "worldwalker": ("4dF", "4dF+M", "4dF-4dF", "1d8+1", "Great vs Good", "Good +M +1 vs Fair (Poor)"),
    "terra-incognita": ("Good, half time vs Hard", "Great vs Good", "Fair vs long range", "Good, taking 0", "2d6"),
    "gods-and-monsters": (
        *("+4 vs 3, called shot", "+2 vs 1, ranged, strong cover, warrior", "Fortitude 10 -2", "2d6"),
        "death, Endurance 15, injuries 2, unconscious",
    ),
}
CHANGES = {
    "worldwalker": {"armor": {"Heavy Rigid": {"ddf": 5}}, "abilities": {"Power Attack": {"bonus": 2}}},
    "terra-incognita": {"weapons": {"Luger": {"shots": 2}}, "armor": {"Leather": {"ddf": 2}}},
    "gods-and-monsters": {"weapons": {"Mace": {"damage": "2d4"}}},
}
#: Entries that seldom fire in a generated fight. `compare` finds each a setting in which it does.
SHY = (
    *("Formation Fighting", "Social Invisibility", "Solipsism", "Flying Leap", "Inspire Bravery", "Mimic", "Strike!"),
    *(
        "Stick and Move",
        "Nine Lives",
        "Arrow Cutting Shield",
        "Assassin",
        "Nemesis",
        "Trickster's Throw",
        "Play Possum",
    ),
    *("Prick the Guilty Conscience", "Chosen Prey", "Limit Break", "Clear the Mind", "Rest for the Weary"),
    *("Deceptive Strike", "Amazing Recovery"),
)
HOMEBREW_CONDITIONS = (
    *("weapon.kind(axe) and foe.scale >= 3", "foe.kind(dragon) or me.rigid", "me.allies > 1 and distance > 3"),
    *("me.wound >= Serious and not foe.shield", "me.knows(cleave) and foe.melee > Great", "me.scale > 30"),
)
STAT_BLOCKS = """[b]Maren of the Marsh[/b]
Attack
  • Melee Attack – Great
  • Spear – Superb
Evasion: Good, Fortitude: Good, Durability: Tough
Endurance: Fit (5/7)
Wounds: Light, Scratch x2
Fudge Points: 2
Equipment: Spear, Light Flexible armor, a lucky eel
Special Abilities
  - Cleave
  - Weapon Specialist (Spear)

Name: Tobb
Great (+2): Melee, Evasion
| Willpower | Good |
Good Stealth, Parry: Fair, Survival: Great
Armor: Chain shirt (Medium Flexible)
Weapon: Knife
Scratch [X][X][ ]
Hero Points: 1/2
"""
ROSTER = "Name,Melee Attack,Weapon,Armour,Abilities,Wounds\nMaren,Great,Sword,Light Rigid,Cleave; Backstab,Light\n"


def call(function: str, *args: Any, **flags: Any) -> Call:
    return {"function": function, "args": args, "flags": flags}


def play(source: Any, seed: int, fights: int = 120, **flags: Any) -> list[Call]:
    shared = {"seed": seed, "workers": 1, **flags}
    replays = [call("replay", source, fight=number, grid=number == 1, **shared) for number in (0, 1)]
    return [call("duel", source, fights=fights, **shared), *replays]


def _questions(game: str) -> Iterator[tuple[str, list[Call]]]:
    duel, first, second, kinds = SUBJECTS[game]
    few: dict[str, Any] = {"fights": 60, "workers": 1, "store": "none", "set": {"max_rounds": 5}}
    for kind, only in kinds.items():
        yield f"compare/{kind}", [call("compare", kind, duel, for_=first, only=only, **few)]
    changed = {"ruleset": game, "changes": CHANGES[game], "max_rounds": 4}
    cast = generated.names("characters", game)[-4:-1]
    pair = {"sides": {"A": cast[:1], "B": cast[1:2]}}
    yield "compare/changes", [call("compare", "changes", changed | pair, **few)]
    yield "compare/panel", [call("compare", "shields", ruleset=game, **few)]
    skill = "level=1..3" if game == "gods-and-monsters" else "melee=Fair..Superb"
    yield "sweep/skill", [call("sweep", duel, [f"{first}.{skill}", f"{second}.armor=all"], **few)]
    yield "sweep/count", [call("sweep", duel, [f"{second}.count=1..2", "distance=1,9"], **few)]
    yield "sweep/weapon", [call("sweep", duel, [f"{first}.weapon=Club,Spear,Knife", f"{second}.{skill}"], **few)]
    yield "tournament/built-in", [call("tournament", only=[*cast, f"{cast[0]} x2"], ruleset=game, **few)]
    yield "tune/skill", [call("tune", duel, f"{first}.{skill}", **few)]
    yield "tune/default", [call("tune", duel, **few)]
    yield "encounter/what-ifs", [call("encounter", duel, fights=60, workers=1, set={"max_rounds": 5})]
    yield "odds/rolls", [call("odds", roll, ruleset=game) for roll in ROLLS[game]]
    yield "table/all", [call("table", name, ruleset=game) for name in ("hits", "wounds", "shots")]
    yield "list/all", [call("built_in", kind, ruleset=game) for kind in (*LISTS, "tactics")]
    for kind in (*LISTS, "tactics"):
        listed = answer(call("built_in", kind, ruleset=game))
        if "rows" in listed:
            rows = listed["rows"][:: 1 + len(listed["rows"]) // 12]
            yield f"show/{kind}", [call("show", row["name"], ruleset=game) for row in rows]
    yield "schema/all", [call("cli", "schema", "--ruleset", game)]
    yield "new/starter", [call("cli", "new", "--ruleset", game)]
    wrong = {"ruleset": game, "characters": {"Ann": {"mele": 1, "weapon": "Swrod"}, "Bob": {"tactics": {"target": 7}}}}
    yield "validate/good", [call("cli", "validate", duel)]
    yield "validate/bad", [call("cli", "validate", "fight.json", files={"fight.json": json.dumps(wrong, indent=1)})]


def _exact_questions() -> Iterator[tuple[str, list[Call]]]:
    knight = {"melee": "Good", "weapon": "Mace", "tactics": {"effects": "damage"}}
    rivals = {
        "shield": {"weapon": "Sword", "shield": "Light", "start": {"fudge_points": 1}},
        "stun": {"tactics": {"based_on": "plain", "effects": "stun"}},
        "ability": {"abilities": ["Power Attack"], "heroism": "Poor"},
        "archer": {"weapon": "Shortbow"},
    }
    small = {"characters": {"Ann": knight, "Bob": knight}, "rules": {"wound_boxes": [1] * 6}, "max_rounds": 3}
    for name, rival in rivals.items():
        duel = small | {"characters": {"Ann": knight | rival, "Bob": knight}}
        yield f"worldwalker/exact/{name}", [call("duel", duel, exact=True, workers=1)]
    for duel, rules in (
        ("terra-incognita-duel", {}),
        ("terra-incognita-duel", {"melee_pacing": "alternating"}),
        ("terra-incognita-gunfight", {}),
        ("gods-and-monsters-duel", {}),
    ):
        exact = call("duel", duel, exact=True, workers=1, set={"max_rounds": 3, **rules})
        yield f"{_game_of(duel)}/exact/{'-'.join([duel, *rules.values()])}", [exact]
    for name, flags in {
        "exact": {"effects": ["tire"]},
        "both": {"effects": ["knock out"], "both": True},
        "search": {"search": True, "fights": 100, "effects": ["knock out", "topple"]},
    }.items():
        yield f"worldwalker/solve/{name}", [call("solve", small, "Ann", workers=1, **flags)]
    assumed = ({"per": "hit", "durability": "Tough", "shield": "Heavy"}, {"modifier": "+M", "weapons": "melee"})
    yield "worldwalker/table/assumed", [call("table", "wounds", assume=assume) for assume in assumed]


def _worldwalker_questions() -> Iterator[tuple[str, list[Call]]]:
    few: dict[str, Any] = {"fights": 40, "workers": 1, "store": "none", "set": {"max_rounds": 4}}
    for name in SHY:
        yield f"compare/ability/{name}", [call("compare", "abilities", "duel", only=[name], **few)]
    for number, condition in enumerate(HOMEBREW_CONDITIONS):
        knack = {"Knack": {"rules": [{"modifies": "attack", "by": 1, "if": condition}]}}
        duel = {"sides": {"A": ["Guard"], "B": ["Orc"]}, "abilities": knack}
        yield f"compare/homebrew/{number}", [call("compare", "abilities", duel, only="Knack", **few)]
    yield "compare/pairs", [call("compare", "abilities", "duel", only="Power Attack, Iron Skin", pairs=True, **few)]
    yield "tune/option", [call("tune", "duel", "Mace.effect_value=Fair..Great", option="Mace", target="1 step", **few)]
    yield "encounter/day", [call("encounter", "three-fight-day", what_ifs=False, fights=30, workers=1)]
    yield "solve/card", [call("solve", "wear-them-down", workers=1, effects=["tire"])]
    for name, text in (("posts.txt", STAT_BLOCKS), ("party.csv", ROSTER)):
        yield f"import/{name}", [call("cli", "import", name, "--against", "Goblin x3", files={name: text})]


def _game_of(example: str) -> str:
    return next((game for game in GENERATED if example.startswith(game)), "worldwalker")


def planned() -> dict[str, list[Call]]:
    """The calls of every case. Those of a generated case are drawn as it is recorded."""
    cases = dict(_exact_questions())
    for path in sorted((CHECKOUT / "scenarios").glob("*.yaml")):
        cases[f"{_game_of(path.stem)}/example/{path.stem}"] = play(path.stem, 1)
    for game in GENERATED:
        cases |= {f"{game}/{name}": calls for name, calls in _questions(game)}
    cases |= {f"worldwalker/{name}": calls for name, calls in _worldwalker_questions()}
    cases |= {name: play(fight, 1) for name, fight in generated.staged().items()}
    return cases | {f"{game}/generated/{number:03}": [] for game, many in GENERATED.items() for number in range(many)}


def _command_line(*words: str, files: dict[str, str] | None = None) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            Path(folder, name).write_text(text, encoding="utf-8")
        command, env = [sys.executable, "-m", "worldwalker_sim", *words], os.environ | {"PYTHONPATH": str(CHECKOUT)}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    if "Traceback" in done.stderr:
        raise RuntimeError(done.stderr)
    return {"status": done.returncode, "out": done.stdout.splitlines(), "err": done.stderr.splitlines()}


def answer(asked: Call) -> dict[str, Any]:
    """What the call gives, as plain JSON that does not name the checkout."""
    function, args, flags = json.loads(json.dumps([asked["function"], asked["args"], asked["flags"]]))
    try:
        if function == "cli":
            found = _command_line(*args, **flags)
        else:
            result = getattr(ww, function)(*args, **flags)
            found = result.to_dict() | {"text": result.render("markdown").splitlines()}
    except ww.Refusal as refusal:
        found = {"refused": str(refusal).splitlines()}
    except Exception:
        return {"crashed": traceback.format_exc()}
    return dict(json.loads(json.dumps(found).replace(json.dumps(str(CHECKOUT))[1:-1], "CHECKOUT")))


def record_case(name: str, calls: list[Call]) -> Case:
    started, answers = time.process_time(), [answer(each) for each in calls]
    if not calls:
        game, _, number = name.split("/")
        # Refused drafts stay in the case, to compare the refusals too.
        for attempt in count():
            duel, *replays = play(generated.scenario(game, int(number), attempt), int(number))
            calls.append(duel)
            answers.append(answer(duel))
            if "refused" not in answers[-1] or attempt == 30:
                break
        calls += replays
        answers += map(answer, replays)
    return {"calls": calls, "answers": answers, "seconds": round(time.process_time() - started, 2)}


def differences(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """The order of keys counts. The last digits of a float do not, as they depend on the order of a sum."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key, "(absent)"), new.get(key, "(absent)"), f"{path}.{key}")
        if list(old) != list(new):
            yield f"{path}: keys\n    was {list(old)}\n    now {list(new)}"
    elif isinstance(old, list) and isinstance(new, list):
        for index, (before, after) in enumerate(zip_longest(old, new, fillvalue="(absent)")):
            yield from differences(before, after, f"{path}[{index}]")
    elif repr(old) != repr(new) and not (isinstance(old, float) and isinstance(new, float) and abs(old - new) < 1e-11):
        yield f"{path}\n    was {old!r:.300}\n    now {new!r:.300}"


def check_case(case: Case) -> list[str]:
    """The first difference in each of its calls."""
    faults = []
    for index, (asked, old) in enumerate(zip(case["calls"], case["answers"], strict=True)):
        new, label = answer(asked), f"  call {index}, {asked['function']}"
        if "crashed" in new:
            if "crashed" not in old:
                return [*faults, f"{label} crashed:\n{new['crashed']}"]
        elif "refused" in new and "refused" not in old:
            return [*faults, f"{label} is now refused: {new['refused']}"]
        # The rows come first, as they say more than the findings do.
        elif found := next(differences(old.get("rows"), new.get("rows"), ".rows"), "") or next(
            differences(old, new), ""
        ):
            faults.append(f"{label}: {found}")
    return faults


def chosen(cases: dict[str, Any], only: list[str], quick: bool) -> dict[str, Any]:
    names = [name for name in cases if not only or any(part in name for part in only)]
    # Every fifth, shifted in each block so as not to fall in step with the generators.
    return {name: cases[name] for index, name in enumerate(names) if not quick or (index + index // 5) % 5 == 0}


def record(pool: ProcessPoolExecutor, path: Path, plan: dict[str, list[Call]]) -> int:
    cases = dict(zip(plan, pool.map(record_case, plan, plan.values()), strict=True))
    for name, case in cases.items():
        for crash in [each["crashed"] for each in case["answers"] if "crashed" in each][:1]:
            print(f"{name} crashed:\n{crash}")
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(cases), encoding="utf-8")
    draft.replace(path)
    print(f"Recorded {len(cases)} cases from {CHECKOUT}.")
    return 0


def check(pool: ProcessPoolExecutor, cases: dict[str, Case]) -> int:
    failed = 0
    for name, faults in zip(cases, pool.map(check_case, cases.values()), strict=True):
        if faults:
            failed += 1
            print(name, *faults, sep="\n", flush=True)
    print(f"{failed} of {len(cases)} cases differ in {CHECKOUT}.")
    return int(failed > 0 or not cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=("record", "check"))
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", action="extend", default=[], help="cases whose names hold any of these")
    parser.add_argument("--quick", action="store_true", help="a fixed fifth of the cases")
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(2) as pool:
        if args.mode == "record":
            return record(pool, args.file, chosen(planned(), args.only, args.quick))
        return check(pool, chosen(json.loads(args.file.read_text(encoding="utf-8")), args.only, args.quick))


if __name__ == "__main__":
    sys.exit(main())
