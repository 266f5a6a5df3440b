"""The one folder that the page may read and write."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import Any

from worldwalker_sim.api.editor.parties import SCENARIO_ENDINGS
from worldwalker_sim.api.hosting import FILE_BYTES, inside, read_bytes, write_whole
from worldwalker_sim.errors import Refusal, reason

#: Holds what is not saved yet, the steps to undo, and what was typed into the page's other boxes.
KEPT = ".worldwalker"
_DEEPEST, _MOST_FOLDERS, _MOST_FILES = 3, 2_000, 500
_LARGEST_KEPT = 50 * FILE_BYTES
_ODD_IN_A_NAME = re.compile(r'[<>:"|?*\\\x00-\x1f]')


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, name: str) -> Path:
        """Of a scenario, by its name within the folder."""
        parts = PurePosixPath(name).parts
        if not name.lower().endswith(SCENARIO_ENDINGS) or _ODD_IN_A_NAME.search(name) or len(name) > 240:
            raise Refusal("Give a name of letters, digits and spaces, such as tonight.yaml.")
        inside(self.root, self.root / name)
        if any(part.startswith(".") for part in parts):
            raise Refusal("A name cannot start with a dot.")
        return self.root / name

    def content(self, name: str) -> bytes | None:
        path = self.path(name)
        return read_bytes(path) if os.path.exists(path) else None  # noqa: PTH110 - it never raises

    def write(self, name: str, content: bytes) -> None:
        write_whole(self.path(name), content)

    def scenarios(self) -> list[str]:
        return sorted(islice(self._scenarios(), _MOST_FILES), key=lambda name: (name.count("/"), name.casefold()))

    def free_name(self, stem: str, taken: list[str]) -> str:
        stem = _ODD_IN_A_NAME.sub(" ", stem.replace("/", " ")).strip(". ")[:60] or "fight"
        names = (f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in count(1))
        return next(name for name in names if name not in taken and not os.path.lexists(self.root / name))

    def recall(self, key: str) -> Any:
        """What `keep` was given, or None."""
        return self._recall(self._kept(key))

    def recall_all(self) -> list[Any]:
        return [self._recall(path) for path in sorted((self.root / KEPT).glob("*.json"))]

    def keep(self, key: str, value: Any) -> None:
        """With None, forget it."""
        path = inside(self.root, self._kept(key))
        try:
            path.parent.mkdir(exist_ok=True)
            if value is None:
                path.unlink(missing_ok=True)
            else:
                write_whole(path, json.dumps(value))
        except OSError as error:
            raise Refusal(f"Cannot write in {self.root.name}: {reason(error)}.") from None

    def _kept(self, key: str) -> Path:
        return self.root / KEPT / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:16]}.json"

    def _recall(self, path: Path) -> Any:
        with suppress(OSError, ValueError, RecursionError), inside(self.root, path).open("rb") as file:
            return json.loads(file.read(_LARGEST_KEPT))

    def _scenarios(self) -> Iterator[str]:
        for at, folders, files in islice(os.walk(self.root), _MOST_FOLDERS):
            within = Path(at).relative_to(self.root)
            folders[:] = sorted(name for name in folders if name[0] != "." and len(within.parts) < _DEEPEST - 1)
            for name in ((within / file).as_posix() for file in files):
                with suppress(Refusal):
                    self.path(name)
                    yield name
