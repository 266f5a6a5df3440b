# Entries that decide no fight.
abilities:
  Cantrip:
    about: Works small, harmless magic.
    status: no combat effect
    reason: By its own terms it harms nobody.
  Epiphany:
    about: Fudge Points buy a sudden insight.
    status: no combat effect
    reason: It answers questions, not blows.
  Hyper-dimensional Pack Rat:
    about: Packs twice as much, whatever its shape.
    status: no combat effect
    reason: Fights have no rules for load.
  Jack of All Trades:
    about: An Experience Point makes an untrained skill Fair.
    status: no combat effect
    reason: It is taken to serve knowledge and craft rolls. For the Stealth of Sneaky or of a surprise, give the character Fair Stealth.
  Junk Dealer:
    about: Finds buyers for rubbish.
    status: no combat effect
    reason: It is used in markets.
  Linguistic Trance:
    about: Slowly learns a language in a trance.
    status: no combat effect
    reason: It takes tens of minutes and allows only talk.
  Living Shadow:
    about: Sneaks as well moving as still.
    status: no combat effect
    reason: The book gives movement no penalty to Stealth for this to lift.
  Mystic Sensitivity:
    about: Senses magic nearby.
    status: no combat effect
    reason: Knowing where magic is changes no roll.
  Nature Child:
    about: Knows animals' moods, and they leave it be.
    status: no combat effect
    reason: It prevents a fight with animals rather than changing one.
  Patron Entity:
    about: May petition a distant power for a miracle.
    status: not simulated
    reason: A miracle has no numbers; it is whatever the GM says.
  The Right Tool for the Right Job:
    about: A Fudge Point finds any ordinary item in its pack.
    status: no combat effect
    reason: A scenario already states the gear.
  Second Sight:
    about: Sees auras, spirits and through illusions.
    status: no combat effect
    reason: The book gives it no effect on any combat roll.
  Tongues:
    about: A Fudge Point grants a language for some days.
    status: no combat effect
    reason: Language decides no fight.
  You Hid It Where?!:
    about: Hides one small thing beyond any search.
    status: no combat effect
    reason: Searching is no part of a fight.
items:
  Chiming Scale:
    about: Rings when it touches poison.
    status: no combat effect
    reason: It tests an item for poison, which changes no roll.
  The Ultimate Fetish:
    about: Draws crowds of admirers.
    status: no combat effect
    reason: It works over days, in towns.
rituals:
  Alignment:
    about: Attunes the caster to a school of magic for the day.
    status: no combat effect
    reason: Rituals are taken as already cast.
  Contact:
    about: Finds a distant subject for a ritual.
    status: no combat effect
    reason: Rituals are taken as already cast.
  Connection:
    about: Binds the caster to a distant subject.
    status: no combat effect
    reason: Rituals are taken as already cast.
  Comprehend Language:
    about: Grants one language for a day.
    status: no combat effect
    reason: Language decides no fight.
  Create Place of Power:
    about: Makes a site fit for greater rituals.
    status: no combat effect
    reason: Rituals are taken as already cast.
  Exploding Head:
    about: Kills one person from afar, after twelve hours' work.
    status: no combat effect
    reason: It takes the place of a fight.
  Find Book:
    about: Points to the right book in a library.
    status: no combat effect
    reason: It is used in libraries.
  Finger Key:
    about: Works plain locks at a touch.
    status: no combat effect
    reason: The field has no locks.
  Mind Link:
    about: Lets a team speak mind to mind.
    status: no combat effect
    reason: Allies already act with full knowledge of each other.
  Sending:
    about: Carries a short message to someone far off.
    status: no combat effect
    reason: A message changes no roll.
