"""`build`: the search for foes that give a party a fight of the rating asked for."""
