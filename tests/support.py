"""Real git repositories for tests, and short ways to ask what was found in them."""

import os
import shutil
import subprocess
import textwrap

import pytest

from sphinx_repodoc.analysis.keywords import run_of
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.pipeline import Snapshot, load_repository
from sphinx_repodoc.settings import parse_settings

TOOLS_ARE_REQUIRED = bool(os.environ.get("REPODOC_REQUIRE_TOOLS"))


def needs(program):
    """Skip a test where *program* is missing. In CI it runs all the same, and fails."""
    may_skip = not shutil.which(program) and not TOOLS_ARE_REQUIRED
    return pytest.mark.skipif(may_skip, reason=f"no {program}")


def _settings(values):
    return parse_settings({f"repodoc_{name}": value for name, value in values.items()})


class Tree:
    """A folder that becomes a git repository when first committed to."""

    def __init__(self, root):
        self.root = root.resolve()
        self.root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """Write files. A string is dedented and loses its first line end; bytes stay as is."""
        for path, content in files.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            target.write_bytes(content)
        return self

    def git(self, *arguments):
        command = ["git", "-C", str(self.root), *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def load(self, cache=None, **settings):
        return load_repository(self.root, _settings(settings), cache=cache)

    def problems(self, **settings):
        return Snapshot(root_at(self.root), _settings(settings)).problems

    def analyse(self, files, **settings):
        return Found(self.commit(files).load(**settings))


class Found:
    """A linked repository, as compact text."""

    def __init__(self, repository):
        self.repository = repository

    def file(self, path):
        return self.repository.catalog.by_path[path]

    def symbols(self, path):
        """["class Pool", "method Pool.get"]"""
        return [f"{s.kind} {s.qualname}" for s in self.file(path).record.symbols]

    def symbol(self, path, qualname):
        return next(s for s in self.file(path).record.symbols if s.qualname == qualname)

    def imports(self, path):
        """{".errors": ["src/errors.py"], "os": "standard"}"""
        file = self.file(path)
        located = self.repository.links[path].imports
        return {
            found.text: list(place.paths) or place.origin
            for found, place in zip(file.record.imports, located, strict=True)
        }

    def links(self, path, line):
        """{"Empty": "src/errors.py::Empty", "errors": "src/errors.py"}, for one line."""
        file = self.file(path)
        lines = file.record.lines
        return {
            lines.text[link.start : link.end]: self._name(link.target)
            for link in self.repository.occurrences(file)
            if link.target and lines.line_of(link.start) == line
        }

    def links_at(self, path, text):
        """The same, for the first line that holds *text*."""
        lines = self.file(path).record.lines
        return self.links(path, lines.line_of(lines.text.index(text)))

    def check_leads(self, path, expected):
        """Compare where names lead: {"pool.^get(": "Pool.get", "^other": None}.

        A key is a part of the file, with ^ before the name. A value is a qualified name, with
        "path::" before it if that is another file's; or a line of this file.
        """
        text = self.file(path).record.lines.text
        targets = {link.start: link.target for link in self.repository.occurrences(self.file(path))}
        found = {}
        for marked, wanted in expected.items():
            target = targets.get(text.index(marked.replace("^", "")) + marked.index("^"))
            if target and isinstance(wanted, int) and target.path == path:
                found[marked] = self.repository.symbol(target).line
            else:
                found[marked] = target and self._name(target).removeprefix(f"{path}::")
        assert found == expected

    def conditions(self, path):
        """[("open_pipe", "defined(_WIN32)")]"""
        return [(s.qualname, s.condition) for s in self.file(path).record.symbols if s.condition]

    def notes(self, path):
        """[(52, "shell-true")]"""
        return [(note.line, note.rule) for note in self.file(path).record.notes]

    def keyword_paths(self, word):
        return [path for _, path, _ in self.repository.keywords.in_run(run_of(word))[word]]

    def command(self, path, *cases):
        file = self.file(path)
        chosen = [self.symbol(path, case) for case in cases]
        return self.repository.resolvers(file).test_command(file, chosen)

    def _name(self, target):
        if not target.anchor:
            return target.path
        return f"{target.path}::{self.repository.symbol(target).qualname}"
