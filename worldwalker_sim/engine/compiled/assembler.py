"""LLVM's text in, machine code out. It is run as a script, so that it can be stopped, and takes its memory with it."""

import sys
from typing import Any

import llvmlite.binding as llvm


def host() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine(level: int) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(*host(), opt=min(level, 1), jit=True)


def assembled(text: str, level: int) -> bytes:
    """Level 1 keeps values in registers, and 2 optimises too. LLVM's own higher levels take long, and gain little."""
    if llvm.get_process_triple().startswith("x86"):
        # Which way a choice goes is mostly up to the dice, so a branch in its place is seldom foreseen.
        llvm.set_option("", "-x86-cmov-converter=false")
    machine, module = target_machine(level), llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=1))
    passes = builder.getModulePassManager() if level == 2 else llvm.create_new_module_pass_manager()
    if level == 1:
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
    passes.run(module, builder)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(assembled(sys.stdin.read(), int(sys.argv[1])))
