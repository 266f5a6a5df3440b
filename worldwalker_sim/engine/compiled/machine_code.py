"""Machine code, made in another process and loaded into this one."""

import ctypes
import subprocess
import sys
from functools import cache
from subprocess import PIPE
from tempfile import TemporaryFile
from typing import Self

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from worldwalker_sim.engine.compiled import assembler
from worldwalker_sim.engine.compiled.layout import ENTRY
from worldwalker_sim.engine.compiled.tiers import CompileTier
from worldwalker_sim.engine.symbols import Uncompilable


@cache
def processor() -> str:
    """All that machine code depends on, besides its text."""
    versions = sys.version, np.__version__, llvmlite.__version__
    return repr((*versions, llvm.get_process_triple(), *assembler.host()))


class Assembly:
    """Use it in a `with` block, which stops the work if it is not finished. With no text there is none."""

    def __init__(self, text: str, tier: CompileTier) -> None:
        self._text, self._tier = text, tier

    def __enter__(self) -> Self:
        if self._text:
            try:
                with TemporaryFile() as source:
                    source.write(self._text.encode())
                    source.seek(0)
                    command = [sys.executable, "-P", assembler.__file__, self._tier.value]
                    self._process = subprocess.Popen(command, stdin=source, stdout=PIPE, stderr=PIPE)
            except OSError as error:
                raise Uncompilable(error) from error
        return self

    def finished(self) -> bytes:
        code, complaint = self._process.communicate()
        if self._process.returncode:
            raise Uncompilable(complaint.decode(errors="replace"))
        return code

    def __exit__(self, *_: object) -> None:
        if self._text:
            with self._process:
                self._process.kill()


class MachineCode:
    """Call `play` with the address of a block. The code is freed with this object."""

    def __init__(self, code: bytes) -> None:
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), assembler.target_machine())
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._loader.finalize_object()
        self.play = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(self._loader.get_function_address(ENTRY))
