"""The ladder, the wounds and the traits.

Levels count from Fair, so Terrible is -3 and Transcendent is 7. Modifiers to rolls count in half steps: +M is 1, +1 is
2 and -2 is -4. Wounds count from 0 (unhurt) along `WOUNDS`.
"""

LADDER = (
    *("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great"),
    *("Superb", "Legendary", "Epic", "Mythical", "Transcendent"),
)
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY, EPIC, MYTHICAL, TRANSCENDENT = range(-3, 8)
WOUNDS = ("Unhurt", "Scratch", "Light", "Serious", "Critical", "Incapacitated", "Near Death", "Dead")
UNHURT, SCRATCH, LIGHT, SERIOUS, CRITICAL, INCAPACITATED, NEAR_DEATH, DEAD = range(8)
DURABILITY = ("Frail", "Standard", "Tough", "Very Tough", "Die-Hard", "Superhuman")
ENDURANCE = ("Feeble", "Standard", "Fit", "Very Fit", "Iron Man", "Superhuman")
SANITY = ("Unstable", "Standard", "Stable", "Very Stable", "Rock Solid", "Superhuman")

SOCIAL = ("deception", "infuriation", "insight", "intimidation", "persuasion", "teamwork")
BASIC_TRAITS = (
    *("melee", "ranged", "evasion", "fortitude", "willpower", "experience", "heroism"),
    *("acrobatics", "athletics", "speed", "swimming", "initiative", "perception", *SOCIAL),
)


def level_word(level: int) -> str:
    """`Good`, or off the ladder's ends `Terrible -1`."""
    rung = min(max(level, TERRIBLE), TRANSCENDENT)
    return LADDER[rung - TERRIBLE] + (f" {level - rung:+}" if level != rung else "")


def modifier_word(halves: int) -> str:
    """`+M`, `-1` or `+1 +M`."""
    sign, (whole, minor) = "-" if halves < 0 else "+", divmod(abs(halves), 2)
    return " ".join([f"{sign}{whole}"] * bool(whole) + [f"{sign}M"] * minor) or "+0"
