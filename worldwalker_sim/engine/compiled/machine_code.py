"""Machine code, made in another process and loaded into this one."""

import ctypes
import subprocess
import sys
from functools import cache

import llvmlite
import llvmlite.binding as llvm

from worldwalker_sim.engine.compiled import assembler
from worldwalker_sim.engine.compiled.llvm_text import ENTRY
from worldwalker_sim.engine.symbols import Uncompilable


@cache
def processor() -> str:
    """All that machine code depends on, besides its text."""
    return f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"


def assembled(text: str, level: int) -> bytes:
    command = [sys.executable, "-P", assembler.__file__, str(level)]
    try:
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    except subprocess.CalledProcessError as error:
        raise Uncompilable(error.stderr.decode(errors="replace")) from error


class MachineCode:
    """Call `play` with the address of a block. The code is freed with this object."""

    def __init__(self, code: bytes) -> None:
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), assembler.target_machine(0))
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._loader.finalize_object()
        self.play = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(self._loader.get_function_address(ENTRY))
