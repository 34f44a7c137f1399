"""Keep secrets off the site: withhold files that are secrets, and mask tokens in the rest.

Only known shapes are found. A password that looks like any other string is not.
"""

import re
from fnmatch import translate

MASK = "********"

_SECRET_NAMES = re.compile(
    "|".join(
        translate(pattern)
        for pattern in [
            *(".env", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".dev.vars"),
            *(".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"),
            *(".dockercfg", ".s3cfg", ".boto", ".vault-token", "master.key", "kubeconfig"),
            *("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk"),
            *("*.p12", "*.pfx", "*.jks", "*.keystore", "*.kdbx", "*.ppk", "*.keytab"),
            *("*.tfstate", "*.tfstate.backup", "credentials.json", "client_secret*.json"),
            *("secrets.json", "secrets.yml", "secrets.yaml", "secrets.toml"),
        ]
    )
)
_SECRET_PATHS = (".aws/credentials", ".docker/config.json", ".kube/config")
_TEMPLATE = re.compile(r"(^|[._-])(example|sample|template|tmpl|dist|defaults)($|[._-])")
_KEY_SUFFIXES = (".pem", ".key", ".asc", ".gpg", ".crt", ".cer", ".p8")

_KEY_HEADER = r"-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
_KEY_START = re.compile(_KEY_HEADER)
_KEY_END = re.compile(r"-{4,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY")
_KEY_MATERIAL = re.compile(r"(?<!\\)[A-Za-z0-9+/]{16,}={0,2}|(?<=\\[nr])[A-Za-z0-9+/]{16,}={0,2}")
_KEY_TAIL = re.compile(r"[A-Za-z0-9+/]{2,}={0,2}(?=(?:\\[nr]|[\s\"'`,+#*/\\])*\Z)")
_MAX_KEY_LENGTH = 20_000

# Each pattern starts with a literal, which `re` finds fast. Group 1, if any, is the secret.
_TOKENS = tuple(
    re.compile(pattern)
    for pattern in (
        r"gh[pousr]_[A-Za-z0-9]{30,}",
        r"github_pat_\w{30,}",
        r"gl(?:pat|dt|rt|ptt|cbt)-[\w.-]{20,}",
        r"A(?<![A-Za-z0-9]A)[KS]IA[A-Z0-9]{16}\b",
        r"AIza(?<![A-Za-z0-9]AIza)[\w-]{35}",
        r"GOCSPX-[\w-]{20,}",
        r"ya29\.[\w-]{30,}",
        r"x(?:ox[abeoprs]|app)-[A-Za-z0-9-]{10,}",
        r"hooks\.slack\.com/(?:services|workflows)/([\w/]{20,})",
        r"discord(?:app)?\.com/api/webhooks/(\d+/[\w-]{20,})",
        r"k_(?<=[sr]k_)(?:live|test)_([A-Za-z0-9]{16,})",
        r"whsec_[A-Za-z0-9]{24,}",
        r"sk-(?<![\w-]sk-)(?:(?:proj|ant|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})",
        r"pypi-Ag[\w-]{40,}",
        r"npm_[A-Za-z0-9]{36,}",
        r"hf_(?<!\whf_)[A-Za-z0-9]{34,}",
        r"dckr_pat_[\w-]{20,}",
        r"do[opr]_v1_[a-f0-9]{64}",
        r"shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}",
        r"hvs\.[\w-]{24,}",
        r"SG\.[\w-]{16,}\.[\w-]{30,}",
        r"AGE-SECRET-KEY-1[A-Z0-9]{50,}",
        r"eyJ(?<![\w-]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}",
        r"AccountKey=([A-Za-z0-9+/]{40,}={0,2})",
        r"_(?<![\w.]_)(?:authToken|auth|password)=([\w+/=.-]{8,})(?![^\n])",
        r"Bearer ((?=[\w.~+/-]{0,200}\d)[\w.~+/-]{24,}=*)",
        r"://(?=[\w.~-]{0,200}\d)([\w.~-]{20,200})(?::[\w-]{0,20})?@(?=\w)",
        r"://[^\s/:@'\"<>]{0,100}:(?![$%{<*])([^\s/@'\"<>`]{1,200})@(?=[\w\[])",
    )
)
# A value assigned to a name that says it is a secret. Searched in lower-case text.
_ASSIGNED = tuple(
    re.compile(
        word
        + r"(?:[_-]?(?:access[_-]?)?key)?[\"']?(?:\[\])?\]?(?:: ?str)?"
        + r"(?: {0,20}(?::=|=>|[=:]) {0,20}| {1,20}(?=\"))"
        + r"(?:[rb]?[\"']([^\s\"']{12,200})[\"']|([\w+/=-]{16,200})(?=[ \t]*(?:\n|\Z|#)))"
    )
    for word in ("secret", "passw(?:or)?d", "token", "api[_-]?key", "private[_-]?key")
)
_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def withheld_by_name(path: str) -> bool:
    """Tell whether files of this name exist to hold credentials."""
    name = path.rpartition("/")[2].lower()
    if _TEMPLATE.search(name):
        return False
    return bool(_SECRET_NAMES.match(name)) or f"/{path}".endswith(
        tuple(f"/{tail}" for tail in _SECRET_PATHS)
    )


def is_private_key(path: str, content: bytes) -> bool:
    """Tell whether the file is a key, as opposed to code or prose that holds one."""
    if b"PRIVATE KEY" not in content:
        return False
    text = content.decode("latin-1").lstrip("\xef\xbb\xbf \r\n")
    if not _KEY_START.search(text):
        return False
    return (
        text.startswith(("-----BEGIN ", "---- BEGIN ", "Bag Attributes"))
        or path.lower().endswith(_KEY_SUFFIXES)
        or (path.endswith(".json") and '"service_account"' in text)
    )


def mask(text: str) -> tuple[str, tuple[int, ...]]:
    """Return *text* with its secrets masked, and the lines that changed. No line is lost."""
    pieces = []
    lines: list[int] = []
    position, line = 0, 1
    for start, end in sorted(_token_spans(text) + _key_spans(text) + _assigned_spans(text)):
        if start >= position:
            line += text.count("\n", position, start)
            lines.append(line)
            pieces += [text[position:start], MASK]
        position = max(position, end)
    pieces.append(text[position:])
    return "".join(pieces), tuple(dict.fromkeys(lines))


def _token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span(pattern.groups) for pattern in _TOKENS for match in pattern.finditer(text)]


def _key_spans(text: str) -> list[tuple[int, int]]:
    spans = []
    for header in _KEY_START.finditer(text):
        limit = header.end() + _MAX_KEY_LENGTH
        footer = _KEY_END.search(text, header.end(), limit)
        position = header.end()
        for match in _KEY_MATERIAL.finditer(text, position, footer.start() if footer else limit):
            # Code that only names the header has no key material right after it.
            if match.start() - position > 120 or (position == header.end() and match[0].isalpha()):
                break
            spans.append(match.span())
            position = match.end()
        if footer and position > header.end() and footer.start() - position < 120:
            tail = _KEY_TAIL.search(text[position : footer.start()].replace("\\n", "  "))
            if tail:
                spans.append((position + tail.start(), position + tail.end()))
    return spans


def _assigned_spans(text: str) -> list[tuple[int, int]]:
    # `str.lower` can change the length of other alphabets' text.
    lowered = text.lower() if text.isascii() else text.translate(_ASCII_LOWER)
    spans = [
        match.span(match.lastindex or 0)
        for pattern in _ASSIGNED
        for match in pattern.finditer(lowered)
    ]
    return [(start, end) for start, end in spans if _looks_random(text[start:end])]


def _looks_random(value: str) -> bool:
    """Tell a generated value from a name, a path, a placeholder or a template."""
    if re.match(r"[$%{<]|\.{0,2}/\w+/|\w+://", value) or len(set(value)) < 8:
        return False
    kinds = re.findall(r"[a-z]+|[A-Z][a-z]+|[A-Z]+|\d+|[^\w./-]+", value)
    return any(map(str.isdigit, value)) and len(kinds) >= max(5, len(value) / 4)
