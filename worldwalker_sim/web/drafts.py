"""The files as they stand on the page: edited, with their steps to undo, and perhaps not saved."""

import hashlib
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from worldwalker_sim.api.hosting import FILE_BYTES, Access, decode, inside, normalise, without_controls
from worldwalker_sim.errors import Refusal
from worldwalker_sim.web.folder import Folder

_MOST_STEPS, _MOST_LETTERS = 200, 2 * FILE_BYTES


class ChangedElsewhere(Refusal):
    """By another program, or in another window."""


class WorkingCopy(BaseModel):
    """What is kept of a file between visits. Later versions must go on reading it."""

    name: str
    text: str
    #: The file's text when it was last read or written. None if it has never been saved.
    saved: str | None = None
    undo: list[str] = []
    redo: list[str] = []
    #: Edits of one field in a row are one step.
    last_field: str = ""

    @property
    def version(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def is_saved(self) -> bool:
        return self.text == self.saved

    def change(self, text: str, field: str = "") -> None:
        text = without_controls(normalise(text.encode(errors="replace").decode()))
        if len(text.encode()) > FILE_BYTES:
            raise Refusal(f"{self.name} would be larger than {FILE_BYTES // 10**6} MB, which is the limit.")
        if text == self.text:
            return
        if not field or field != self.last_field:
            self.undo = [*self.undo, self.text][-_MOST_STEPS:]
        while sum(map(len, self.undo)) > _MOST_LETTERS:
            del self.undo[0]
        self.text, self.redo, self.last_field = text, [], field

    def step(self, is_back: bool) -> None:
        source, target = (self.undo, self.redo) if is_back else (self.redo, self.undo)
        if source:
            target.append(self.text)
            self.text, self.last_field = source.pop(), ""


class Drafts:
    """Not for two threads at once."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        #: Those that are not on disk: an example that was only looked at, or any if the folder cannot be written.
        self._in_memory: dict[str, WorkingCopy] = {}
        #: Why the last edit could not be kept, if it could not.
        self.trouble = ""

    def open(self, name: str, follows_the_disk: bool = False) -> WorkingCopy:
        """If it `follows_the_disk`, one that has no edits of its own takes the text that the file has now."""
        copy, on_disk = self._in_memory.get(name) or _restored(self.folder.recall(f"draft {name}")), self.on_disk(name)
        if not copy or copy.name != name:
            if on_disk is None:
                raise Refusal(f"There is no file {name}.")
            return WorkingCopy(name=name, text=on_disk, saved=on_disk)
        if follows_the_disk and on_disk != copy.saved and (on_disk is None or on_disk == copy.text or copy.is_saved):
            copy.change(copy.text if on_disk is None else on_disk)
            copy.saved = on_disk
            self.keep(copy)
        return copy

    def on_disk(self, name: str) -> str | None:
        content = self.folder.content(name)
        return None if content is None else decode(content, name)

    def new(self, stem: str, text: str, is_kept: bool = True) -> WorkingCopy:
        copy = WorkingCopy(name=self.folder.free_name(stem, self.unsaved()), text=text)
        self._in_memory[copy.name] = copy
        if is_kept:
            self.keep(copy)
        return copy

    def keep(self, copy: WorkingCopy) -> None:
        try:
            self.folder.keep(f"draft {copy.name}", copy.model_dump())
            self._in_memory.pop(copy.name, None)
            self.trouble = ""
        except Refusal as refusal:
            self._in_memory[copy.name], self.trouble = copy, str(refusal)

    def unsaved(self) -> list[str]:
        copies = [*self._in_memory.values(), *filter(None, map(_restored, self.folder.recall_all()))]
        return sorted({copy.name for copy in copies if not copy.is_saved})

    def save(self, copy: WorkingCopy) -> None:
        if self.on_disk(copy.name) != copy.saved:
            raise ChangedElsewhere(f"{copy.name} was changed by another program, so it was not saved over.")
        if not copy.is_saved:
            is_from_windows = b"\r\n" in (self.folder.content(copy.name) or b"")
            self.folder.write(copy.name, copy.text.replace("\n", "\r\n" if is_from_windows else "\n").encode())
        copy.saved, copy.last_field = self.on_disk(copy.name), ""
        self.keep(copy)

    def save_as(self, copy: WorkingCopy, name: str) -> WorkingCopy:
        """The edits go with the new name, and the old file is left as it is on disk."""
        if (name != copy.name and name in self.unsaved()) or self.folder.content(name) is not None:
            raise Refusal(f"There is a file called {name} already. Choose another name.")
        other = copy.model_copy(update={"name": name, "saved": None})
        self.save(other)
        if name != copy.name:
            self.forget(copy.name)
        return other

    def revert(self, copy: WorkingCopy) -> None:
        """To the file on disk. It is a step that can be undone."""
        if (on_disk := self.on_disk(copy.name)) is not None:
            copy.change(on_disk)
            copy.saved = on_disk

    def forget(self, name: str) -> None:
        self._in_memory.pop(name, None)
        with suppress(Refusal):
            self.folder.keep(f"draft {name}", None)

    def access(self, copy: WorkingCopy) -> Access:
        """Under which its file reads as it stands on the page."""
        root = self.folder.root
        return Access(root, {inside(root, self.folder.path(copy.name)): copy.text.encode()})


def _restored(kept: object) -> WorkingCopy | None:
    try:
        return WorkingCopy.model_validate(kept)
    except ValidationError:
        return None
