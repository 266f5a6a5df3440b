# The preset maps. A side that outnumbers its starting squares spreads onto the floor beside them.

doorway:
  about: The first side is in a room with one open doorway, and the second is outside it.
  map: |
    ####################
    #.....#............#
    #.111.#......222...#
    #.111.#......222...#
    #.111........222...X
    #.111.#......222...#
    #.111.#......222...#
    #.....#............#
    ####################

corridor:
  about: Both sides are in single file, in a passage one square wide between two rooms.
  map: |
    ##############################
    #....#################.......#
    #....#################.......#
    #....111111.....222222.......X
    #....#################.......#
    #....#################.......#
    ##############################

bridge:
  about: A bridge one square wide crosses a chasm, with a side on each bank.
  map: |
    ######################
    #.......____.........#
    #..111..____...222...#
    #..111.=____=..222...#
    #..111.........222...X
    #..111.=____=..222...#
    #..111..____...222...#
    #.......____.........#
    ######################

hall:
  about: A wide room with pillars, overturned tables and rubble.
  map: |
    #####################
    #...................#
    #....o....o....o....#
    #.111.=.......=.222.#
    #.111.=...~...=.222.#
    #.111....~~~....222.X
    #.111.=...~...=.222.#
    #.111.=.......=.222.#
    #....o....o....o....#
    #...................#
    #####################
