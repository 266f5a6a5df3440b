"""LLVM's text in, machine code out. It is run as a script, so that it can be stopped, and takes its memory with it."""

import sys
from typing import Any

import llvmlite.binding as llvm

#: With these LLVM allocates registers well and does little else. It takes a third as long, for code a fifth slower.
_QUICKLY = (
    *("-fast-isel", "-enable-misched=false", "-disable-cgp", "-disable-lsr"),
    *("-disable-machine-cse", "-disable-machine-licm", "-disable-machine-sink"),
)


def host() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(*host(), opt=1, jit=True)


def assembled(text: str, is_quick: bool) -> bytes:
    """Both use LLVM's first level of optimisation. Its higher ones take long, and gain little."""
    for option in _QUICKLY if is_quick else ():
        llvm.set_option("", option)
    if llvm.get_process_triple().startswith("x86"):
        # Which way a choice goes is mostly up to the dice, so a branch in its place is seldom foreseen.
        llvm.set_option("", "-x86-cmov-converter=false")
    machine, module = target_machine(), llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if not is_quick:
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=1))
        builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(assembled(sys.stdin.read(), is_quick=sys.argv[1] == "quick"))
