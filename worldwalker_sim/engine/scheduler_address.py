"""Making sure that an address is a Dask scheduler's. Dask's own client waits for ever on a server that says nothing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from worldwalker_sim.errors import Refusal

_ADVICE = "Give the address that `dask scheduler` prints after 'Scheduler at', such as tcp://127.0.0.1:8786."


def check_scheduler(address: str, seconds: float) -> None:
    """Refuse, after about `seconds` at most, unless a scheduler answers at the address."""
    if not _is_well_formed(address):
        raise Refusal(f"--scheduler {address!r} is not a scheduler's address. {_ADVICE}")
    # A notebook's own thread already runs an event loop.
    with ThreadPoolExecutor(1) as thread:
        fault = thread.submit(asyncio.run, _fault(address, seconds)).result()
    if fault:
        raise Refusal(f"Cannot reach a Dask scheduler at {address}: {fault}. {_ADVICE}")


def _is_well_formed(address: str) -> bool:
    from distributed.comm import get_address_host_port

    try:
        host, port = get_address_host_port(address)
    except (ValueError, ImportError):
        return address.startswith("inproc://")  # a cluster inside the caller's own process has no port
    return bool(host) and 0 < port < 2**16


async def _fault(address: str, seconds: float) -> str:
    from distributed.comm.core import CommClosedError, FatalCommClosedError

    stranger = "something else answers there, such as a web server or Dask's dashboard"
    try:
        # Dask's own time-out covers only the connecting, and must run out first.
        identity = await asyncio.wait_for(_identity(address, seconds), 1.25 * seconds)
    except (FatalCommClosedError, TypeError, RuntimeError):
        return "the encryption (TLS) that Dask is set up for does not fit that address"
    except (CommClosedError, TimeoutError):
        return stranger
    except OSError:
        return "nothing answers there"
    except Exception:  # Dask reads any reply as its own, and fails on a stranger's in many ways.
        return stranger
    if "workers" in identity:
        return ""
    return "that is one of a cluster's workers" if identity.get("type") in ("Worker", "Nanny") else stranger


async def _identity(address: str, seconds: float) -> dict[str, Any]:
    from distributed import Security, rpc

    async with rpc(address, timeout=seconds, connection_args=Security().get_connection_args("client")) as server:
        return dict(await server.identity())
