"""The page's requests about files: listing, opening, editing and saving them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, request

from worldwalker_sim.api import lookups
from worldwalker_sim.api.editor import catalogue, edits, parties, view
from worldwalker_sim.api.hosting import FILE_BYTES, decode, limited_to, read_bytes, within_limit
from worldwalker_sim.errors import Refusal
from worldwalker_sim.web.drafts import ChangedElsewhere, Drafts, WorkingCopy

Json = dict[str, Any]
FIRST_EXAMPLE = "old-hall"
_TYPED = "typed"


class Editing:
    def __init__(self, drafts: Drafts) -> None:
        self.drafts, self.folder, self._lock = drafts, drafts.folder, threading.RLock()
        self._example = ""
        #: The last view, after the name, the text and the included files that it was made from.
        self._view: tuple[object, Json] = None, {}

    def blueprint(self) -> Blueprint:
        routes = Blueprint("editing", __name__)
        gets: list[Callable[[], Any]] = [self.start, self.files, self.file, self.catalogue]
        posts: list[Callable[[], Any]] = [self.new, self.upload, self.edit, self.party, self.forget, self.typed]
        for method, handlers in (("GET", gets), ("POST", posts)):
            for handler in handlers:
                routes.add_url_rule(f"/{handler.__name__}", view_func=handler, methods=[method])
        return routes

    def start(self) -> Json:
        """The file that was open last, or else an example."""
        with self._lock:
            typed = self.folder.recall(_TYPED)
            typed = typed if isinstance(typed, dict) else {}
            wanted = (request.args.get("name"), typed.get("file"), self._example)
            name = next((name for name in wanted if isinstance(name, str) and self._opens(name)), None)
            if name is None:
                name = self._example = self.drafts.new(FIRST_EXAMPLE, catalogue.example_text(FIRST_EXAMPLE), False).name
            return {"name": name, "folder": self.folder.root.name, "typed": typed, "largest_file": FILE_BYTES}

    def files(self) -> Json:
        with self._lock:
            return {"saved": self.folder.scenarios(), "unsaved": self.drafts.unsaved(), "games": _starting_points()}

    def file(self) -> Json:
        with self._lock:
            return self.state(self.drafts.open(request.args["name"], follows_the_disk=True))

    def catalogue(self) -> Json:
        with self.opened() as copy, self._reading(copy) as path:
            return catalogue.catalogue(path)

    def new(self) -> Json:
        asked = request.get_json()
        if example := asked.get("example"):
            stem, text = example, catalogue.example_text(example)
        else:
            stem, text = "party" if asked["party"] else "duel", lookups.starter(asked["game"], asked["party"])
        with self._lock:
            return {"name": self.drafts.new(stem, text).name}

    def upload(self) -> Json:
        name = request.args["upload"]
        text = decode(within_limit(request.stream, name), name)
        with self._lock:
            return {"name": self.drafts.new(Path(name).stem, text).name}

    def edit(self) -> Json:
        asked = request.get_json()
        action, details = asked["action"], asked.get("details", {})
        with self.opened(is_to_change=True) as copy:
            match action:
                case "undo" | "redo":
                    copy.step(is_back=action == "undo")
                case "revert":
                    self.drafts.revert(copy)
                case "save":
                    self.drafts.save(copy)
                case "save as":
                    name = " ".join(details["name"].split())
                    copy = self.drafts.save_as(
                        copy, name + ".yaml" * (not name.lower().endswith(parties.SCENARIO_ENDINGS))
                    )
                case "text":
                    copy.change(details["text"], asked.get("field", ""))
                case _:
                    with self._reading(copy) as path:
                        copy.change(edits.edited(path, action, details), asked.get("field", ""))
            self.drafts.keep(copy)
            return self.state(copy)

    def party(self) -> Json:
        upload, side, replaces = request.args.get("upload", ""), int(request.args["side"]), "replaces" in request.args
        content = within_limit(request.stream, upload or "That text")
        with self.opened(is_to_change=True) as copy:
            with self._reading(copy) as path:
                brought = parties.with_party(path, upload, content, side, replaces)
            copy.change(brought.text)
            self.drafts.keep(copy)
            return self.state(copy) | {"notes": brought.notes}

    def forget(self) -> Json:
        with self._lock:
            self.drafts.forget(request.args["name"])
        return {}

    def typed(self) -> Json:
        """Keep what is in the boxes that are no part of a file, such as a roll or a half-typed name."""
        with self._lock, suppress(Refusal):
            self.folder.keep(_TYPED, request.get_json())
        return {}

    @contextmanager
    def opened(self, is_to_change: bool = False) -> Iterator[WorkingCopy]:
        with self._lock:
            copy = self.drafts.open(request.args["name"])
            if is_to_change and copy.version != request.args["version"]:
                raise ChangedElsewhere(f"{copy.name} was changed elsewhere just before that, so it was not done.")
            yield copy

    def state(self, copy: WorkingCopy) -> Json:
        shown = self.view_of(copy)
        included = {Path(file).resolve() for file in shown["files"]}
        unsaved = (
            [name for name in self.drafts.unsaved() if (self.folder.root / name).resolve() in included]
            if included
            else []
        )
        return {
            **{"name": copy.name, "text": copy.text, "version": copy.version, "is_saved": copy.is_saved},
            **{"is_new": copy.saved is None, "can_undo": bool(copy.undo), "can_redo": bool(copy.redo)},
            "has_changed_on_disk": self.drafts.on_disk(copy.name) != copy.saved,
            "unsaved_includes": unsaved,
            "trouble": self.drafts.trouble,
            **shown,
        }

    def view_of(self, copy: WorkingCopy) -> Json:
        """Made again if the text or an included file has changed, or if one may have been missing."""
        made_from, shown = self._view
        with self._reading(copy) as path:
            now = copy.name, copy.text, _contents(shown.get("files", []))
            if not shown.get("is_sound") or made_from != now:
                shown = view.view(path)
                self._view = now, shown
        return shown

    @contextmanager
    def _reading(self, copy: WorkingCopy) -> Iterator[Path]:
        with limited_to(self.drafts.access(copy)):
            yield self.folder.path(copy.name)

    def _opens(self, name: str) -> bool:
        with suppress(Refusal):
            return bool(self.drafts.open(name))
        return False


def _contents(files: list[str]) -> list[bytes] | None:
    with suppress(Refusal):
        return [read_bytes(Path(file)) for file in files]
    return None


_starting_points = lru_cache(maxsize=1)(catalogue.starting_points)
