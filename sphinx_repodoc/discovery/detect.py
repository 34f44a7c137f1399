"""Name a file's language, by Pygments' first alias, the same way on every run.

Pygments' own guessing imports every lexer, weighs content unpredictably and depends on the
plugins installed, so only its table of file names is used.
"""

import codecs
import re
from fnmatch import translate
from functools import cache
from typing import NamedTuple

from pygments.lexers import get_all_lexers

from sphinx_repodoc.discovery.signs import SHARED_SUFFIXES, by_content, interpreter_of

PLAIN = "text"

# Where Pygments offers several languages for a name, none, or a rare one.
_BY_SUFFIX = {
    **dict.fromkeys((".c", ".h"), "c"),
    **dict.fromkeys((".cc", ".hh", ".hpp", ".ipp", ".inl", ".tcc", ".ixx", ".cppm"), "cpp"),
    **dict.fromkeys((".cu", ".cuh", ".hip"), "cuda"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "javascript"),
    **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
    **dict.fromkeys((".json", ".jsonc", ".json5", ".ipynb", ".webmanifest"), "json"),
    **dict.fromkeys((".xml", ".svg", ".xsl", ".xslt", ".plist", ".csproj", ".vcxproj"), "xml"),
    **dict.fromkeys((".html", ".htm", ".eex", ".leex", ".heex"), "html"),
    **dict.fromkeys((".md", ".mdx", ".mdown"), "markdown"),
    **dict.fromkeys((".pl", ".pm", ".t"), "perl"),
    **dict.fromkeys((".s", ".S"), "gas"),
    **dict.fromkeys((".cfg", ".ini"), "ini"),
    **dict.fromkeys((".txt", ".inc", ".def", ".in", ".out", ".log", ".map", ".lock"), PLAIN),
    **dict.fromkeys((".f", ".for", ".ftn", ".f77"), "fortranfixed"),
    **dict.fromkeys((".f90", ".f95", ".f03", ".f08", ".f18"), "fortran"),
    ".py": "python",
    ".pyi": "python",
    ".m": "objective-c",
    ".mm": "objective-c++",
    ".r": "splus",
    ".R": "splus",
    ".sql": "sql",
    ".v": "verilog",
    ".asm": "nasm",
    ".rs": "rust",
    ".php": "php",
    ".cs": "csharp",
    ".fs": "fsharp",
    ".gd": "gdscript",
    ".gradle": "groovy",
    ".bats": "bash",
    ".jsx": "jsx",
    ".tsx": "tsx",
    ".pro": PLAIN,
    **dict.fromkeys((".tmpl", ".tpl", ".mod"), PLAIN),
}
_BY_NAME = {
    **dict.fromkeys(("Cargo.lock", "poetry.lock", "uv.lock", "Pipfile"), "toml"),
    **dict.fromkeys((".editorconfig", ".flake8", ".coveragerc", ".gitmodules", ".pylintrc"), "ini"),
    **dict.fromkeys((".clang-format", ".clang-tidy", "CITATION.cff"), "yaml"),
    **dict.fromkeys(("makefile", "GNUmakefile"), "make"),
    "Containerfile": "docker",
    "Jenkinsfile": "groovy",
    "meson.options": "meson",  # Pygments 2.19 lacks it
    "go.mod": PLAIN,
    "go.sum": PLAIN,
}
_BY_STEM = {"Dockerfile": "docker", "Makefile": "make", ".env": "bash"}
_COMMENT_OR_STRING = re.compile(rb'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*"', re.DOTALL)
_CPP_SIGNS = re.compile(
    rb"\n[ \t]*(?:namespace\s[\w\s:]{0,200}\{|template ?<|class \w|using \w|(?:public|private):"
    rb"|# ?include ?<[a-z_]+>|struct \w+ ?: ?[A-Za-z_])|::\w|virtual [\w~]"
)
_OBJECTIVE_C_SIGNS = re.compile(rb"\n@(?:interface|protocol|class) ")


class _Tables(NamedTuple):
    aliases: dict[str, str]
    titles: dict[str, str]
    names: dict[str, str]
    suffixes: dict[str, str]
    patterns: list[tuple[re.Pattern[str], str]]


@cache
def _tables() -> _Tables:
    tables = _Tables({}, {}, {}, {}, [])
    # Template hybrids such as "html+django" claim their host's file names, so they come last.
    lexers = sorted(
        (lexer for lexer in get_all_lexers(plugins=False) if lexer[1]),
        key=lambda lexer: ("+" in lexer[1][0], lexer[1][0]),
    )
    for title, aliases, patterns, _ in lexers:
        language = aliases[0]
        tables.titles[language] = title
        for alias in (*aliases, title.lower()):
            if alias in aliases or alias not in tables.aliases:
                tables.aliases[alias] = language
        for pattern in patterns:
            if not re.search(r"[*?\[]", pattern):
                tables.names.setdefault(pattern, language)
            elif re.fullmatch(r"\*\.[^.*?\[]+", pattern):
                tables.suffixes.setdefault(pattern[1:], language)
            else:
                tables.patterns.append((re.compile(translate(pattern)), language))
    tables.titles["fortranfixed"] = "Fortran (fixed form)"
    tables.names.update(_BY_NAME)
    tables.suffixes.update(_BY_SUFFIX)
    tables.titles.update({PLAIN: "Text", "svelte": "Svelte"})
    return tables


def canonical_language(name: str) -> str | None:
    """Return "cpp" for "C++" or "c++", and None for a language that Pygments lacks."""
    return _tables().aliases.get(name.lower())


def language_title(language: str) -> str:
    """Return "C++" for "cpp"."""
    return _tables().titles.get(language, language)


def detect_language(path: str, content: bytes) -> str:
    name = path.rpartition("/")[2]
    language, suffix = _by_name(name), name[max(0, name.rfind(".")) :]
    if language == "c" and name.lower().endswith(".h"):
        return _header_language(content)
    if name.endswith(".C") and not _is_cpp(content):
        return "c"
    if name.endswith(".svelte"):  # Pygments lacks it
        return "svelte"
    if language is None or suffix in SHARED_SUFFIXES:
        launched = _by_launcher(content)
        # Node.js runs TypeScript too.
        is_same = launched == "javascript" and language in ("typescript", "tsx")
        language = language if is_same else launched or by_content(suffix, content) or language
    return canonical_language(language or PLAIN) or PLAIN


def _by_launcher(content: bytes) -> str | None:
    program = interpreter_of(content)
    return canonical_language(program) if program else None


def _by_name(name: str) -> str | None:
    tables = _tables()
    stem, dot, suffix = name.rpartition(".")
    language = tables.names.get(name)
    if language is None and dot:
        if suffix == "in" and stem:
            # `config.h.in` is a template of a header.
            return _by_name(stem)
        language = tables.suffixes.get(dot + suffix) or tables.suffixes.get(dot + suffix.lower())
        language = language or _BY_STEM.get(stem)
    return language or next((found for glob, found in tables.patterns if glob.match(name)), None)


def _header_language(content: bytes) -> str:
    if _OBJECTIVE_C_SIGNS.search(b"\n" + content.removeprefix(codecs.BOM_UTF8)):
        return "objective-c"
    return "cpp" if _is_cpp(content) else "c"


def _is_cpp(content: bytes) -> bool:
    code = _COMMENT_OR_STRING.sub(b"", content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))
    return bool(_CPP_SIGNS.search(b"\n" + code.replace(b"\r", b"\n")))
