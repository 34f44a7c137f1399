"""Find passwords that only their place marks: in an address, or after a command's short option."""

import re
from collections.abc import Iterator

from sphinx_repodoc.discovery.secrets.randomness import evidence, looks_random
from sphinx_repodoc.discovery.secrets.values import Span

# A password may hold "@" and "/" unescaped, so the host is what follows the last "@".
_ADDRESS = re.compile(
    r":(?://|\\/\\/)(?P<user>[^\s/:'\"<>`]{0,300}+)"
    r"(?::(?P<password>(?:(?!://)[^\s'\"`]){1,2000}))?@(?P<host>[\w\[$%{/][\w.:-]{0,100})"
)
_TOKEN_AS_USER = re.compile(r"://([\w.~%+=-]{20,}+)(?::[\w-]{0,20})?@\w")
_PLACEHOLDER = re.compile(
    r"^[$%{<\[*#(]|[}>\]]$|(.)\1{7}"
    r"|pass|pwd|secret|token|key|change|example|your|^pw$|^p$|xxx|\.\.\.|…",
    re.IGNORECASE,
)
_EXAMPLE_HOST = re.compile(
    r"(?:[\w-]+\.)*(?:example(?:\.\w+)?|host(?:name)?|localhost|test|invalid|127\.0\.0\.1)(?::|$)"
)
_DIGEST = re.compile(r"sha\d+:")
# "user:…@tcp(db)/app" and "scott/…@db", with no scheme.
_BARE_HOST = re.compile(r"@(?<=[A-Za-z0-9=_-]@)(?:tcp\(|//|[a-z][\w.-]+[:/]|[a-z][\w-]*\.[a-z])")
_BARE_LOGIN = re.compile(r"(?:\w:|(?:thin:|sqlplus )\w+/)([\w+/=-]{12,})\Z")

_ARGUMENT = r"(?:'([^\s']{8,})'|\"([^\s\"]{8,})\"|([^\s\"']{8,}))"
_OPTION = re.compile(
    rf"-(?<=\s-)(?:[pPawk] ?|(?:[uUa]|-user|-proxy-user)[ =]?[^\s:]{{0,80}}:){_ARGUMENT}"
)
_QUOTED_USER = re.compile(r"-(?<=\s-)(?:u|-user)[ =]?([\"'])[^\s:]{0,80}:(\S{8,}?)\1(?!\S)")
_TOKEN_USER = re.compile(r"-(?<=\s-)(?:u|-user) [\"']?([\w-]{16,}+):")
_HTPASSWD = re.compile(
    r"htpasswd -\w{0,5}b\w{0,5}(?: \S{1,200}){1,2} [\"']?([^\s\"']{8,200})[\"']?$", re.M
)
_TAKES_PASSWORD = re.compile(
    r"\b(?:mysql\w*|mariadb|mongo\w*|sshpass|login|redis-cli|sqlcmd|ldap\w+|twine|mosquitto_\w+"
    r"|security|ipmitool|openssl)\b(?:[^\n]|\\\n)*\Z"
)


def login_spans(text: str) -> Iterator[Span]:
    if "@" in text:
        yield from _in_addresses(text)
    yield from _in_options(text)


def _in_addresses(text: str) -> Iterator[Span]:
    for match in _ADDRESS.finditer(text):
        if match["password"] and _is_password(match["password"], match["user"], match["host"]):
            yield match.span("password")
    yield from (m.span(1) for m in _TOKEN_AS_USER.finditer(text) if looks_random(m[1], 8))
    for host in _BARE_HOST.finditer(text):
        login = _BARE_LOGIN.search(text, max(0, host.start() - 150), host.start())
        if (
            login
            and login[1][0] != "/"
            and not _DIGEST.match(host[0], 1)
            and looks_random(login[1], 12)
        ):
            yield login.span(1)


def _is_password(password: str, user: str, host: str) -> bool:
    if _DIGEST.match(host) or re.match(r"\d{1,5}[/?#,][a-z@/]", password + "@"):  # a port
        return False
    if len(password) >= 10 and looks_random(password, 4):
        return True
    # One that a person chose is masked too, unless it is plainly an example.
    return not (
        password == user
        or "/" in password
        or _PLACEHOLDER.search(password)
        or (_EXAMPLE_HOST.match(host) and evidence(password) < 6)
    )


def _in_options(text: str) -> Iterator[Span]:
    for match in _OPTION.finditer(text):
        start, end = match.span(match.lastindex or 0)
        has_user = ":" in text[match.start() : start]
        command = max(0, match.start() - 200), match.start()
        if looks_random(text[start:end], 6) and (
            (has_user and not text[start].isspace() and text[start] != "/")
            or _TAKES_PASSWORD.search(text, *command)
        ):
            yield start, end
    yield from (m.span(1) for m in _HTPASSWD.finditer(text) if looks_random(m[1], 6))
    if " -u" in text or " --user" in text:
        yield from (m.span(2) for m in _QUOTED_USER.finditer(text) if looks_random(m[2], 6))
        yield from (m.span(1) for m in _TOKEN_USER.finditer(text) if looks_random(m[1], 12))
