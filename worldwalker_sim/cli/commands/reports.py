"""`report`."""

from typing import TYPE_CHECKING

from worldwalker_sim.cli import options
from worldwalker_sim.cli.commands.balance import Scheduler, Store
from worldwalker_sim.cli.sharing import Shared, command

if TYPE_CHECKING:
    from worldwalker_sim.api.result import Result


@command(options.RUN, options.SCENARIO, output=options.TEXT)
def report(file: options.File, shared: Shared, store: Store = None, scheduler: Scheduler = None) -> "Result":
    """One page to publish.

    With --out report.html, writes the fight and every question that the scenario asks as one self-contained file.
    """
    from worldwalker_sim.api import reports

    return reports.report(file, store=store, scheduler=scheduler, **shared)
