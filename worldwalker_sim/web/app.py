"""The page's addresses, put together."""

import mimetypes
from pathlib import Path

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from worldwalker_sim.errors import Refusal
from worldwalker_sim.web.answering import Answering
from worldwalker_sim.web.drafts import ChangedElsewhere, Drafts
from worldwalker_sim.web.editing import Editing, Json
from worldwalker_sim.web.folder import Folder
from worldwalker_sim.web.guards import guard
from worldwalker_sim.web.jobs import Jobs
from worldwalker_sim.web.workers import Workers


def make_app(root: Path, port: int, workers: Workers) -> Flask:
    # Windows may have been told otherwise by another program, and a browser would then not run the page.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, port)
    editing = Editing(Drafts(Folder(root)))
    app.register_blueprint(editing.blueprint(), url_prefix="/api")
    app.register_blueprint(Answering(editing, Jobs(workers)).blueprint(), url_prefix="/api")

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> tuple[Json, int]:
        message = str(refusal).replace(str(root / "_")[:-1], "")
        return {"error": message}, 409 if isinstance(refusal, ChangedElsewhere) else 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Json, int]:
        is_ours = error.code == 500
        fault = "The program has a fault, and nothing was changed. Its window has the details."
        return {"error": fault if is_ours else error.description}, error.code or 500

    return app
