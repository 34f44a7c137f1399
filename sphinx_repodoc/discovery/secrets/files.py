"""Tell which files are secrets as a whole, and so are withheld."""

import re
from fnmatch import translate

from sphinx_repodoc.discovery.secrets.private_keys import KEY_HEADER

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
    if not KEY_HEADER.search(text):
        return False
    return (
        text.startswith(("-----BEGIN ", "---- BEGIN ", "Bag Attributes"))
        or path.lower().endswith(_KEY_SUFFIXES)
        or (path.endswith(".json") and '"service_account"' in text)
    )
