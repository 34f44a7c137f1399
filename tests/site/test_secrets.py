"""No secret reaches any output. Those here are made up, and assembled at run time."""

import zlib

import pytest

from sphinx_repodoc.discovery.secrets import MASK, mask

from sites import Built, run, sphinx_project

RANDOM = "Zq8vX2mKp4Lw9RtY7uB3nC6dF1gH5jS0aE4i"
KEY_ROW = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" + RANDOM[:32]
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))


@pytest.mark.parametrize(
    "line",
    [
        f'token = "ghp_{RANDOM}"',
        f"# see glpat-{RANDOM}",
        f'KEY = "AKIA{RANDOM[:16].upper()}"',
        f"aws_secret_access_key = {RANDOM}abcd",
        f'slack("xoxb-{RANDOM}")',
        f'stripe.api_key = "sk_live_{RANDOM}"',
        f'OpenAI(api_key="sk-proj-{RANDOM}")',
        f"url: postgres://admin:{RANDOM}@db.internal/app",
        f"git clone https://{RANDOM}@git.example.org/r.git",
        f"//registry.example.org/:_authToken={RANDOM}",
        f'"password": "{RANDOM}",',
        f'#define API_TOKEN "{RANDOM}"',
        f'curl -H "Authorization: Bearer {RANDOM}"',
        f'"private_key": "{BEGIN}\\n{KEY_ROW}\\n{RANDOM[:8]}==\\n{END}\\n"',
        f'KEY = """{BEGIN}\n{KEY_ROW}\n{RANDOM[:8]}\n{END}"""',
        f'"{BEGIN}\\n"\n"{KEY_ROW}\\n"\n"{RANDOM[:8]}==\\n"\n"{END}"',
    ],
)
def test_a_secret_is_masked_and_no_line_is_lost(line):
    text, lines = mask(f"first\n{line}\nlast\n")
    assert RANDOM[:8].lower() not in text.lower()
    rows = text.split("\n")
    assert len(rows) == line.count("\n") + 4
    assert lines == tuple(number for number, row in enumerate(rows, 1) if MASK in row)


@pytest.mark.parametrize(
    "line",
    [
        'password = os.environ["DATABASE_PASSWORD"]',
        'token = "{{ secrets.GITHUB_TOKEN }}"',
        "token = next_token_from_lexer2",
        "postgres://user:${PASSWORD}@localhost/app",
        "ssh://git@github.com/owner/project",
        'sha256 = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"',
        f'if text.startswith("{BEGIN}"):\n    return loadPrivateKeyFromText(text)',
        "task-scheduler-configuration-reference-manual",
    ],
)
def test_ordinary_code_is_left_alone(line):
    assert mask(line) == (line, ())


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
