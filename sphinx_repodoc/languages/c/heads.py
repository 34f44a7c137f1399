"""Recognise macros in the head of a declaration by their position.

A declaration has one type and one name. Any further word is a macro, and so is a call with no type
before it that is not a constructor. Where that leaves a choice, spelling decides.
"""

import re
from enum import Enum, auto

from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.blanking import BlankedCode, Use
from sphinx_repodoc.languages.c.splitting import Splitter, Word
from sphinx_repodoc.languages.c.text import WORD
from sphinx_repodoc.languages.c.words import BUILTIN_TYPES, MACRO_LIKE, SPECIFIERS, TAGS

_POINTER_GROUP = re.compile(rb"\(\s*(?:(\w+)\s*)??(?:[\w:<>]+::\s*)?[*&^][^()]*(?:\(.*)?\)", re.S)
_CONVENTION = re.compile(rb"API|CALL|EXPORT|IMPORT|EXTERN|INLINE|DECL|DEPRECATED|CONST|STATIC")
_ATTRIBUTE_LIKE = re.compile(rb"^__|^attr(?:ibute)?_|_attr(?:ibute)?$|^(?:maybe_)?unused$")
_NAME_LIST = re.compile(rb"\(\s*\w+\s*(?:,\s*\w+\s*)*\)")
_POINTER_NAME = re.compile(rb"\(\s*[*&]+\s*\w+\s*\)")
_LIKE_ARGUMENTS = re.compile(rb"\((?:\s*+[\w:]++\s*+(?:[*&]\s*+\w++\s*+)?,?)*+\s*+\)")
_FIRST_OF_EACH = re.compile(rb"[(,]\s*([\w:]+)")
_ENDS_A_TYPE = words.words("* int char bool float double")
_ACCESS = words.words("public protected private")
_OPENERS = words.words("namespace using template static_assert _Static_assert concept") | _ACCESS
_TYPE_OPERATORS = words.words("decltype typeof __typeof__ __typeof _Atomic")
_AFTER_PARAMETERS = words.words("const volatile noexcept throw override final try & && (")


class Opens(Enum):
    """What the brace after a head begins."""

    NAMESPACE = auto()
    TYPE = auto()
    ENUM = auto()
    BODY = auto()
    VALUE = auto()


_END = Word(b"", 0, 0)


class Head:
    """The code from the end of one declaration to the next `;` or brace."""

    def __init__(
        self, blanked: BlankedCode, start: int, end: int, owner: bytes | None, has_type: bool
    ) -> None:
        self.name = b""  # of the class that it opens
        self._blanked = blanked
        self._code = blanked.code
        self._end = end
        self._owner = owner
        self._has_type = has_type  # it follows the `}` of a type
        self._mark = b""
        self._words = Splitter(blanked, owner).split(start, end)

    def mend(self, mark: bytes) -> Opens:
        """Blank the macros. *mark* is what ends the head."""
        self._mark = mark
        while self._words and self._mend_opening():
            pass
        found = self._words
        if not found:
            if mark == b";" and not self._has_type:
                self._blanked.text.blank(self._end, self._end + 1)
            return Opens.BODY
        texts = [word.text for word in found]
        if b"namespace" in texts[:2] and texts[0] != b"using":
            self._remove_all(found[texts.index(b"namespace") + 2 :] if mark == b"{" else [])
            return Opens.NAMESPACE
        if texts == [b"extern", b'"', b'"']:
            return Opens.NAMESPACE
        if texts[0] in _OPENERS:
            self._remove_all(found[2:-1] if texts[0] == b"using" and texts[-1] == b"=" else [])
            return Opens.VALUE
        if not TAGS.isdisjoint(texts) and (opens := self._mend_type(texts)):
            return opens
        return self._mend_declaration()

    def _at(self, index: int) -> Word:
        return self._words[index] if 0 <= index < len(self._words) else _END

    def _is_macro(self, word: Word) -> bool:
        return word.is_bare and MACRO_LIKE.fullmatch(word.text) is not None

    # Blanking.

    def _use(self, word: Word) -> Use:
        return self._blanked.use_at(word.start, word.text)

    def _remove(self, word: Word, decorates: bool = True, with_arguments: bool = True) -> None:
        use = self._use(word) if with_arguments else Use(word.text, word.start, word.end)
        ends_line = self._blanked.before[use.end : use.end + 80].lstrip(b" \t")[:1] == b"\n"
        is_alone = use.arguments and ends_line and not _CONVENTION.search(use.name)
        self._blanked.remove(use, decorates and not is_alone)

    def _remove_all(self, found: list[Word], decorates: bool = False) -> None:
        for word in found:
            if word.is_bare:
                self._remove(word, decorates)

    # What may come before a declaration.

    def _mend_opening(self) -> bool:
        """Take one label, template header or run of macros off the front, if there is one."""
        found = self._words
        if found[0].text == b"template":
            taken = 1
        elif found[0].text == b"requires":
            taken = 2
            while self._at(taken).text in (b"&&", b"||"):
                taken += 2
            self._blanked.text.blank(found[0].start, found[min(taken, len(found)) - 1].end)
        elif found[0].text in _ACCESS and b":" in (self._at(1).text, self._at(2).text):
            taken = 2 if found[1].text == b":" else 3
            self._remove_all(found[1:taken])
        else:
            taken = 0 if self._has_type else self._remove_leading_macros()
        del found[:taken]
        return taken > 0

    def _remove_leading_macros(self) -> int:
        found, run = self._words, 0
        while self._at(run).is_bare:
            run += 2 if self._at(run + 1).text == b"(" else 1
        after = self._at(run).text
        if run and (after in _OPENERS or after == b"typedef" or (not after and self._mark == b"}")):
            self._remove_all(found[:run], decorates=after == b"template")
            return run
        is_label = after == b":" and self._owner is not None and self._at(run + 1).text
        if run and is_label and not self._at(run + 1).text.isdigit() and self._is_label(run):
            self._remove_all(found[:run])
            self._blanked.text.blank(found[run].start, found[run].end)
            return run + 1
        return 0

    def _is_label(self, colon: int) -> bool:
        """Tell `signals:` from a bit field and from a constructor's initialisers."""
        last = self._words[colon - 1]
        alone = colon == 1 or b"\n" in self._code[self._words[colon - 2].end : last.start]
        return last.is_bare and alone

    # Types.

    def _mend_type(self, texts: list[bytes]) -> Opens | None:
        found = self._words
        tag = next(index for index, text in enumerate(texts) if text in TAGS)
        first = tag + 2 if self._at(tag + 1).text in TAGS else tag + 1
        stop = texts.index(b":", first) if b":" in texts[first:] else len(found)
        names = [word for word in found[first:stop] if word.text not in (b"(", b"final")]
        if not all(word.is_name for word in names) or found[-1].text == b"=":
            return None
        if found[stop - 1].text == b"(" and not self._is_macro(found[stop - 2]):
            return None
        called = {found[i].start for i in range(first, stop) if self._at(i + 1).text == b"("}
        candidates = [word for word in names if word.start not in called]
        plain = [word for word in candidates if not self._is_macro(word)]
        if self._mark != b"{":
            is_forward = texts[tag] == b"class" and b"typedef" not in texts
            if not is_forward or len(plain) > 1:
                return None
        elif len(plain) > 1 and texts[tag] != b"class" and stop == len(found):
            return Opens.VALUE
        elif called and plain and found[stop - 1].text == b"(" and self._is_function(names[-1]):
            return None
        unknown = [word for word in candidates if word.text not in self._blanked.macro_names]
        name = (plain or unknown or candidates or [_END])[-1]
        self._remove_all(found[:tag], decorates=True)
        self._remove_all([word for word in names if word is not name])
        if name is _END and names:
            # Its name is a macro's work, but bases need one to follow.
            self._code[names[-1].start : names[-1].end] = names[-1].text
            self._blanked.macro_names |= {names[-1].text}
        self.name = name.text
        return Opens.ENUM if texts[tag] == b"enum" else Opens.TYPE

    def _is_function(self, word: Word) -> bool:
        # In `enum kind BASE(char) {` a known macro gives the underlying type.
        if self._words[0].text == b"enum" and word.text in self._blanked.macro_names:
            return False
        return not re.search(rb"ALIGN|ATTR|PACK|DEPRECATED", word.text)

    # Functions and variables.

    def _mend_declaration(self) -> Opens:
        found = self._words
        types = 1 if self._has_type else 0  # how many words so far are surely a type or a name
        for index, word in enumerate(found):
            if word.text in (b"=", b":", b",", b"[", b"{"):
                return self._mend_variable(index)
            if word.text == b"(" and self._is_declarator(index):
                self._keep_one_type(index)
                self._unwrap_name(word)
                self._bare_pointer(word, found[index + 1])
                return self._mend_ending(index + 2)
            if word.is_name and self._at(index + 1).text == b"(":
                if self._is_declarator(index + 1) or word.text in _TYPE_OPERATORS:
                    continue
                if self._names_function(index, types):
                    self._keep_one_type(index, word.needs_type)
                    self._bare_conversion(index)
                    if self._is_old_style(index + 1):
                        return self._mend_old_style(index)
                    return self._mend_ending(index + 2)
                if self._ends_with_call(index) and (types < 2 or self._mark == b"{"):
                    return self._mend_invocation(index)
            elif word.text in BUILTIN_TYPES or word.text in _TYPE_OPERATORS or word.text in b"*&&":
                types = 1
            elif word.is_name and (not self._is_macro(word) or self._at(index - 1).text in TAGS):
                types += 1
        return self._mend_variable(len(found))

    def _unwrap_name(self, group: Word) -> None:
        """The grammar takes `int (max)()` for a function called `int`."""
        if self._code[group.start + 1 : group.end - 1].strip().replace(b"_", b"a").isalnum():
            self._code[group.start] = self._code[group.end - 1] = ord(" ")

    def _bare_pointer(self, group: Word, after: Word) -> None:
        """The grammar takes `void (*hook)()` and `Cat (*make)(Dog)` for calls."""
        code = self._code
        if self._blanked.is_c or not _POINTER_NAME.fullmatch(code, group.start, group.end):
            return
        if after.text == b"(":
            if not _LIKE_ARGUMENTS.fullmatch(code, after.start, after.end):
                return
            for match in list(_FIRST_OF_EACH.finditer(code, after.start, after.end)):
                self._blanked.remove_type(*match.span(1))
            self._blanked.text.blank(after.start, after.end)
        code[group.start] = code[group.end - 1] = ord(" ")

    def _is_old_style(self, index: int) -> bool:
        """Old C lists the names of the parameters, and declares them before the body."""
        group = self._words[index]
        names = self._blanked.is_c and _NAME_LIST.fullmatch(self._code, group.start, group.end)
        if not names or self._mark != b";":
            return False
        following = set(WORD.findall(bytes(self._code[group.end : self._end])))
        return not following.isdisjoint(set(WORD.findall(bytes(names[0]))) - words.KEYWORDS)

    def _mend_old_style(self, name: int) -> Opens:
        """The grammar reads such a definition only if it returns no pointer."""
        for word in self._words[:name]:
            if word.text == b"*":
                self._blanked.text.blank(word.start, word.end)
        return Opens.BODY

    def _bare_conversion(self, index: int) -> None:
        """The grammar takes `inline A::operator int()` for one too."""
        word = self._words[index]
        if word.text == b"operator" and not word.needs_type:
            for before in self._words[:index]:
                if before.text in (b"inline", b"constexpr"):
                    self._blanked.text.blank(before.start, before.end)
                    self._blanked.decorations[before.end] = before.start

    def _is_declarator(self, index: int) -> bool:
        """Tell whether a group is the `(*name)` or `(name)` before parameters."""
        group, before = self._words[index], self._at(index - 1)
        if self._at(index + 1).text not in (b"(", b"[") or before.text in _TYPE_OPERATORS:
            return False
        if match := _POINTER_GROUP.fullmatch(self._code, group.start, group.end):
            if match[1]:
                self._blanked.remove(Use(bytes(match[1]), *match.span(1)))
            return before.text != b"operator"
        is_type = not before.is_name or not any(
            w.text not in SPECIFIERS for w in self._words[: index - 1]
        )
        return is_type and not self._is_macro(before) and before.text != b"operator"

    def _names_function(self, index: int, types: int) -> bool:
        word = self._words[index]
        if not word.is_bare:
            return True
        if self._at(index + 2).text == b"(":
            return False
        if self._is_macro(word):
            follows = self._at(index + 2)
            may_stand_in = self._mark == b"{" and word.text in self._blanked.plain_macros
            is_known = word.text in self._blanked.macro_names and not may_stand_in
            return types == 1 and not is_known and not follows.is_name and follows.text != b"*"
        if any(before.text not in SPECIFIERS for before in self._words[:index]):
            return True
        # Old C lets a definition leave out `int`.
        return self._blanked.is_c and word.text == b"main"

    def _ends_with_call(self, index: int) -> bool:
        rest = [word.text for word in self._words[index + 2 :]]
        return rest[:1] in ([], [b"("], [b"."], [b"->"], [b"<"], [b":"]) or rest == [b"const"]

    def _mend_invocation(self, index: int) -> Opens:
        """The whole declaration is a macro's work, as in `TEST(A, b) {` or `DECLARE(x);`."""
        found, blanked = self._words, self._blanked
        use = self._use(found[index])
        self._remove_all([word for word in found[:index] if self._is_macro(word)])
        parameters = self._at(index + 2)
        if self._mark != b"{" or use.end - use.start < len(b"T f()"):
            blanked.remove(use)
            blanked.text.blank(found[0].start, self._end + (self._mark == b";"))
            return Opens.BODY
        kept = self._code[parameters.start : parameters.end] if parameters.text == b"(" else b""
        blanked.remove(use)
        blanked.text.blank(found[0].start, self._end)
        head = b"T f" if kept else b"T f()"
        self._code[use.start : use.start + len(head)] = head
        self._code[parameters.start : parameters.start + len(kept)] = kept
        blanked.macro_heads[self._end] = use
        return Opens.BODY

    def _mend_variable(self, stop: int) -> Opens:
        found = self._words
        names = [i for i in range(stop) if found[i].is_name and self._at(i + 1).text != b"("]
        typed = [i for i in names if self._has_type or self._follows_type(i)]
        if not typed:
            if all(word.is_bare or word.text == b"(" for word in found):
                self._remove_all(found)
                self._blanked.text.blank(self._end, self._end + (self._mark == b";"))
                return Opens.BODY
            return Opens.VALUE
        # In `API Type NAME` the last word is the name, and in `Type name UNUSED` it is not.
        plain = [i for i in typed if not self._is_macro(found[i])]
        is_sure = plain and (self._has_type or self._follows_type(plain[-1], surely=True))
        name = self._likeliest_name(plain) if is_sure else typed[-1]
        self._keep_one_type(name)
        self._remove_all(found[name + 1 : stop])
        return Opens.VALUE

    def _likeliest_name(self, plain: list[int]) -> int:
        """Choose among words of which all but one are the type, or macros in lower case."""
        found = self._words
        names = [i for i in plain if not _ATTRIBUTE_LIKE.search(found[i].text)]
        names = [i for i in names if self._has_type or self._follows_type(i, surely=True)] or plain
        last = names[-1]
        is_first_of_two = last - 1 in names and self._at(last - 2).text in _ENDS_A_TYPE
        return last - 1 if is_first_of_two and found[last - 1].text != b"complex" else last

    def _follows_type(self, index: int, surely: bool = False) -> bool:
        return self._at(index - 1).text not in TAGS and any(
            word.text in BUILTIN_TYPES
            or word.text in _TYPE_OPERATORS
            or word.text in b"*&&"
            or (word.is_name and not (surely and self._is_macro(word)))
            for word in self._words[:index]
        )

    def _keep_one_type(self, name: int, needs_type: bool = True) -> None:
        """Blank the words before the name that are not its type."""
        before = self._words[:name]
        names = [i for i, word in enumerate(before) if word.is_name]
        names = [i for i in names if before[i].text not in _TYPE_OPERATORS]
        if not names:
            return
        is_typed = self._has_type or any(
            word.text in BUILTIN_TYPES or word.text in _TYPE_OPERATORS for word in before
        )
        kept = max(names, key=self._likeness_to_type) if needs_type and not is_typed else -1
        for index in names:
            word, has_arguments = before[index], index + 1 < name and before[index + 1].text == b"("
            if index != kept and word.is_bare:
                self._remove(word, with_arguments=has_arguments)
            elif index != kept and word.text == self._owner:
                continue
            elif has_arguments:
                self._blanked.text.blank(before[index + 1].start, before[index + 1].end)

    def _likeness_to_type(self, index: int) -> tuple[bool, ...]:
        word = self._words[index]
        is_called = self._at(index + 1).text == b"("
        return (
            self._at(index - 1).text in TAGS and not self._is_macro(word),
            not word.is_bare,
            not is_called and not self._is_macro(word) and not word.text.startswith(b"__"),
            any(later.text in b"*&&" for later in self._words[index + 1 : index + 3]),
            not _CONVENTION.search(word.text),
            b"\n" not in self._code[word.end : self._at(index + 1).start],
        )

    def _mend_ending(self, index: int) -> Opens:
        """Blank the macros after a function's parameters."""
        found = self._words
        while (word := self._at(index)).is_bare or word.text in _AFTER_PARAMETERS:
            if word.is_bare:
                self._remove(word, decorates=False)
            index += 1
        if found[-1].text == b"=" or self._at(index).text == b"[":
            return Opens.VALUE
        is_initialiser = self._at(index).text == b":" and found[-1].is_name
        return Opens.VALUE if is_initialiser and not self._is_macro(found[-1]) else Opens.BODY
