"""`serve`: the page, on this computer alone."""

import errno
import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from worldwalker_sim.api.hosting import FILE_BYTES, read_flag, read_whole
from worldwalker_sim.errors import Refusal
from worldwalker_sim.user_paths import user_path

HOST, PORT = "127.0.0.1", 8420
#: JSON may take six bytes for one of a file's.
_LARGEST_REQUEST = 6 * FILE_BYTES + 10_000


def serve(
    folder: str | os.PathLike[str] = ".",
    *,
    port: int | str | None = None,
    browser: bool = True,
    on_ready: Callable[[str], object] = print,
) -> None:
    """Run the page for the scenarios of a folder, until Ctrl-C. `on_ready` is given its address."""
    from waitress.server import create_server

    from worldwalker_sim.web.app import make_app
    from worldwalker_sim.web.workers import Workers

    root = Path(os.path.realpath(user_path(folder)))
    if not os.path.isdir(root):  # noqa: PTH112 - it never raises
        cure = "Name the folder that holds it." if os.path.exists(root) else "Make it first, or name another."  # noqa: PTH110
        raise Refusal(f"{folder} is not a folder. {cure}")
    number = read_flag("port", read_whole, PORT if port is None else port, low=0, high=65535)
    with _listening(number) as listener, closing(Workers()) as workers:
        number = listener.getsockname()[1]
        # Nothing spills over into the system's folder for temporary files.
        sizes: dict[str, Any] = dict.fromkeys(
            ("max_request_body_size", "inbuf_overflow", "outbuf_overflow"), _LARGEST_REQUEST
        )
        server = create_server(make_app(root, number, workers), sockets=[listener], threads=8, **sizes)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        on_ready(address := f"http://{HOST}:{number}/")
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Refusal(f"Cannot use port {port}: {os.strerror(error.errno or 0).lower()}. Try --port 0.") from None
        raise Refusal(
            f"Port {port} is in use. If the page is running already, it is at http://{HOST}:{port}/. "
            "Otherwise give another --port, or --port 0 for any that is free."
        ) from None
