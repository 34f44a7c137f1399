"""Fortran. The grammar knows only the free form, so the fixed form is rewritten as that."""

import re

from sphinx_repodoc.languages.declared.description import Description, Names, words

_COMMENT = re.compile(rb"^[cCdD*]", re.MULTILINE)
_FREE_FORM = re.compile(rb"^(?![cCdD*!#]) {0,4}[A-Za-z]{2}", re.MULTILINE)
_CARD_NUMBER = re.compile(rb"^([^!#\n].{71})[\w ]{7}\d$", re.MULTILINE)
_CODE = re.compile(rb"""(?:[^!'"]|'[^']*'?|"[^"]*"?)*""")
_MARK = re.compile(rb"^( {5}|\t(?=\d))[^\s0]", re.MULTILINE)


def _as_free_form(data: bytes, language: str) -> bytes:
    if language != "fortranfixed" or _FREE_FORM.search(data):
        return data
    data = _CARD_NUMBER.sub(rb"\1        ", _COMMENT.sub(b"!", data))
    rows = data.split(b"\n")
    last = None  # the latest row with code
    for number, row in enumerate(rows):
        if last is not None and (mark := _MARK.match(row)):
            code = _CODE.match(rows[last])
            end = code.end() if code else 0
            rows[number] = b" " * (mark.end() - 1) + b"&" + row[mark.end() :]
            if end < len(rows[last]):
                rows[last] = rows[last][:end] + b"&".ljust(len(rows[last]) - end)
            else:
                # The byte for the `&` is taken from the indent, where no name stands.
                rows[last], rows[number] = rows[last] + b"&", rows[number][1:]
        if row.strip() and not rows[number].lstrip().startswith((b"!", b"#")):
            last = number
    return b"\n".join(rows)


DESCRIPTION = Description(
    ("fortran", "fortranfixed"),
    "tree_sitter_fortran:language",
    Names.FILES,
    ignores_case=True,
    global_functions=True,
    calls_index=True,
    declares_parameters=True,
    conditionals=True,
    standard=words("iso_c_binding iso_fortran_env ieee_arithmetic ieee_exceptions ieee_features"),
    comment_marks=r"^(?:[ \t]*![!<>]*|\*>?|[cC](?![A-Za-z]))",
    comments_below=True,
    prepare=_as_free_form,
)
