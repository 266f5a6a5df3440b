# The armor chart. Only a piece that `stacks` adds its DDF to other armor; encumbrance always adds up.
Leather: {ddf: 1}
Flak Vest: {ddf: 2, encumbrance: 1}
Steel Helmet: {ddf: 1, stacks: true}
Gas Mask: {ddf: 2, encumbrance: 1, gas_only: true}
