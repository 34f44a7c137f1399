"""A client that sends frames over TCP, and reconnects when it must."""

import socket
import threading
import time

from .backoff import Backoff
from .frames import encode


class Client:
    """Sends messages to one address. Threads may share it."""

    def __init__(self, host: str, port: int, backoff: Backoff) -> None:
        self._address = (host, port)
        self._backoff = backoff
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def send(self, message: bytes) -> None:
        """Send one message, connecting first if need be."""
        with self._lock:
            self._socket = self._socket or self._connect()
            self._socket.sendall(encode(message))

    def close(self) -> None:
        """Close the connection. The next message opens another."""
        if self._socket:
            self._socket.close()
            self._socket = None

    def _connect(self) -> socket.socket:
        for delay in self._backoff.delays():
            try:
                return socket.create_connection(self._address)
            except ConnectionRefusedError:
                time.sleep(delay)
        return socket.create_connection(self._address)
