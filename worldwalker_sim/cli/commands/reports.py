"""`report`."""

import worldwalker_sim as ww
from worldwalker_sim.cli import options
from worldwalker_sim.cli.sharing import Shared, command


@command(options.BALANCE, options.SCENARIO, output=options.TEXT)
def report(file: options.File, shared: Shared) -> "ww.Result":
    """One page to publish.

    With --out report.html, writes the fight and every question that the scenario asks as one self-contained file.
    """
    return ww.make_report(file, **shared)
