# The weapon chart. Reach, range and radius are in metres; `shots` is what the weapon holds.
Unarmed: {odf: 0}
Brass Knuckles: {odf: 1}
Helmet: {odf: 1}
Knife: {odf: 2, also_called: [Knife/Bayonet]}
Club: {odf: 2, reach: 1}
Rifle Butt: {odf: 2, reach: 1}
Saber: {odf: 3, reach: 1.5, also_called: [Sword, Sabre, Saber/Sword]}
Shovel: {odf: 3, reach: 1}
Spear: {odf: 4, reach: 2, also_called: [Spear/Bayonet, Fixed Bayonet]}

Mauser C96: {odf: 2, range: 15, action: repeating, shots: 10}
Luger P08: {odf: 3, range: 20, action: repeating, shots: 8, also_called: [Luger]}
Walther P38: {odf: 3, range: 20, action: repeating, shots: 8}
Walther PPK: {odf: 2, range: 15, action: repeating, shots: 7}
Webley No.2 Mk.I: {odf: 3, range: 20, action: repeating, shots: 6, loading: loose, also_called: [Webley]}
FN HP35: {odf: 3, range: 20, action: repeating, shots: 13}
M-1911A1 Colt: {odf: 4, range: 20, action: repeating, shots: 7, also_called: [M-1911A1, Colt]}
Tokarev T-33: {odf: 2, range: 15, action: repeating, shots: 8, also_called: [Tokarev]}

MP40: {odf: 4, range: 35, action: full-auto, shots: 32, also_called: [MP38, MP38/MP40]}
Sten Mk.II: {odf: 4, range: 35, action: full-auto, shots: 32, also_called: [Sten]}
M-1A1 Thompson: {odf: 5, range: 35, action: full-auto, shots: 30, also_called: [Thompson]}
M-3 Grease Gun: {odf: 5, range: 35, action: full-auto, shots: 30, also_called: [M-3, Grease Gun]}
PPSh 41: {odf: 4, range: 35, action: full-auto, shots: 71}

M-1 Carbine: {odf: 5, range: 60, action: repeating, shots: 15}
Mauser K98k: {odf: 6, range: 85, action: manual, shots: 5, also_called: [K98k]}
Lee-Enfield No.4: {odf: 6, range: 85, action: manual, shots: 10, also_called: [Lee-Enfield]}
M-1903: {odf: 6, range: 85, action: manual, shots: 5}
Walther G43: {odf: 6, range: 85, action: repeating, shots: 10, also_called: [G43]}
M-1 Garand: {odf: 6, range: 85, action: repeating, shots: 8, also_called: [Garand]}
SVT 40: {odf: 6, range: 85, action: repeating, shots: 10}
# As printed: the formula would give 85 m.
PzB39: {odf: 7, range: 90, action: manual, shots: 1, loading: loose}
Boys Mk.I: {odf: 8, range: 80, action: manual, shots: 5, also_called: [Boys]}

Stgw44: {odf: 5, range: 60, action: full-auto, shots: 30}
FG42: {odf: 6, range: 85, action: full-auto, shots: 30}
Lewis Mk.I: {odf: 6, range: 85, action: full-auto, shots: 47, also_called: [Lewis]}
Bren Mk.II: {odf: 6, range: 85, action: full-auto, shots: 30, also_called: [Bren]}
M-1918A2 BAR: {odf: 6, range: 85, action: full-auto, shots: 20, also_called: [BAR]}
RP DP: {odf: 6, range: 85, action: full-auto, shots: 47}
MG34: {odf: 6, range: 85, action: full-auto, shots: 75}
MG42: {odf: 6, range: 85, action: full-auto, shots: 100}
Vickers Mk.I: {odf: 6, range: 85, action: full-auto, shots: 100, also_called: [Vickers]}
M-1919A4: {odf: 6, range: 85, action: full-auto, shots: 100}
# As printed: the formula would give 80 m.
M-2HB: {odf: 8, range: 85, action: full-auto, shots: 100}

# The chart gives no throwing range, so 10 m is assumed.
Hand Grenade: {odf: 7, range: 10, radius: 5, thrown: true, also_called: [Grenade]}
Rifle Grenade: {odf: 7, range: 25, radius: 5, action: manual, shots: 1}
Flame Thrower: {odf: 8, range: 15, action: repeating, shots: 10}
