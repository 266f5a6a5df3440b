# Skill against strength, hand to hand.
#   worldwalker duel terra-incognita-duel --exact
#   worldwalker compare advancement terra-incognita-duel --for Brute
#   worldwalker check terra-incognita-duel
ruleset: terra-incognita
title: The explorer and the brute

characters:
  Explorer:
    melee: Good
    weapon: Saber
    armor: Leather
  Brute:
    strength: Good
    vigor: Good
    weapon: Spear

claims:
  - Explorer beats Brute 60-80%
