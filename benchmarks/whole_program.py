"""Timing the program from start to finish, as it is here or as it was in an earlier commit."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = tempfile.TemporaryDirectory()


def begin_with_an_empty_cache():
    """For what is timed inside this process."""
    os.environ["WORLDWALKER_CACHE"] = tempfile.mkdtemp(dir=SCRATCH.name)


class Program:
    """It has a cache of compiled programs to itself, and keeps no results."""

    def __init__(self, commit=None):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH.name)) if commit else ROOT
        if commit:
            archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(self.folder, filter="data")
        compileall.compile_dir(self.folder / "worldwalker_sim", quiet=1)  # as an install does
        self.empty_the_cache()

    def empty_the_cache(self):
        self._cache = tempfile.mkdtemp(dir=SCRATCH.name)

    def start(self, *arguments):
        own = {"PYTHONPATH": str(self.folder), "WORLDWALKER_CACHE": self._cache, "WORLDWALKER_STORE": "none"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return psutil.Popen([sys.executable, *arguments], cwd=SCRATCH.name, env=os.environ | own, text=True, **pipes)

    def python(self, *arguments):
        """What it prints."""
        running = self.start(*arguments)
        printed = running.communicate()[0]
        if running.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed")
        return printed

    def seconds(self, *arguments, tries=1, is_first=False):
        """The best of some tries at a command. With `is_first`, each begins with an empty cache."""
        times = []
        for _ in range(tries):
            if is_first:
                self.empty_the_cache()
            began = time.perf_counter()
            self.python("-m", "worldwalker_sim", *arguments)
            times.append(time.perf_counter() - began)
        return min(times)

    def peak_megabytes(self, *arguments):
        """The most that it held together with its workers and the compiler, starting with an empty cache."""
        self.empty_the_cache()
        running, peak = self.start("-m", "worldwalker_sim", *arguments), 0
        while running.poll() is None:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in [running, *running.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.05)
        if running.returncode:
            raise SystemExit(f"worldwalker {' '.join(arguments)} failed")
        return peak / 1e6
