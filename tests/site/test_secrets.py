"""No secret reaches any output. Those here are made up, and assembled at run time."""

import zlib

from sites import Built, run, sphinx_project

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
    outputs = [built.log.encode(), built.warnings.encode(), *built.files().values()]
    outputs += Built(tree, "text").files().values()
    outputs += Built(tree, "repodoc-markdown").files().values()
    outputs += [
        run("sphinx_repodoc", "scan", tree.root, *o).stdout.encode() for o in ([], ["--json"])
    ]
    for file in filter(lambda path: path.is_file(), built.doctrees.rglob("*")):
        content = file.read_bytes()
        outputs.append(zlib.decompress(content) if file.parent.name == "records" else content)
    everything = b"".join(outputs).decode("latin-1").lower()
    assert "database_url" in everything
    assert [secret for secret in secrets if secret[-10:].lower() in everything] == []
    assert "masked on line 1, line 2" in built.words("repo/app.py", ".rd-notice")[0]
    assert not (built.out / "repo/dot-env.html").exists()
    assert "holds a private key" in built.text("repo/deploy/index.html")


def test_an_excluded_file_leaves_the_cache_too(tree):
    tree.commit({**sphinx_project(), "private.py": "PLANS = 'takeover'\n"})
    Built(tree)
    built = Built(tree, repodoc_exclude=["private.py"])
    records = (built.doctrees / "repodoc" / "records").iterdir()
    assert not any(b"takeover" in zlib.decompress(file.read_bytes()) for file in records)
    assert not [name for name, content in built.files().items() if b"private.py" in content]
