"""The variations that `encounter` also plays."""

from collections.abc import Mapping, Sequence

from worldwalker_sim.engine.game import Member, WhatIf


def what_ifs(
    members: Sequence[Member], ruthless: Mapping[str, str], surprised: Mapping[str, object], remark: str = ""
) -> list[WhatIf]:
    """Given a game's `ruthless` tactics, a `remark` on them, and the keys of a character who is `surprised`."""
    party = dict.fromkeys(member.character for member in members if member.side == 0)
    foes = dict.fromkeys(member.character for member in members if member.side != 0)
    if party.keys() & foes.keys():
        return []
    return [
        WhatIf(label, {f"characters.{name}.{key}": value for name in names for key, value in keys.items()})
        for label, names, keys in (
            ("Foes play dumb", foes, {"tactics": "plain"}),
            (f"Foes play ruthless{remark}", foes, {"tactics": ruthless}),
            ("Foes get surprise", party, surprised),
        )
    ]
