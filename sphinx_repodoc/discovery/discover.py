"""Choose the files to document."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from pathspec import GitIgnoreSpec

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git, secrets
from sphinx_repodoc.discovery.entries import Candidate, Reader, Reading
from sphinx_repodoc.discovery.left_out import left_out_names
from sphinx_repodoc.discovery.own_output import without_output
from sphinx_repodoc.discovery.root import Root
from sphinx_repodoc.discovery.walk import walk
from sphinx_repodoc.paths import from_disk, printable
from sphinx_repodoc.reporting import Problem
from sphinx_repodoc.settings import Settings


class Selection:
    """The files of one tree as they are now, in path order."""

    def __init__(
        self,
        root: Root,
        settings: Settings,
        outputs: Iterable[Path],
        earlier: Mapping[str, Reading],
    ) -> None:
        """Leave out the *outputs* folders, and read only what has changed since *earlier*."""
        self.root = root
        self.reader = Reader(root.path, settings)
        self._settings = settings
        tracked = self.tracked = _listing(root)
        inside = [folder.resolve() for folder in outputs]
        inside = [folder for folder in inside if folder.is_relative_to(root.path)]
        self._own = [from_disk(folder.relative_to(root.path).as_posix()) for folder in inside]
        listed = without_output(tracked, self._own)
        paths = _narrow(listed, settings)
        self.left_out = left_out_names(listed, paths) if len(paths) < len(listed) else set()
        labels = git.attributes(root.path, paths) if root.in_git else {}
        self.files: dict[str, Reading] = {}
        self.candidates: dict[str, Candidate] = {}
        self._contents: dict[str, bytes] = {}
        for path, original in sorted((printable(path), path) for path in paths):
            mode, blob = tracked[original]
            candidate = Candidate(original, mode, labels.get(original, {}), blob)
            if found := self.reader.read(candidate, earlier.get(path)):
                self.files[path], content = found
                self.candidates[path] = candidate
                if content is not None and self.files[path].entry.status == "shown":
                    self._contents[path] = content
        self.problems = [*root.problems, *(unmatched := list(_unmatched(listed, settings)))]
        if not self.files and not (unmatched and listed):
            message = _why_empty(root.path, root.in_git, listed, paths)
            self.problems.append(Problem("discovery", message))

    def content(self, path: str) -> bytes:
        """Return the bytes of a shown file, not yet masked."""
        if path not in self._contents:
            reading, content = self.reader.read(self.candidates[path]) or (None, None)
            is_shown = reading is not None and reading.entry.status == "shown"
            self._contents[path] = content if content and is_shown else b""
        return self._contents[path]

    def release(self) -> None:
        """Let go of the bytes that have been read."""
        self._contents.clear()

    def location(self, path: str) -> Path:
        return Path(self.reader.location(self.candidates[path]))

    def holds(self, path: str, blob: str) -> bool:
        """Tell whether a file has the content that git calls *blob*.

        Where only reading more or running a filter could tell, its staged content counts.
        """
        blobs, candidate = self.files[path].blobs, self.candidates[path]
        is_converted = any(candidate.labels.get(n, "unset") != "unset" for n in git.CONVERSIONS)
        return blob in blobs or ((is_converted or not blobs) and blob == candidate.blob)

    def admitted(self, paths: Collection[str]) -> set[str]:
        """Return those of some paths, past or present, that today's rules would publish."""
        listed = without_output({*paths, *self.tracked}, self._own)
        chosen = _narrow([path for path in listed if path in paths], self._settings)
        gone = {path for path in chosen if path not in self.tracked}
        present = ((path, self.files.get(printable(path))) for path in chosen if path not in gone)
        # A file is often made private by untracking it and having git ignore it.
        gone -= git.ignored(self.root.path, gone) if gone else set()
        return {
            *(path for path in gone if not secrets.withheld_by_name(path)),
            *(path for path, found in present if found and found.entry.status != "withheld"),
        }

    def rules_version(self) -> str:
        """Return a digest of the patterns by which old names are `admitted`."""
        ignores = [one.version for path, one in self.files.items() if path.endswith(".gitignore")]
        return digest((self._settings.include, self._settings.exclude, ignores))

    def version(self) -> str:
        """Return a digest of what is staged, and of what is chosen from that."""
        staged = [(path, *found) for path, found in self.tracked.items()]
        return digest((staged, [(path, one.entry.status) for path, one in self.files.items()]))


def _listing(root: Root) -> dict[str, git.Tracked]:
    if root.in_git:
        return git.tracked(root.path)
    return dict.fromkeys(map(from_disk, walk(root.path)), git.Tracked("", ""))


def _narrow(paths: list[str], settings: Settings) -> list[str]:
    if settings.include:
        paths = list(filter(GitIgnoreSpec.from_lines(settings.include).match_file, paths))
    if settings.exclude:
        excluded = GitIgnoreSpec.from_lines(settings.exclude)
        paths = [path for path in paths if not excluded.match_file(path)]
    return paths


def _unmatched(paths: list[str], settings: Settings) -> Iterator[Problem]:
    # An exclude that matches nothing is no fault: it may guard against files of another checkout.
    for pattern in settings.include:
        spec = GitIgnoreSpec.from_lines([pattern])
        if paths and not pattern.startswith("!") and not any(map(spec.match_file, paths)):
            yield Problem(
                "config",
                f"repodoc_include: {pattern!r} matches no file. Patterns use gitignore syntax,"
                " relative to the root, and match only files that git tracks.",
            )


def _why_empty(root: Path, in_git: bool, listed: list[str], selected: list[str]) -> str:
    if selected:
        cause = "every tracked file is missing from the work tree"
    elif listed:
        cause = "repodoc_include and repodoc_exclude leave no file"
    elif in_git:
        cause = "git tracks no file there; run `git add`, as untracked files are never published"
    else:
        cause = "the folder is empty, or .gitignore excludes all of it"
    return f"nothing to document in {root}: {cause}."
