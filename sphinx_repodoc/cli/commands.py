"""The `sphinx-repodoc` command: its arguments, messages and exit status."""

import argparse
import atexit
import contextlib
import dataclasses
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sphinx_repodoc import __version__
from sphinx_repodoc.cli.scan import scan_json, scan_report
from sphinx_repodoc.discovery.root import Root, find_root, root_at
from sphinx_repodoc.paths import names_are_utf8
from sphinx_repodoc.pipeline import Snapshot, heavy_work
from sphinx_repodoc.reporting import ProgressLine, RepodocError, Reporter, UsageError
from sphinx_repodoc.settings import PREFIX, Settings, apply_overrides, parse_settings

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


def _jobs(text: str) -> int:
    if text == "auto":
        return os.cpu_count() or 1
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a positive number, or 'auto'")
    return int(text)


def _definition(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError(f"write {text!r} as setting=value")
    return name, value


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sphinx-repodoc", description="Document a whole repository.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="build a site; needs no conf.py")
    scan = commands.add_parser("scan", help="say what is published, what is not, and why")
    for command in (build, scan):
        option = command.add_argument
        option("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the root (.)")
        option(
            "-D",
            dest="overrides",
            action="append",
            type=_definition,
            default=[],
            metavar="SETTING=VALUE",
            help="override a setting, as in sphinx-build",
        )
        option(
            "--coverage",
            action="append",
            type=os.path.abspath,
            default=[],
            metavar="REPORT",
            help="show a coverage report (Cobertura XML or LCOV); may be repeated",
        )
    option = build.add_argument
    option("-o", dest="out", type=Path, default=Path("_repodoc"), help="output folder (_repodoc)")
    option("-b", dest="builder", default="html", help="Sphinx builder (html)")
    option("-j", dest="jobs", type=_jobs, default=1, metavar="N", help="processes that write")
    option("-W", dest="strict", action="store_true", help="fail on a warning")
    option("-n", dest="nitpicky", action="store_true", help="warn of every missing reference")
    option(
        "--blame",
        dest="overrides",
        action="append_const",
        const=(f"{PREFIX}blame", "1"),
        help="show beside each line the commit that last changed it",
    )
    option(
        "--since",
        dest="overrides",
        action="append",
        type=lambda revision: (f"{PREFIX}since", revision),
        metavar="REV",
        help="list the changes since this revision (the nearest tag before HEAD); '' for none",
    )
    option = scan.add_argument
    option("--json", action="store_true", help="print everything that was found, as JSON")
    option("-c", dest="confdir", type=Path, help="run this folder's conf.py for root and settings")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _restart_with_utf8()
        # The process is ours, and its last search for garbage would take seconds.
        atexit.register(gc.freeze)
    arguments = _parser().parse_args(argv)
    try:
        return _build(arguments) if arguments.command == "build" else _scan(arguments)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (RepodocError, OSError) as error:
        _say(f"error: {error}")
        return WRONG_CALL if isinstance(error, UsageError) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED


def _restart_with_utf8() -> None:
    """Under a legacy locale, a page could not have the name that it has everywhere else."""
    if not names_are_utf8() and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _say(message: str) -> None:
    print(f"sphinx-repodoc: {message}", file=sys.stderr)


def _settings(arguments: argparse.Namespace, values: dict[str, Any]) -> Settings:
    parse_settings(values)
    try:
        settings = parse_settings(apply_overrides(values, dict(arguments.overrides)))
    except RepodocError as error:
        raise UsageError(str(error)) from None
    return dataclasses.replace(settings, coverage=(*settings.coverage, *arguments.coverage))


def _root(path: Path, settings: Settings) -> Root:
    if not path.is_dir():
        cause = "is not a folder" if path.exists() else "does not exist"
        raise UsageError(f"{path} {cause}. Give the folder to document.")
    return root_at(find_root(path, settings.root).path if settings.root else path)


def _build(arguments: argparse.Namespace) -> int:
    # Imported late: `scan` needs no Sphinx.
    from sphinx_repodoc.cli.standalone import Request, build

    settings = _settings(arguments, {})
    return build(
        Request(
            _root(arguments.path, settings).path,
            arguments.out.resolve(),
            arguments.builder,
            arguments.jobs,
            arguments.strict,
            arguments.nitpicky,
            settings,
            dict(arguments.overrides),
        )
    )


def _scan(arguments: argparse.Namespace) -> int:
    for name, _ in arguments.overrides:
        if not name.startswith(PREFIX):
            raise UsageError(f"scan takes only settings that start with {PREFIX}, not {name}.")
    if arguments.confdir:
        from sphinx_repodoc.cli.standalone import read_conf

        # What conf.py prints must not end up inside the JSON.
        with contextlib.redirect_stdout(sys.stderr):
            settings = _settings(arguments, read_conf(arguments.confdir))
        root = find_root(arguments.confdir, settings.root)
    else:
        settings = _settings(arguments, {})
        root = _root(arguments.path, settings)
    progress = ProgressLine(lambda text: print(text, end="", file=sys.stderr), sys.stderr.isatty())
    with heavy_work():
        snapshot = Snapshot(root, settings)
        for problem in snapshot.problems:
            _say(f"warning: {problem.message}")
        repository = snapshot.open(reporter=Reporter(progress, _say))
        if arguments.json:
            sys.stdout.writelines(scan_json(repository))
        else:
            encoding = sys.stdout.encoding or "utf-8"
            for line in scan_report(repository, root.path):
                print(line.encode(encoding, "backslashreplace").decode(encoding))
    sys.stdout.flush()
    return 0
