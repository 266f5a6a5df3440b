"""A party and its wounds, each in a scenario file and in a roster."""

import yaml

from worldwalker_sim.rulesets.loading import load

HILDE = {
    "melee": "Great",
    "weapon": "Mace",
    "shield": "Light",
    "start": {"fudge_points": "2"},
    "tactics": {"block": "always"},
}
CHANGE = {"start": {"wounds": ["Light"]}, "tactics": {"target": "random"}}
CHANGED = HILDE | {key: HILDE[key] | CHANGE[key] for key in CHANGE}
SIDES = {"Party": ["Hilde"], "Foes": ["Orc"]}


def writer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False))
        return name

    write("party.yaml", {"characters": {"Hilde": HILDE}})
    write("wounds.yaml", {"characters": {"hilde": CHANGE}})
    write("party.csv", "Name,Melee,Weapon,Shield,Fudge Points,Block\nHilde,Great,Mace,Light,2,always\n")
    write("wounds.csv", "Name,Wounds,Target,Weapon\nHILDE,[Light],random,-\n")
    return write


def sheet_of(scenario, name):
    return scenario.written(("characters", name))


def built_in(name, game="worldwalker"):
    return sheet_of(load({"ruleset": game, "sides": {"A": [name], "B": [name]}}), name)
