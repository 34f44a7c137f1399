"""Each index in an outline is what the model declares, and typed facts survive the cache."""

import pickle
import re
from dataclasses import fields

import pytest

from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.index.parts import pack_record
from sphinx_repodoc.index.store import unpack
from sphinx_repodoc.languages.c.facts import Include
from sphinx_repodoc.model import NONE, NUMBER_OF, WITHOUT_BASE, Number, Op, Outline, Unnamed

SAMPLES = {
    "cpp": """#include "a.h"
        using namespace net;
        void Pool::fill(std::vector<Item*> items) const { items[0]->open(::limit); }""",
    "rust": """#[macro_use] mod net; pub use ::net::*;
        struct Pool(Vec<Item>);
        impl Drop for Pool { fn drop(&mut self) { self.0[0].size; close!(); } }""",
    "go": """package a
        import n "net"
        func open() (int, []Item) { _, all := open(); return all[0].Size, Item{Size: n.Max} }""",
    "java": """import static net.Pool.*;
        class A { <T> void add(T one, List<Item>[] all) { all[0].get(1).open("a"); } }""",
    "typescript": """export * from "./a"; const b = require("./b");
        export class A { async all(): Promise<A[]> { (await b.all())[0].x; } me() { return this } }
        export = A;""",
    "bash": 'NAME=a\nsource "$(dirname "$0")/lib.sh"\nrun() { echo "$NAME"; }\nrun\n',
    "python": 'from a import *\n__all__ = ["b"]\n',
}


def record_of(language, before=""):
    return extract(Job((before + SAMPLES[language]).encode(), language))


def test_every_operation_says_what_its_number_is():
    assert set(NUMBER_OF) == {number for name, number in vars(Op).items() if name.isupper()}


@pytest.mark.parametrize("language", SAMPLES)
def test_an_expression_is_built_from_what_its_operation_declares(language):
    outline = record_of(language).outline
    assert outline.expressions
    for index, (op, name, base, number, _) in enumerate(outline.expressions):
        assert name == "" or name.isalnum() or re.fullmatch(r"\((\d*|\.\.\.)\)", name)
        assert base == NONE if op in WITHOUT_BASE else 0 <= base < index
        limits = {
            Number.SYMBOL: len(outline.symbols),
            Number.EXPRESSION: index,
            Number.IMPORT: len(outline.imports),
            Number.PLAIN: 2 if op == Op.OVERLOAD else 0,
        }
        assert NONE <= number < limits[NUMBER_OF[op]]
    for binding in outline.bindings:
        assert isinstance(binding.name, Unnamed) or binding.name == "" or binding.name.isalnum()


@pytest.mark.parametrize("language", SAMPLES)
def test_a_record_comes_back_from_the_cache(language):
    record = record_of(language)
    stored = {k: v for part in pack_record(record).values() for k, v in unpack(part).items()}
    assert (
        Outline(**{field.name: stored[field.name] for field in fields(Outline)}) == record.outline
    )


def test_a_detail_stays_when_indexes_shift():
    def facts(outline):
        return [found.detail for found in outline.imports], outline.symbols[-1].detail

    before, after = record_of("rust").outline, record_of("rust", "fn f(a: A) { g() }\n").outline
    assert before.implementations != after.implementations
    assert facts(before) == facts(after)


@pytest.mark.parametrize(
    ("module", "name"), [("c.facts", "Fact.mro"), ("c.facts", "auto"), ("c.reader", "CReader")]
)
def test_the_store_builds_no_other_object_of_a_language(module, name):
    def holding(module, name):
        return b"\x80\x05c" + f"sphinx_repodoc.languages.{module}\n{name}\n.".encode()

    assert unpack(holding("c.facts", "Include")) is Include
    with pytest.raises(pickle.UnpicklingError):
        unpack(holding(module, name))
