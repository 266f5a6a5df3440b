"""`--engine auto` against the better of the other two: whole commands, with an empty cache and then with a full one."""

import sys

from whole_program import Program

CROWD = ("--set", "Goblin.count=114")
COMMANDS = [
    *(("duel", "duel", "--fights", fights) for fights in ("1000", "1M", "20M")),
    *(("duel", "Armored Fighter", "Sly Thief", "--fights", fights) for fights in ("1000", "100000", "3M")),
    *(("duel", "ambush", "--fights", fights) for fights in ("10", "1000", "200000")),
    ("duel", "ambush", *CROWD, "--fights", "100"),
    *(("encounter", name) for name in ("ambush", "mob", "big-monster", "three-fight-day")),
    *(("encounter", name) for name in ("terra-incognita-temple", "gods-and-monsters-ambush")),
    *(("duel", name, "--fights", "10M") for name in ("terra-incognita-duel", "gods-and-monsters-duel")),
    *(("duel", name, "--fights", "1M") for name in ("terra-incognita-gunfight", "gods-and-monsters-ambush")),
    ("replay", "ambush", "--dies", "Sly Thief"),
    ("sweep", "ambush", "--vary", "Goblin.melee=Poor..Superb"),
    ("sweep", "ambush", "--vary", "Goblin.count=2..8"),
    ("sweep", "duel", "--vary", "Knight.weapon=all", "--vary", "Raider.armor=all"),
    ("compare", "weapons"),
    ("compare", "abilities", "duel"),
]


def main(wanted=""):
    program = Program()
    print("  numpy  compiled  auto  ratio | again: compiled  auto  ratio")
    for command in ((*each, "--set", "rehearse=no") for each in COMMANDS if wanted in " ".join(each)):
        numpy = program.seconds(*command, "--engine", "numpy")
        auto, compiled = (program.seconds(*command, "--engine", each, is_first=True) for each in ("auto", "compiled"))
        first = f"{compiled:8.1f} {auto:6.1f} {auto / min(numpy, compiled):6.2f}"
        auto, compiled = (program.seconds(*command, "--engine", each) for each in ("auto", "compiled"))
        again = f"{compiled:8.1f} {auto:6.1f} {auto / min(numpy, compiled):6.2f}"
        print(f"{numpy:7.1f} {first} | {again:>28}  {' '.join(command)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
