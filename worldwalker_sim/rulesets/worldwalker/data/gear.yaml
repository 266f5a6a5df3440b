# The rulebook's gear tables, written as a scenario would write its own gear.
weapons:
  Battleaxe:    {effect_value: Good, bonus_against: rigid, kind: Axe}
  Club:         {effect_value: Fair, bonus_against: flexible, kind: Club, short: yes}
  Dagger/Knife: {effect_value: Mediocre, bonus_against: unarmored, kind: Knife, short: yes}
  Flail:        {effect_value: Fair, bonus_against: flexible, ignores_shields: yes}
  Glaive:       {effect_value: Great, bonus_against: unarmored, two_handed: yes, reach: 2}
  Great Axe:    {effect_value: Great, bonus_against: rigid, kind: Axe, two_handed: yes}
  Great Sword:  {effect_value: Great, bonus_against: unarmored, kind: Sword, two_handed: yes}
  Halberd:      {effect_value: Good, bonus_against: rigid, two_handed: yes, reach: 2}
  Hammer:       {effect_value: Fair, bonus_against: flexible}
  Handaxe:      {effect_value: Fair, bonus_against: rigid, kind: Axe, short: yes}
  Long Spear:   {effect_value: Good, bonus_against: unarmored, kind: Spear, two_handed: yes, reach: 3}
  Mace:         {effect_value: Good, bonus_against: flexible}
  Pick:         {effect_value: Good, bonus_against: rigid}
  Short Sword:  {effect_value: Fair, bonus_against: unarmored, kind: Sword, short: yes}
  Spear:        {effect_value: Good, bonus_against: unarmored, kind: Spear, two_handed: yes, reach: 2}
  Staff:        {effect_value: Fair, bonus_against: flexible, two_handed: yes, reach: 2}
  Sword:        {effect_value: Good, bonus_against: unarmored, kind: Sword}
  Unarmed:      {effect_value: Mediocre, short: yes, natural: yes}

  Bola:         {effect_value: Mediocre, range: 5/10/15, thrown: yes, entangles: yes}
  Crossbow:     {effect_value: Great, range: 15/30/45, reload: standard, bonus_against: rigid, two_handed: yes}
  Javelin:      {effect_value: Fair, range: 10/20/30, bonus_against: unarmored, thrown: yes}
  Longbow:      {effect_value: Good, range: 20/40/60, reload: move, bonus_against: unarmored, kind: Bow, two_handed: yes}
  Musket:       {effect_value: Great, range: 15/30/45, reload: standard, bonus_against: rigid, kind: Firearm, two_handed: yes}
  Pistol:       {effect_value: Good, range: 5/10/15, reload: standard, bonus_against: rigid, kind: [Pistol, Firearm]}
  Rifle (Muzzle Loaded): {effect_value: Great, range: 25/50/75, reload: standard x2, bonus_against: rigid, kind: [Rifle, Firearm], two_handed: yes, quick_loads_as: Musket}
  Rifled Pistol: {effect_value: Good, range: 10/20/30, reload: standard x2, bonus_against: rigid, kind: [Pistol, Firearm], quick_loads_as: Pistol}
  Shortbow:     {effect_value: Fair, range: 15/30/45, reload: move, bonus_against: unarmored, kind: Bow, two_handed: yes}
  Sling:        {effect_value: Fair, range: 10/20/30, reload: move, bonus_against: flexible}
  Throwing Club: {effect_value: Mediocre, range: 5/10/15, bonus_against: flexible, kind: Club, thrown: yes}
  Throwing Hatchet: {effect_value: Fair, range: 5/10/15, bonus_against: rigid, kind: Axe, thrown: yes}
  Throwing Knife: {effect_value: Mediocre, range: 5/10/15, bonus_against: unarmored, kind: Knife, thrown: yes}

armor:
  Light Flexible:  {type: flexible, ddf: 1, resist: 0, speed: 0, evasion: 0, action: -M}
  Light Rigid:     {type: rigid, ddf: 2, resist: 0, speed: 0, evasion: -M, action: -1}
  Medium Flexible: {type: flexible, ddf: 3, resist: 1, speed: -1, evasion: -M, action: -2}
  Medium Rigid:    {type: rigid, ddf: 4, resist: 1, speed: -1, evasion: -1, action: -3}
  Heavy Flexible:  {type: flexible, ddf: 5, resist: 2, speed: -2, evasion: -1, action: -4}
  Heavy Rigid:     {type: rigid, ddf: 6, resist: 2, speed: -2, evasion: -2, action: -5}

shields:
  Light: {ddf: 0, evasion: +M, block: +M, speed: 0, action: -M}
  Heavy: {ddf: 1, evasion: +M, block: +1, speed: -1, action: -1}

cover:
  Poor:     {ddf: 1, resist: 0}
  Mediocre: {ddf: 2, resist: 0}
  Fair:     {ddf: 3, resist: 1}
  Good:     {ddf: 4, resist: 1}
  Great:    {ddf: 5, resist: 2}
  Superb:   {ddf: 6, resist: 2}
