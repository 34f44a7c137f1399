"""The export changes only its own files, whatever happened to the folder in between."""

import itertools
import json
import os

import pytest

from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST
from sphinx_repodoc.output.files.folder import DRAFTS, OutputFolder
from sphinx_repodoc.output.files.ledger import content_digest
from sphinx_repodoc.output.files.manifest import MANIFEST
from sphinx_repodoc.reporting import RepodocError

from exports import contents

FIRST = {"index.md": b"one\n", "a/b/gone.md": b"gone\n", "a/same.md": b"same\n"}
SECOND = {"index.md": b"two\n", "a/same.md": b"same\n", "c/new.md": b"new\n"}


def export_to(folder):
    return OutputFolder(folder, MANIFEST)


@pytest.fixture
def out(tmp_path):
    export_to(tmp_path / "out").update(FIRST.items())
    return tmp_path / "out"


def pages(folder):
    return {path: text for path, text in contents(folder).items() if path != EXPORT_MANIFEST}


def test_a_second_run_changes_only_what_differs(out):
    (out / "a/notes.md").write_bytes(b"mine")
    os.utime(out / "a/same.md", (1, 1))
    assert export_to(out).update(SECOND.items()) == (2, 1, 1, [])
    assert pages(out) == {**SECOND, "a/notes.md": b"mine"}
    assert (out / "a/same.md").stat().st_mtime == 1
    assert not (out / "a/b").exists()
    assert json.loads((out / EXPORT_MANIFEST).read_text()) == {
        "format": 1,
        "files": {path: [content_digest(text)] for path, text in SECOND.items()},
    }


@pytest.mark.parametrize("path", ["c/new.md", "index.md", "a/same.md", "c", "c/new.md/inside"])
def test_a_foreign_or_edited_file_stops_the_run_before_any_change(out, path):
    (out / path).parent.mkdir(parents=True, exist_ok=True)
    (out / path).write_bytes(b"mine")
    before = contents(out)
    with pytest.raises(RepodocError, match=r"would overwrite 1 file .*\.md\. Nothing was changed"):
        export_to(out).update(SECOND.items())
    assert contents(out) == before


def test_an_edited_file_that_is_no_longer_exported_stays(out):
    (out / "a/b/gone.md").write_bytes(b"mine")
    assert export_to(out).update(SECOND.items()).kept == ["a/b/gone.md"]
    assert pages(out) == {**SECOND, "a/b/gone.md": b"mine"}


def test_deleted_emptied_and_checked_out_files_are_still_ours(out):
    (out / "a/same.md").unlink()
    (out / "index.md").write_bytes(b"")
    (out / "a/b/gone.md").write_bytes(b"gone\r\n")
    export_to(out).update(SECOND.items())
    assert pages(out) == SECOND


def test_without_the_manifest_equal_files_are_taken_back(out):
    (out / EXPORT_MANIFEST).unlink()
    assert export_to(out).update(FIRST.items()).written == 0
    export_to(out).update(SECOND.items())
    assert pages(out) == SECOND


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('{"format": 2, "files": []}', "from a newer sphinx-repodoc"),
        ("<<<<<<< HEAD", "is damaged"),
        ('{"format": 1, "files": {"a": 1}}', "is damaged"),
        ("[]", "is damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(out, manifest, message):
    (out / EXPORT_MANIFEST).write_text(manifest)
    with pytest.raises(RepodocError, match=message):
        export_to(out)


def test_a_manifest_cannot_lead_out_of_the_folder(out, tmp_path):
    victims = [tmp_path / "victim", out / ".git/config"]
    for victim in victims:
        victim.parent.mkdir(exist_ok=True)
        victim.write_bytes(b"mine")
    (out / "link").symlink_to(tmp_path)
    paths = ["../victim", "a/../../victim", str(victims[0]), "link/victim", ".git/config", "", "\0"]
    files = {path: [content_digest(b"mine")] for path in paths}
    (out / EXPORT_MANIFEST).write_text(json.dumps({"format": 1, "files": files}))
    assert export_to(out).update(FIRST.items()).removed == 0
    assert all(victim.exists() for victim in victims)


@pytest.mark.parametrize("link", ["c", "index.md", EXPORT_MANIFEST, DRAFTS])
def test_no_link_is_followed(out, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (out / link).unlink(missing_ok=True)
    (out / link).symlink_to(outside / "file" if "." in link[1:] else outside)
    with pytest.raises(RepodocError):
        export_to(out).update(SECOND.items())
    assert not list(outside.iterdir())


@pytest.mark.parametrize("following", [FIRST, SECOND, {"index.md": b"three\n"}])
def test_a_run_killed_at_any_step_is_mended(tmp_path, monkeypatch, following):
    clean = tmp_path / "clean"
    export_to(clean).update(following.items())
    for last_step in itertools.count():
        out = tmp_path / str(last_step)
        export_to(out).update(FIRST.items())
        steps = itertools.count()

        def dying(function, steps=steps, last_step=last_step):
            def call(*arguments, **keywords):
                # Every later step fails too: a killed process does not clean up.
                if next(steps) >= last_step:
                    raise KeyboardInterrupt
                return function(*arguments, **keywords)

            return call

        with monkeypatch.context() as patch:
            for name in ("replace", "unlink", "mkdir", "rmdir"):
                patch.setattr(os, name, dying(getattr(os, name)))
            try:
                export_to(out).update(SECOND.items())
                break
            except KeyboardInterrupt:
                pass
        export_to(out).update(following.items())
        assert contents(out) == contents(clean)
        assert {p.name for p in out.rglob("*")} == {p.name for p in clean.rglob("*")}
    assert last_step > 6
