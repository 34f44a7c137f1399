"""No secret reaches any output. Those here are made up, and assembled at run time."""

import re

import pytest

from sites import Built, all_stored, run, sphinx_project

RANDOM = "Zq8vX2mKp4Lw9RtY7uB3nC6dF1gH5jS0aE4i"
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))


def test_no_output_holds_a_secret(tree):
    secrets = [f"{RANDOM[:30]}leak{number:02}" for number in range(9)]
    tree.commit(
        {
            **sphinx_project("Home\n====\n\n.. repo:source:: app.py::connect\n"),
            ".gitignore": "ignored.txt\n",
            "ignored.txt": secrets[0],
            ".env": f"A={secrets[1]}\n",
            ".env.example": "DATABASE_URL=\n",
            "deploy/server.pem": f"{BEGIN}\n{secrets[2]}\n{END}\n",
            "app.py": f'"""Uses ghp_{secrets[3]}."""\ndef connect(token="ghp_{secrets[4]}"): ...\n',
            "README.md": f"# App\n\nTry ghp_{secrets[5]} now.\n",
        },
        f"Rotate ghp_{secrets[6]}",
    )
    tree.write({"untracked.txt": secrets[7]})
    tree.git("remote", "add", "origin", f"https://x:{secrets[8]}@github.com/owner/project")
    built = Built(tree, repodoc_llms_txt=True)
    outputs = [built.log.encode(), built.warnings.encode(), *all_stored(built.out).values()]
    outputs += Built(tree, "text").files().values()
    outputs += Built(tree, "repodoc-markdown").files().values()
    outputs += [
        run("sphinx_repodoc", "scan", tree.root, *o).stdout.encode() for o in ([], ["--json"])
    ]
    outputs += all_stored(built.doctrees).values()
    everything = b"".join(outputs).decode("latin-1").lower()
    assert "database_url" in everything
    assert [secret for secret in secrets if secret[-10:].lower() in everything] == []
    assert "masked on line 1, line 2" in built.words("repo/app.py", ".rd-notice")[0]
    assert not (built.out / "repo/dot-env.html").exists()
    assert "holds a private key" in built.text("repo/deploy/index.html")


@pytest.mark.parametrize("way", ["excluded", "removed", "removed, with a fresh environment"])
def test_a_file_that_goes_leaves_no_trace(tree, way):
    private = '"""The plan is a takeover."""\nimport app\ndef takeover(): app.run()\n'
    files = {
        "app.py": "def run(): ...\n",
        "hushed/private.py": private,
        "hushed/README.md": "Hush.",
    }
    tree.commit({**sphinx_project(), **files})
    built = Built(tree, repodoc_llms_txt=True)

    def traces():
        stored = all_stored(built.doctrees) | all_stored(built.out)
        pattern = re.compile(rb"takeov|private\.py|hushed")
        return sorted(n for n, content in stored.items() if pattern.search(n.encode() + content))

    assert {"searchindex.js", "repodoc/index.sqlite", "environment.pickle"} <= set(traces())
    if way != "excluded":
        tree.git("rm", "-qr", "hushed")
    if "fresh" in way:
        (built.doctrees / "environment.pickle").unlink()
    excluded = ["hushed/private.py", "hushed/"] * (way == "excluded")
    Built(tree, repodoc_llms_txt=True, repodoc_exclude=excluded)
    assert traces() == []
    assert (
        "configuration has changed"
        not in Built(tree, repodoc_llms_txt=True, repodoc_exclude=excluded).log
    )
