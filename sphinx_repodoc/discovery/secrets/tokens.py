"""Find tokens whose shape tells their issuer, wherever they stand.

The prefixes and lengths are those that the gitleaks scanner documents, with a few newer ones. A
length is a lower bound, so that a longer token goes whole.
"""

import re
import string
from collections.abc import Iterator

from sphinx_repodoc.discovery.secrets.randomness import evidence
from sphinx_repodoc.discovery.secrets.values import Span

_ALNUM, _HEX, _URL64, _BASE64 = "[A-Za-z0-9]", "[0-9a-fA-F]", r"[\w-]", "[A-Za-z0-9+/=]"
_DOTTED = r"[\w.=-]"

# Prefixes, the alphabet of the rest, and its least length.
_SHAPES = (
    ("gh[pousr]_", _ALNUM, 30),  # GitHub
    ("github_pat_", r"\w", 30),
    ("gl(?:pat|dt|rt|ptt|cbt|ft|ffct|imt|agent|oas|soat)- GR1348941", _DOTTED, 20),  # GitLab
    ("ATATT3 ATCTT3 ATBB", _DOTTED, 28),  # Atlassian
    ("A[KSB]IA(?=[A-Z0-9]{16}\\b) ACCA(?=[A-Z2-7]{16}\\b)", "[A-Z0-9]", 16),  # AWS
    ("ABSK bedrock-api-key-", _BASE64, 100),
    (r"AIza GOCSPX- 1//0(?=[\w-]{40})", _URL64, 24),  # Google
    (r"ya29\.", _DOTTED, 30),
    (r"xox[abeoprs]- xoxe\.xox[bp]- xapp-", _URL64, 10),  # Slack
    ("[sr]k_(?:live|test|prod)_", _ALNUM, 16),  # Stripe
    ("whsec_", _BASE64, 24),
    ("sk-(?:proj|ant|svcacct|admin|or-v1)- sq0(?:atp|csp)-", _URL64, 20),
    ("sk- pplx- gsk_ xai- r8_ hf_ api_org_", _ALNUM, 32),  # hosts of models
    ("pypi-Ag", _URL64, 40),
    ("npm_ rubygems_ CLOJARS_ oy2(?=[a-z0-9]{43}\\b) AKCp cmVmdGtu", _ALNUM, 36),  # registries
    ("dckr_[po]at_ sb_secret_ figd_", _URL64, 20),
    ("do[opr]_v1_ shp(?:at|ca|pa|ss)_ sntryu_ pul- shippo_(?:live|test)_ sbp_", _HEX, 32),
    ("dapi(?=[0-9a-f]{32}) SK(?=[0-9a-f]{32}\\b) key-(?=[0-9a-f]{32}\\b)", "[0-9a-f-]", 32),
    (r"hv[sbr]\. dp\.(?:pt|st|sa|ct)\. dt0c01\. pscale_(?:tkn|oauth|pw)_", _DOTTED, 24),
    (r"SG\.(?=[\w-]{16,40}\.) pat(?=[A-Za-z0-9]{14}\.[0-9a-f]{64})", _DOTTED, 47),
    ("xkeysib- PMAK- HRKU- fo1_ fio-u- tk-us- sha256~ duffel_(?:test|live)_ sgp_", _URL64, 36),
    ("glsa_ lin_api_ ntn_ pnu_ rdme_ nfp_ p8e- ico- EZ[AT]K", r"\w", 32),
    ("glc_ ops_(?=eyJ) fm[12][ar]?_ eyJrIjoi", _BASE64, 60),
    ("sntrys_", r"[\w+/=]", 60),
    ("EAA[ABCGM](?=[A-Za-z0-9]{90}) EAAA(?=[\\w-]{60}(?![\\w+/=-]))", _URL64, 60),
    ("AGE-SECRET-KEY-1", "[A-Z0-9]", 50),
    ("LTAI(?=[A-Za-z0-9]{20}\\b)", _ALNUM, 20),  # Alibaba
    ("NRAK- A3-(?=[A-Z0-9]{6}-)", "[A-Z0-9-]", 27),  # New Relic, 1Password
    ("tskey-(?:auth|api|client)-", _URL64, 20),
)
_OTHER_SHAPES = (
    r"eyJ[\w-]{8,}+\.(?:eyJ[\w-]{4,}+\.[\w-]{8,}|[\w-]*+(?:\.[\w-]{16,}+){3})",  # JWT, JWE
    r"[\w~.]{3}\dQ~[\w~.-]{31,}",  # Microsoft Entra
    r"[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{60,}",  # Terraform
    r"(?:bot)?\d{8,10}:AA[\w-]{32,}",  # Telegram
    r"[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27,38}(?![\w.-])",  # Discord
    r"[0-9a-f]{32}-us\d\d?\b",  # Mailchimp
)
# A token starts a word, or follows an escape such as "\n" or "%3D".
_TOKEN = re.compile(
    r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[23][0-9A-D]))(?:"
    + "|".join(
        f"{prefix}{alphabet}{{{length},}}(?<!\\.)"
        for prefixes, alphabet, length in _SHAPES
        for prefix in prefixes.split()
    )
    + r"|(?<![_-])(?:"
    + "|".join(_OTHER_SHAPES)
    + "))",
    re.ASCII,
)
# The path of these addresses is all that a caller needs.
_WEBHOOK = re.compile(
    r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks"
    r"|webhook\.office\.com/webhookb2|hooks\.zapier\.com/hooks/catch)/([\w/@-]{20,})",
    re.ASCII,
)
_PLACEHOLDER = re.compile(r"([xX0])\1{9}|([A-Za-z0-9])\2{15}$")
_WORDS = re.compile(r"\w{2,8}(?:[-_][a-z]{1,12}|[-_][A-Z]{1,12}){3,}")

# Trying every shape at every character is slow. So token characters become "a", the rest become
# " ", and shapes are tried only in long rows of "a", which a literal search finds fast.
_TOKEN_BYTES = (string.ascii_letters + string.digits + "_-.+/=~:@").encode()
_FLATTEN = bytes(ord("a" if byte in _TOKEN_BYTES else " ") for byte in range(256))
_ROW = re.compile(b"a" * 20 + b"+")
_DATA = re.compile(r"[A-Za-z0-9+/]{20}[+/]\Z")


def token_spans(text: str) -> Iterator[Span]:
    for row in _ROW.finditer(text.encode("ascii", "replace").translate(_FLATTEN)):
        start, end = row.span()
        while token := _TOKEN.search(text, start, end):
            start = token.end()
            if not _is_placeholder(token[0]) and not _is_inside_base64(token):
                yield token.span()
    if "hooks" in text or "webhookb2" in text:
        yield from (m.span(1) for m in _WEBHOOK.finditer(text) if not _is_placeholder(m[1]))


def _is_placeholder(token: str) -> bool:
    return bool(_PLACEHOLDER.search(token)) or (
        bool(_WORDS.fullmatch(token)) or evidence(token[4:]) < -12
    )


def _is_inside_base64(token: re.Match[str]) -> bool:
    """An embedded image spells a short prefix now and then."""
    before = token.string[max(0, token.start() - 21) : token.start()]
    return token[0].isalnum() and bool(_DATA.search(before))
