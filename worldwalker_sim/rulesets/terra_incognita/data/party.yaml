# Your party. Keep this file from week to week, and change it as they do. Then ask for a fight:
#   worldwalker build THIS-FILE --rating Hard --foes cult,outlaw
# A scenario of your own can use it too, with:  include: THIS-FILE
ruleset: terra-incognita

characters:
  Captain:
    melee: Great             # Terrible, Poor, Mediocre, Fair, Good, Great or Superb
    strength: Good           # adds to damage in melee
    vigor: Good              # comes off all damage
    weapon: Saber            # worldwalker list weapons --ruleset terra-incognita
    armor: Leather
    fudge_points: 1
    # start: {wounds: [Hurt], fudge_points: 0}   # what last week left

  Guide:
    ranged: Good
    melee: Fair
    weapon: Lee-Enfield No.4
    backup: Knife

  Professor:
    ranged: Fair
    weapon: Webley
    fudge_points: 2

# All the characters above are the party. When someone cannot come, say who is there:
# sides:
#   Party: [Captain, Guide]
