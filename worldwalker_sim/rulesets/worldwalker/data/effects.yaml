# The combat effects, in the form that a scenario's `effects` takes (docs/effects.md).
Damage:
  about: Rolls the damage dice of the attack's Effect Value. Each further point adds 1.
  cost: 1
  do: [wound]
Disarm:
  about: Knocks an item from the target's grasp. The higher tiers take it, or knock away a shield.
  cost: 2
  if: can_disarm
  acting: [effect value, attack, close athletics]
  resisting: [fortitude, melee, acrobatics, athletics]
  do: [disarm]
  tiers:
    take:
      extra: 1
      do: [{disarm: {take: yes}}]
    shield:
      extra: 1
      do: [{disarm: {take: yes, shield: yes}}]
Escape:
  about: Ends the target's hold on the attacker.
  cost: 1
  if: weapon.melee and held_by_foe
  acting: [effect value, melee, acrobatics, grappling]
  resisting: [fortitude, melee, grappling]
  do: [escape]
Grab:
  about: Holds the target, who cannot move and is at -1 to Evasion and attacks.
  cost: 1
  if: weapon.melee and can_grab
  use: not foe.grabbed
  acting: [melee, grappling]
  resisting: [fortitude, melee, acrobatics, grappling]
  do: [grab]
Hinder:
  about: The target acts at -M until the end of its next turn. The higher tiers make it -1 and -2.
  cost: 1
  acting: [entangling value]
  resisting: [fortitude]
  armor_resists: yes
  do: [{hinder: 1}]
  tiers:
    worse:
      extra: 1
      do: [{hinder: 2}]
    worst:
      extra: 1
      do: [{hinder: 3}]
Knock Out:
  about: The target is dazed until the end of its next turn. The higher tiers stun it, or leave it unconscious.
  cost: 1
  acting: [effect value]
  resisting: [fortitude, willpower]
  armor_resists: yes
  do: [{make: {state: dazed, to: foe}}]
  tiers:
    stun:
      extra: 1
      do: [{make: {state: stunned, to: foe}}]
    unconscious:
      extra: unconscious_cost - 2
      do: [{make: {state: unconscious, to: foe}}]
Root:
  about: The target moves at half speed until the end of its next turn. The higher tier stops it altogether.
  cost: 1
  acting: [entangling value, close athletics]
  resisting: [fortitude, athletics]
  armor_resists: yes
  do: [{root: 1}]
  tiers:
    stop:
      extra: 1
      do: [{root: 2}]
Scoot:
  about: Forces the target to move one square. Each higher tier doubles the distance.
  cost: 1
  acting: [effect value, close athletics]
  resisting: [fortitude, athletics]
  armor_resists: yes
  do: [{scoot: 1}]
  tiers:
    2 squares:
      extra: 1
      do: [{scoot: 2}]
    4 squares:
      extra: 1
      do: [{scoot: 4}]
    8 squares:
      extra: 1
      do: [{scoot: 8}]
    16 squares:
      extra: 1
      do: [{scoot: 16}]
    32 squares:
      extra: 1
      do: [{scoot: 32}]
Sunder:
  about: Damages a breakable item of the target's. Each further point adds 1.
  cost: 1
  if: can_sunder
  do: [sunder]
Tire:
  about: The target loses an Endurance pip.
  cost: 1
  acting: [effect value, close athletics]
  resisting: [fortitude]
  armor_resists: yes
  numbers: {pips: 1}
  do: [{lose: {pool: endurance, amount: pips, to: foe}}]
Topple:
  about: The target falls prone.
  cost: 1
  use: not foe.prone
  acting: [effect value, close athletics]
  resisting: [fortitude, acrobatics, athletics]
  armor_resists: yes
  do: [{make: {state: prone, to: foe}}]
