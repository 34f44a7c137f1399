"""Choose the tree to document, and whether git or a walk lists its files."""

from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.discovery import git
from sphinx_repodoc.reporting import Problem, RepodocError

_DOCS_FOLDERS = ("doc", "docs")


class Root(NamedTuple):
    path: Path
    in_git: bool
    problems: tuple[Problem, ...] = ()


def root_at(path: Path) -> Root:
    """Return a folder that the user has named."""
    return Root(path.resolve(), git.top_level(path) is not None)


def find_root(confdir: Path, setting: str | None) -> Root:
    """Return the tree to document for the conf.py in *confdir*."""
    confdir = confdir.resolve()
    if setting is None:
        return _default_root(confdir)
    path = (confdir / setting).resolve()
    if not path.is_dir():
        raise RepodocError(
            f"repodoc_root = {setting!r} is not valid: {path} is not a folder."
            " Give a path relative to conf.py."
        )
    if path in (confdir, *confdir.parents[:2]) and (default := _default_root(confdir)).path == path:
        return default._replace(problems=())
    return root_at(path)


def _project_around(confdir: Path) -> Path:
    docs = confdir.parent if confdir.name == "source" else confdir
    return docs.parent if docs.name in _DOCS_FOLDERS else confdir


def _default_root(confdir: Path) -> Root:
    """A repository around a project need not be the project's: an archive is unpacked anywhere."""
    project, top = _project_around(confdir), git.top_level(confdir)
    if top is None:
        return Root(project, in_git=False)
    top = top.resolve()
    if confdir == top or git.tracked(confdir):
        return Root(top, in_git=True)
    if git.is_ignored(confdir, "conf.py"):
        cause = "ignores conf.py"
        path = project if top in project.parents else confdir
    elif top in project.parents and not _is_new_manual(confdir, top) and not git.tracked(project):
        cause, path = "tracks no file of this project", project
    else:
        return Root(top, in_git=True)
    message = (
        f"documenting only {path}, because the git repository around it, {top}, {cause}."
        f" To agree, set repodoc_root = {_way_up(confdir, path)!r} in conf.py."
        f" To publish that whole repository, set repodoc_root = {_way_up(confdir, top)!r}."
    )
    return Root(path, bool(git.tracked(path)), (Problem("discovery", message),))


def _is_new_manual(confdir: Path, top: Path) -> bool:
    """Tell the other usual places of a repository's manual, which is merely not added yet."""
    place = confdir.relative_to(top).as_posix().lower().removesuffix("/source")
    return place in (*_DOCS_FOLDERS, "documentation", "manual", "sphinx", "source")


def _way_up(confdir: Path, folder: Path) -> str:
    return "/".join([".."] * len(confdir.relative_to(folder).parts)) or "."
