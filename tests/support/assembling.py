"""Making quick programs without starting a process for each, which is a third of what a small one costs."""

from worldwalker_sim.engine.compiled.assembler import assembled
from worldwalker_sim.engine.compiled.machine_code import Assembly
from worldwalker_sim.engine.compiled.tiers import QUICK


class _AssemblyHere:
    def __init__(self, text):
        self._text = text

    def __enter__(self):
        return self

    def finished(self):
        return assembled(self._text, is_quick=True)

    def __exit__(self, *_):
        pass


def assembly(text, tier):
    """The machine code is the same. LLVM's options last as long as a process, so the other tier still gets its own."""
    return _AssemblyHere(text) if tier is QUICK else Assembly(text, tier)
