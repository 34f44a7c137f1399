"""The system's browsers, kept off the network, and a server on loopback. Tests use these too."""

import contextlib
import functools
import re
import shutil
import socket
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Playwright, sync_playwright

# The shell has no windows to draw, and so opens a page several times faster.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextlib.contextmanager
def chromium(playwright: Playwright) -> Iterator[Browser]:
    browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
    with contextlib.closing(browser):
        yield browser


@contextlib.contextmanager
def firefox(playwright: Playwright) -> Iterator[Browser]:
    """Drive an ordinary Firefox through WebDriver BiDi, and not Playwright's patched build."""
    # No one switch stops its own requests. They go to a proxy: our port, on which nothing listens.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        preferences: dict[str, str | float | bool] = {
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            # Playwright loses a page that Back takes from this cache. In Chromium it is off too.
            "browser.sessionhistory.max_total_viewers": 0,
        }
        for protocol in ("http", "ssl"):
            preferences[f"network.proxy.{protocol}"] = "127.0.0.1"
            preferences[f"network.proxy.{protocol}_port"] = closed.getsockname()[1]
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=find_firefox(), firefox_user_prefs=preferences
        )
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def launched() -> Iterator[Browser]:
    with sync_playwright() as playwright, chromium(playwright) as browser:
        yield browser


def local_context(browser: Browser, **options: Any) -> BrowserContext:
    """Return a fresh profile that aborts every request but those for files and loopback."""
    context = browser.new_context(**options)
    context.route(re.compile(r"^(?!file:|http://127\.0\.0\.1:\d+/)"), lambda route: route.abort())
    return context


class _Handler(SimpleHTTPRequestHandler):
    # Connections stay open, as with any real host.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if self.path == "/favicon.ico":
            self.send_response(204)
            self.end_headers()
        else:
            with contextlib.suppress(ConnectionError):
                super().do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    # With the usual five, a burst of requests waits a second for a retry.
    request_queue_size = 64


@contextlib.contextmanager
def served(folder: Path) -> Iterator[str]:
    """Serve *folder*, and yield its address."""
    with _Server(("127.0.0.1", 0), functools.partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
