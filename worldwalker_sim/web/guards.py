"""Only the page itself may ask. Any site that the user has open could otherwise send requests to this port."""

from flask import Flask, Response, abort, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)
#: For a report or a handout, which states the rest itself.
FRAMED_POLICY = "frame-ancestors 'self'"


def guard(app: Flask, port: int) -> None:
    # A browser leaves out the port when it is the web's own.
    hosts = {name + end for name in ("127.0.0.1", "localhost") for end in (f":{port}", *[""] * (port == 80))}

    @app.before_request
    def turn_away_strangers() -> None:
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        is_a_link = request.path == "/" and request.headers.get("Sec-Fetch-Mode") == "navigate"
        if host not in hosts or origin not in (None, f"http://{host}") or not (is_ours or is_a_link):
            abort(403, f"This program answers only its own page, at http://127.0.0.1:{port}/")

    @app.after_request
    def keep_to_itself(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")
        return response
