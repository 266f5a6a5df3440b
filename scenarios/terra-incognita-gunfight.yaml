# A rifle against a submachine gun. Who wins depends on the distance.
#   worldwalker duel terra-incognita-gunfight
#   worldwalker sweep terra-incognita-gunfight --vary distance=20,50,100,150,250
#   worldwalker compare strategies terra-incognita-gunfight --for Sniper
ruleset: terra-incognita
title: Across the airfield

characters:
  Sniper:
    ranged: Good
    weapon: Mauser K98k
    backup: Rifle Butt
    cover: 1                 # shots at the sniper are one level harder
  Commando:
    ranged: Fair
    weapon: Sten
    ammo: 64                 # two spare magazines; unlimited if left out
    backup: Knife
    armor: [Flak Vest, Steel Helmet]

distance: 100                # metres
rules:
  taking_zero: no            # at this table, every shot is rolled
