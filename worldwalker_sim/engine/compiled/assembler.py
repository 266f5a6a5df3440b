"""LLVM's text in, machine code out. It is run as a script, so that it can be stopped, and takes its memory with it."""

import sys
from typing import Any

import llvmlite.binding as llvm


def target_machine(level: int) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return llvm.Target.from_default_triple().create_target_machine(*processor, opt=level, jit=True)


def assembled(text: str, level: int) -> bytes:
    # Which way a choice goes is mostly up to the dice, so a branch in its place is seldom foreseen.
    llvm.set_option("", "-x86-cmov-converter=false")
    machine, module = target_machine(level), llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if level:
        passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=level))
        passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(assembled(sys.stdin.read(), int(sys.argv[1])))
