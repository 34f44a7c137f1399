"""Write a large site's `objects.inv` on a second core, while its pages are compared and written."""

import contextlib
import gc
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import IO, Any

from sphinx.builders import Builder
from sphinx.domains import Domain

from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext import internals
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.host import DOMAIN
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.processes import die_with, may_fork

WORTH_A_FORK_PAGES = 500


class EarlyInventory:
    """Should anything go wrong in the fork, Sphinx writes the inventory as usual."""

    def __init__(self, builder: Builder, draft: IO[bytes]) -> None:
        self._builder = builder
        self._draft = draft
        context = multiprocessing.get_context("fork")
        self._receiver, sender = context.Pipe(duplex=False)
        self.process = context.Process(target=self._write, args=(sender, os.getpid()))
        self.process.start()
        sender.close()

    def _write(self, sender: Connection, parent: int) -> None:
        die_with(parent)
        gc.disable()
        try:
            objects = {d: list(d.get_objects()) for d in self._builder.env.domains.sorted()}
            sender.send(_of_others(objects))
            internals.write_inventory(self._builder, f"/dev/fd/{self._draft.fileno()}", objects)
        except Exception:
            # Sphinx will meet the same error, and report it.
            sys.exit(1)

    def wait_until_listed(self) -> None:
        """The index must not be saved while the fork reads it."""
        self._receiver.poll(None)

    def deliver(self) -> bool:
        """Put the inventory in its place, unless an extension has since changed what it lists."""
        others = (d for d in self._builder.env.domains.sorted() if d.name != DOMAIN)
        now = _of_others({domain: list(domain.get_objects()) for domain in others})
        with contextlib.suppress(EOFError):
            if self._receiver.recv() == now:
                self.process.join()
                if self.process.exitcode == 0:
                    self._draft.seek(0)
                    (self._builder.outdir / "objects.inv").write_bytes(self._draft.read())
                    return True
        return False


def _of_others(objects: dict[Domain, list[Any]]) -> str:
    return digest([str(listed) for domain, listed in objects.items() if domain.name != DOMAIN])


@contextlib.contextmanager
def early_inventory(content: Content) -> Iterator[EarlyInventory | None]:
    site = content.site
    is_large = site.extent == Extent.HTML and len(site.paths) >= WORTH_A_FORK_PAGES
    is_due = is_large and content.repository.index.changed
    if not (is_due and may_fork() and internals.writes_plain_inventory(site.builder)):
        yield None
        return
    with tempfile.TemporaryFile() as draft:
        early = EarlyInventory(site.builder, draft)
        try:
            yield early
        finally:
            early.process.kill()
            early.process.join()
