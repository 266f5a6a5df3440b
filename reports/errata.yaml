ruleset: worldwalker
changes:
  shields:
    Light:
      block: 0
    Heavy:
      block: -M
  weapons:
    Longbow:
      effect_value: Fair
    Javelin:
      effect_value: Mediocre
