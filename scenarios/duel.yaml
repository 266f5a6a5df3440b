# Sword and mail against a great axe. Try:
#   worldwalker duel scenarios/duel.yaml --fights 1M --plot duel.png
#   worldwalker compare weapons scenarios/duel.yaml --for Knight
#   worldwalker sweep scenarios/duel.yaml --vary Knight.melee=Fair..Superb --vary Raider.armor=all
title: The Knight and the Raider

characters:
  Knight:
    melee: Great
    evasion: Good
    durability: Very Tough
    weapon: Sword
    armor: Medium Flexible
    tactics: plain      # just attacks for damage; remove the line to have it play to win
  Raider:
    melee: Great
    evasion: Good
    durability: Very Tough
    weapon: Great Axe
    armor: Light Flexible
    tactics: plain
