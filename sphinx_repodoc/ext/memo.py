"""What the last build worked out, so that the next can skip it. Losing it costs only time."""

import json
from pathlib import Path


class Memo:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.state = ""  # a digest of the inputs and the output of the last complete HTML build
        self._pages: dict[str, str] = {}
        self._kept: dict[str, str] = {}
        try:
            stored = json.loads(file.read_bytes())
            self.state, self._pages = stored["state"], dict(stored["pages"])
        except (OSError, ValueError, LookupError, TypeError):
            pass

    def recall(self, inputs: str) -> str | None:
        """Return the digest of the page that was made from *inputs*."""
        return self._pages.get(inputs)

    def note(self, inputs: str, page: str) -> None:
        self._kept[inputs] = page

    def save(self, state: str) -> None:
        self._file.write_text(json.dumps({"state": state, "pages": self._kept}), "ascii")
