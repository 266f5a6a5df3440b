"""The page's requests about answers: asking, waiting, cancelling, and each chart and table in each format."""

import io
import threading
from functools import lru_cache

from flask import Blueprint, Response, abort, request, send_file

from worldwalker_sim.api import parts
from worldwalker_sim.api.editor.edits import with_a_foe
from worldwalker_sim.api.hosting import limited_to
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.web.editing import Editing, Json
from worldwalker_sim.web.guards import FRAMED_POLICY
from worldwalker_sim.web.jobs import Jobs
from worldwalker_sim.web.questions import COMMANDS, PageQuestion, given_options

_FORMATS = {"csv": "csv", "md": "markdown", "txt": "bbcode", "json": "json", "html": "html"}
_TYPES = {"csv": "text/csv", "json": "application/json", "html": "text/html"}
_TYPES |= {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}


class Answering:
    def __init__(self, editing: Editing, jobs: Jobs) -> None:
        self._editing, self._jobs = editing, jobs
        # matplotlib's settings are shared by all threads.
        self._drawing = threading.Lock()
        self._picture = lru_cache(maxsize=40)(parts.picture)

    def blueprint(self) -> Blueprint:
        routes = Blueprint("answering", __name__)
        routes.post("/ask")(self.ask)
        routes.post("/cancel")(self.cancel)
        routes.get("/jobs")(self.jobs)
        routes.get("/answers/<key>")(self.outline)
        routes.get("/answers/<key>/chart-<int:number>.<any(png, svg, pdf):ending>")(self.chart)
        routes.get("/answers/<key>/table-<int:number>.<any(csv, md, txt):ending>")(self.table)
        routes.get("/answers/<key>/whole.<any(md, txt, json, html):ending>")(self.whole)
        return routes

    def ask(self) -> Json:
        """The answer is marked with the revision of the very text that the worker is sent."""
        asked, drafts = request.get_json(), self._editing.drafts
        command, options = asked["command"], given_options(asked["command"], asked.get("options", {}))
        with self._editing.opened() as copy:
            shown, path = self._editing.view_of(copy), drafts.folder.path(copy.name)
            if not shown["is_readable"]:
                raise Refusal("Mend the file's text first.")
            if command == "build":
                with limited_to(drafts.access(copy)):
                    copy = copy.model_copy(update={"text": with_a_foe(path)})
            revision = shown["revisions"][COMMANDS[command].revision]
            self._jobs.ask(copy.name, PageQuestion(command, path, options, drafts.access(copy)), revision)
        return self.jobs()

    def cancel(self) -> Json:
        self._jobs.cancel(request.args["name"], request.get_json()["command"])
        return self.jobs()

    def jobs(self) -> Json:
        return self._jobs.of(request.args["name"])

    def outline(self, key: str) -> Json:
        command, result = self._found(key)
        return {"id": key, **parts.outline(result), "fields": {name: result[name] for name in COMMANDS[command].fields}}

    def chart(self, key: str, number: int, ending: str) -> Response:
        _, result = self._found(key)
        with self._drawing:
            picture = self._picture(
                result, number, ending, request.args.get("theme", "light"), "narrow" in request.args
            )
        return _file(picture, result, ending)

    def table(self, key: str, number: int, ending: str) -> Response:
        alone = parts.table_alone(self._found(key)[1], number)
        return _file(alone.render(_format(ending)).encode("utf-8-sig" if ending == "csv" else "utf-8"), alone, ending)

    def whole(self, key: str, ending: str) -> Response:
        _, result = self._found(key)
        with self._drawing:
            response = _file(result.render(_format(ending)).encode(), result, ending)
        if ending == "html":
            response.headers["Content-Security-Policy"] = FRAMED_POLICY
        return response

    def _found(self, key: str) -> tuple[str, Result]:
        return self._jobs.answer(key) or abort(404, "That answer is no longer kept. Ask again.")


def _format(ending: str) -> str:
    """Several formats are plain text."""
    asked = request.args.get("format")
    return asked if ending == "txt" and asked in ("code", "bbcode-code") else _FORMATS[ending]


def _file(content: bytes, result: Result, ending: str) -> Response:
    return send_file(
        io.BytesIO(content), _TYPES.get(ending, "text/plain"), download_name=parts.file_name(result, ending)
    )
