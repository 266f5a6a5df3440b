# A Terra Incognita fight. Run it with: worldwalker duel FILE
ruleset: terra-incognita

characters:
  Explorer:
    melee: Good              # Terrible, Poor, Mediocre, Fair, Good, Great or Superb
    ranged: Fair             # for a gun or bow; Poor if left out
    strength: Fair           # adds to damage in melee
    vigor: Good              # comes off all damage
    weapon: Saber            # or a gun, such as Webley: worldwalker list weapons --ruleset terra-incognita
    armor: Leather           # or several: [Flak Vest, Steel Helmet]
    fudge_points: 0
    tactics: sensible        # or plain, or a change: {fire: panic, aim: 1, take_zero: never}
  Cult Leader:
    melee: Good
    strength: Good
    weapon: {size: large, sharp: yes}   # built from the chart's formula

distance: 20                 # metres

# For more than two, say who fights whom. Cultist is built in.
# sides:
#   Expedition: [Explorer]
#   Cult: [Cult Leader, Cultist x2]

# rules:                     # see: worldwalker list rules --ruleset terra-incognita
#   taking_zero: no
#   wound_track: standard
