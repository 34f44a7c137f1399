"""Ruby."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("ruby",),
    "tree_sitter_ruby:language",
    Names.REOPENED,
    static_apart=True,
    builtins=words(
        "Array BasicObject Class Comparable Date DateTime Dir Enumerable Exception FalseClass File"
        " Float Hash IO Integer Kernel Module NilClass Numeric Object Pathname Proc Process Range"
        " Regexp Set String Struct Symbol Thread Time TrueClass URI"
    ),
    standard=words(
        "base64 benchmark cgi csv date delegate digest English erb etc fileutils forwardable io"
        " ipaddr json logger monitor net open3 openssl optparse ostruct pathname pp rbconfig"
        " securerandom set shellwords singleton socket stringio strscan tempfile time timeout"
        " tmpdir uri yaml zlib"
    ),
    suffixes=(".rb", ""),
    roots=("lib", "test", "spec"),
)
