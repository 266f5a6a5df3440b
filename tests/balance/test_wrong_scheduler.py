"""A --scheduler that is no scheduler. Every server here is the test's own, on the loopback address."""

import asyncio
import socketserver
import threading
from http.server import BaseHTTPRequestHandler

import pytest
from program import refusal

from worldwalker_sim import Refusal
from worldwalker_sim.engine import cluster

distributed = pytest.importorskip("distributed")


class Silent(socketserver.StreamRequestHandler):
    def handle(self):
        self.rfile.read()


class Greeting(Silent):
    def handle(self):
        self.wfile.write(b"220 Ready for mail\r\n")
        super().handle()


class Echo(socketserver.BaseRequestHandler):
    def handle(self):
        while heard := self.request.recv(4096):
            self.request.sendall(heard)


class HangingUp(socketserver.BaseRequestHandler):
    pass


def refused(address):
    return refusal("sweep", "duel", "--vary", "distance=1..2", "--store", "none", "--scheduler", address)


@pytest.mark.parametrize("handler", [Silent, Greeting, Echo, HangingUp, BaseHTTPRequestHandler])
def test_another_kind_of_server(handler, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        message = refused(f"127.0.0.1:{server.server_address[1]}")
        server.shutdown()
    assert "something else answers" in message


def test_the_other_ports_of_a_cluster(local_cluster, monkeypatch):
    assert "one of a cluster's workers" in refused(local_cluster.workers[0].worker_address)
    assert "one of a cluster's workers" in refused(local_cluster.workers[0].address)
    assert "TLS" in refused(local_cluster.scheduler_address.replace("tcp", "tls"))
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    assert "dashboard" in refused(f"127.0.0.1:{local_cluster.scheduler.http_server.port}")


@pytest.mark.parametrize(
    "address",
    ["", " ", "8786", ":8786", "tcp://", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "http://127.0.0.1:8787/"],
)
def test_a_malformed_address_is_never_tried(address, monkeypatch):
    tried = []
    for name in ("rpc", "Client"):
        monkeypatch.setattr(distributed, name, lambda *given, **_: tried.append(given))
    assert "is not a scheduler's address" in refused(address)
    assert tried == []


def test_a_scheduler_that_lacks_the_program(local_cluster):
    def edition():
        raise ModuleNotFoundError("No module named 'worldwalker_sim'")

    with pytest.raises(Refusal, match=r"No module named.*The scheduler and every worker need"):
        cluster.Cluster(local_cluster.scheduler_address, edition)


def test_a_true_scheduler_is_found_from_a_notebooks_event_loop(local_cluster):
    async def cell():
        with cluster.Cluster(f" {local_cluster.scheduler_address} ", str) as pool:
            return pool.map([int])

    assert asyncio.run(cell()) == [0]
