"""The keys under which the finder looks a name up. matching.js splits queries the same way."""

import re
from collections.abc import Set
from functools import lru_cache
from itertools import accumulate
from urllib.parse import quote

KEY_LENGTH = 12
MAX_STARTS = 8

# Whatever is not ASCII counts as a small letter.
_SMALL = r"[^\x00-`{-\x7f]"
_WORD = re.compile(rf"[A-Z]+(?!{_SMALL})|[A-Z]?{_SMALL}+|[0-9]+")


@lru_cache(maxsize=20_000)
def keys_of(name: str, is_file: bool = False) -> Set[str]:
    """Return the name from each of its words on, and its initials.

    ``NoSuchFile`` gives nosuchfile, suchfile, file and nsf. A name without words, such as ``+``,
    has no key. A file also has its extension, after a dot so that it is filed apart from names.
    """
    words = [word.lower() for word in _WORD.findall(name)]
    if not words:
        return set()
    # Thousands of files would crowd the names that start as their extension does.
    stem = (is_file and len(_WORD.findall(name.rpartition(".")[0]))) or len(words)
    joined = "".join(words)
    starts = [
        start
        for start, word in zip(accumulate(map(len, words), initial=0), words[:stem], strict=False)
        if not start or len(word) > 1
    ]
    keys = {joined[start : start + KEY_LENGTH] for start in starts[:MAX_STARTS]}
    if len(words) > 1:
        keys.add("".join([word[0] for word in words[:KEY_LENGTH]]))
    if is_file and "." in name and (extension := _WORD.findall(name.rpartition(".")[2])):
        keys.add(f".{''.join(extension).lower()}"[:KEY_LENGTH])
    # In ASCII, Python and JavaScript sort alike.
    return keys if name.isascii() else {quote(key).lower()[:KEY_LENGTH] for key in keys}
