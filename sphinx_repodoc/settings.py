"""Every setting, declared once, with its default and its check."""

import dataclasses
import difflib
import os
import re
import string
from collections import UserList
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pathspec import GitIgnoreSpec

from sphinx_repodoc.discovery.detect import canonical_language
from sphinx_repodoc.reporting import RepodocError

PREFIX = "repodoc_"
SECTIONS = (
    "metadata",
    "overview",
    "symbols",
    "architecture",
    "dependencies",
    "patterns",
    "performance",
    "security",
    "testing",
    "related",
    "history",
    "keywords",
    "source",
)


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("give a string that is not empty")
    return value


def _root(value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str | os.PathLike):
        raise ValueError("give a folder's path, such as '..'")
    return os.fsdecode(value)


def _prefix(value: object) -> str:
    prefix = _text(value).removesuffix("/")
    if not all(re.fullmatch(r"\w[\w.-]*(?<!\.)", part) for part in prefix.split("/")):
        raise ValueError("give a relative name of letters, digits, '-' and '_', such as 'code'")
    if prefix.split("/")[0] in {"_static", "_images", "_sources", "_downloads"}:
        raise ValueError("Sphinx writes its own files there; choose another name, such as 'code'")
    return prefix


def _strings(value: object) -> tuple[str, ...]:
    items = [value] if isinstance(value, str | os.PathLike) else value
    if not isinstance(items, list | tuple | UserList) or not all(
        isinstance(item, str | os.PathLike) for item in items
    ):
        raise ValueError("give a list of strings")
    # `-D name=` arrives as a list of one empty string.
    return tuple(os.fsdecode(item) for item in items if item != "")


def _patterns(value: object) -> tuple[str, ...]:
    patterns = _strings(value)
    for pattern in patterns:
        try:
            GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):
            raise ValueError(f"write {pattern!r} as it would stand in a .gitignore") from None
    return patterns


def _size(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[0-9][0-9_]*(?<!_)", value):
        value = int(value.replace("_", ""))
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise ValueError("give a positive number of bytes, such as 1_000_000")
    return value


def _switch(value: object) -> bool:
    if value not in (0, 1, "0", "1"):
        raise ValueError("give True or False (1 or 0 with -D)")
    return value in (1, "1")


def _string_map(value: object) -> dict[str, str]:
    if not isinstance(value, Mapping) or not all(
        isinstance(item, str) for pair in value.items() for item in pair
    ):
        raise ValueError("give a dict of strings to strings (with -D, write name.key=value)")
    return dict(value)


def _languages(value: object) -> dict[str, str]:
    languages = {}
    for pattern, name in _string_map(value).items():
        _patterns(pattern)
        language = canonical_language(name)
        if language is None:
            raise ValueError(f"Pygments has no language {name!r}; `pygmentize -L lexer` lists them")
        languages[pattern] = language
    return languages


def _descriptions(value: object) -> dict[str, str]:
    return {
        "" if path == "." else path.removeprefix("./").strip("/"): " ".join(sentence.split())
        for path, sentence in _string_map(value).items()
    }


def _sections(value: object) -> tuple[str, ...]:
    names = _strings(value)
    for name in names:
        if name not in SECTIONS:
            raise ValueError(f"there is no section {name!r}; choose from {', '.join(SECTIONS)}")
    return tuple(dict.fromkeys(names))


def _source_url(value: object) -> str | None:
    if value is None or value == "":
        return value
    remedy = "give an http(s) address with {path}, and {commit} and {line} if wanted"
    if not isinstance(value, str) or not re.match(r"https?://", value):
        raise ValueError(remedy)
    try:
        fields = {part[1:] for part in string.Formatter().parse(value) if part[1] is not None}
    except ValueError:
        raise ValueError(remedy) from None
    allowed = {(name, "", None) for name in ("path", "commit", "line")}
    if ("path", "", None) not in fields or not fields <= allowed:
        raise ValueError(remedy)
    if re.match(r"https?://[^/]*@", value):
        raise ValueError("take the credentials out: this address is published")
    return value


def _revision(value: object) -> str | None:
    if value is None or (isinstance(value, str) and value.isprintable() and value[:1] != "-"):
        return value
    raise ValueError("give a tag or another revision as a string, such as 'v1.0', or '' for none")


def _setting(default: object, check: Callable[[object], object]) -> Any:
    return field(
        default_factory=lambda: check(default), metadata={"default": default, "check": check}
    )


@dataclass(frozen=True)
class Settings:
    """Checked values. Each field is ``repodoc_<name>`` in conf.py."""

    root: str | None = _setting(None, _root)
    prefix: str = _setting("repo", _prefix)
    title: str = _setting("Repository", _text)
    include: tuple[str, ...] = _setting([], _patterns)
    exclude: tuple[str, ...] = _setting([], _patterns)
    max_file_size: int = _setting(1_000_000, _size)
    languages: Mapping[str, str] = _setting({}, _languages)
    import_roots: tuple[str, ...] = _setting([], _strings)
    descriptions: Mapping[str, str] = _setting({}, _descriptions)
    sections: tuple[str, ...] = _setting(list(SECTIONS), _sections)
    source_url: str | None = _setting(None, _source_url)
    add_toctree: bool = _setting(True, _switch)
    llms_txt: bool = _setting(False, _switch)
    text_search: bool = _setting(True, _switch)
    blame: bool = _setting(False, _switch)
    since: str | None = _setting(None, _revision)
    coverage: tuple[str, ...] = _setting([], _strings)

    @property
    def searches_text(self) -> bool:
        """Its data is the whole text, which a site without source must not publish."""
        return self.text_search and "source" in self.sections

    @property
    def lists_uses(self) -> bool:
        return "source" in self.sections or "symbols" in self.sections


def defaults() -> dict[str, Any]:
    """Return each setting's default under its conf.py name."""
    return {
        PREFIX + spec.name: _fresh(spec.metadata["default"])
        for spec in dataclasses.fields(Settings)
    }


def _fresh(default: object) -> object:
    return default.copy() if isinstance(default, list | dict) else default


def apply_overrides(values: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return *values* changed as ``-D name=a,b`` and ``-D name.key=value`` change them."""
    known = defaults()
    changed = dict(values)
    for written, value in overrides.items():
        name, dot, key = written.partition(".")
        if not name.startswith(PREFIX):
            continue
        if name not in known:
            close = "".join(difflib.get_close_matches(name, known, n=1, cutoff=0))
            raise RepodocError(f"there is no setting {name}; did you mean {close}?")
        if dot:
            current = changed.get(name)
            value = {**(current if isinstance(current, Mapping) else {}), key: value}
        elif isinstance(known[name], list) and isinstance(value, str):
            value = value.split(",")
        changed[name] = value
    return changed


def parse_settings(values: Mapping[str, object]) -> Settings:
    """Check raw values, keyed by conf.py name."""
    checked = {}
    for spec in dataclasses.fields(Settings):
        name = PREFIX + spec.name
        if name not in values:
            continue
        try:
            checked[spec.name] = spec.metadata["check"](values[name])
        except ValueError as error:
            shown = re.sub(r"//[^/]*@", "//", repr(values[name]))
            raise RepodocError(f"{name} = {shown} is not valid: {error}.") from None
    return Settings(**checked)
