"""The readings of the rules that a scenario may change under `rules`."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.common.house_rules import choice, house_rule, switch
from worldwalker_sim.scenario.forms import whole


@dataclass(frozen=True)
class HouseRules:
    roll_at_zero_survival: bool = switch(False, "A hit that leaves exactly 0 survival risks a fall.")
    injury_rolls: str = choice(["once a round", "once a hit"], "How often new injuries are rolled for.", "ruling")
    death_threshold: str = choice(
        ["survival", "survival and verve"],
        "What injuries must exceed for death to be contested.",
        "ruling",
        {"survival + verve": "survival and verve"},
    )
    level_on_death_roll: bool = switch(False, "A warrior adds its level to the roll against death.")
    verve: str = choice(
        ["warriors only", "off"],
        "Whether verve takes damage at all. The reference sheet alone has none.",
        "ruling",
        {"no": "off", "yes": "warriors only", "on": "warriors only"},
    )
    called_shot_damage: int = house_rule(
        0, "The extra damage of a called shot, which the rules leave open.", whole(0, 20)
    )
    minutes_counted: int = house_rule(
        5, "Someone dying with more minutes to live than this is taken to outlast the fight.", whole(0, 60)
    )
