"""Register the settings with Sphinx, and read them back checked."""

from collections import UserList
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.internals import stopping_on_error
from sphinx_repodoc.settings import Settings, apply_overrides, defaults, parse_settings


def register(app: Sphinx) -> None:
    for name, default in defaults().items():
        # Sphinx's own checks only warn and go on with the default. It makes none for a value of
        # any type whose default is a function.
        given = default if isinstance(default, list) else lambda _, value=default: value
        # Only the prefix changes what Sphinx stores; our pages track the rest themselves.
        app.add_config_value(name, given, "env" if name == "repodoc_prefix" else "", types=Any)
    app.connect("config-inited", lambda _, config: read_settings(config))
    app.connect("config-inited", _keep_patterns_private, priority=800)


class _Unstored(UserList[str]):
    """A list that Sphinx's environment stores only a digest of: it may name a private file."""

    def __str__(self) -> str:
        return digest(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def _keep_patterns_private(app: Sphinx, config: Config) -> None:
    settings = read_settings(config)
    config.repodoc_include = _Unstored(settings.include)
    config.repodoc_exclude = _Unstored(settings.exclude)


def read_settings(config: Config) -> Settings:
    with stopping_on_error():
        values = {name: config[name] for name in defaults()}
        # Another extension may have replaced what -D gave.
        overrides = {k: v for k, v in config.overrides.items() if values.get(k, v) == v}
        return parse_settings(apply_overrides(values, overrides))
