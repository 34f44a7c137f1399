"""What one JavaScript or TypeScript file yields: symbols, comments, colours and notes."""

import random

import pytest

from sphinx_repodoc.colours import CLASSES
from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.languages.javascript.rules import RULES
from sphinx_repodoc.model import Flag

COMMON_JS = """
    /*!
     * Copyright 2020 Someone. MIT Licensed
     */

    'use strict';

    /**
     * Module dependencies.
     */

    var util = require('util');

    /**
     * A queue of jobs.
     */

    function Queue(size) {
      this.size = size;
    }
    util.inherits(Queue, Base);

    // Add a job.
    Queue.prototype.push = function push(job /* any */, done) {};
    Queue.create = () => new Queue(1);
    exports.drain = async function (queue) {};
    exports.LIMIT = 5;
    var hidden = { size: 1, grow() {}, shrink: function () {} };
    var app = module.exports.app = build();
    if (require.main === module) app.start();
"""
TYPESCRIPT = """
    /** Shapes and their sizes. */

    /** Anything with an area. */
    export interface Shape<in out T> extends Named, geo.Sized<T> {
      area(): number;
      label?: string; // for the legend
    }
    export type Id = string | number;
    export const enum Unit { Metre, Foot = 3 }
    export namespace a.b { export function deep(): void {} }
    /** A circle. */
    @sealed
    export default abstract class Circle extends Base<number> implements Shape<number> {
      static #count = 0;
      constructor(private readonly radius: number, scale = 1) { super(); }
      /** Its width. */
      @cached
      get width(): number { return 2; }
      draw(): void;
      draw(canvas?: Canvas) {}
      onClick = (event: Event): void => {};
    }
    export const twice = <T,>(
      value: T,
    ): T[] => [value, value];
    function helper() { const total = 1; function inner() {} }
    export type * from "./other";
"""


def outline(text, language="javascript"):
    return extract(Job(text.encode(), language)).outline


def test_common_js_definitions(tree):
    found = tree.analyse({"queue.js": COMMON_JS})
    assert found.symbols("queue.js") == [
        "function Queue",
        "field Queue.size",
        "method Queue.push",
        "method Queue.create",
        "function drain",
        "variable LIMIT",
        "variable hidden",
        "field hidden.size",
        "method hidden.grow",
        "method hidden.shrink",
        "variable app",
    ]
    queue, push = found.symbol("queue.js", "Queue"), found.symbol("queue.js", "Queue.push")
    assert (queue.doc, [base.text for base in queue.bases]) == ("A queue of jobs.", ["Base"])
    assert push.signature == "Queue.prototype.push = function push(job, done)"
    assert push.doc == "Add a job."
    assert found.symbol("queue.js", "hidden").flags == Flag.INTERNAL
    assert found.symbol("queue.js", "app").flags == 0
    result = found.file("queue.js").record
    assert (result.summary, result.entry_line) == ("", 29)


def test_typescript_definitions(tree):
    found = tree.analyse({"shapes.ts": TYPESCRIPT})
    result = found.file("shapes.ts").record
    assert (result.summary, result.problem) == ("Shapes and their sizes.", "")
    assert [(s.kind, s.qualname, s.signature) for s in result.symbols] == [
        ("interface", "Shape", "export interface Shape<in out T> extends Named, geo.Sized<T>"),
        ("method", "Shape.area", "area(): number"),
        ("field", "Shape.label", "label?: string"),
        ("type", "Id", "export type Id = string | number"),
        ("enum", "Unit", "export const enum Unit"),
        ("constant", "Unit.Metre", "Metre"),
        ("constant", "Unit.Foot", "Foot = 3"),
        ("namespace", "a", "export namespace a.b"),
        ("namespace", "a.b", "export namespace a.b"),
        ("function", "a.b.deep", "export function deep(): void"),
        (
            "class",
            "Circle",
            "export default abstract class Circle extends Base<number> implements Shape<number>",
        ),
        ("field", "Circle.#count", "static #count = 0"),
        ("method", "Circle.constructor", "constructor(private readonly radius: number, scale = 1)"),
        ("field", "Circle.radius", "private readonly radius: number"),
        ("method", "Circle.width", "get width(): number"),
        ("method", "Circle.draw", "draw(): void"),
        ("method", "Circle.draw", "draw(canvas?: Canvas)"),
        ("method", "Circle.onClick", "onClick = (event: Event): void =>"),
        ("function", "twice", "export const twice = <T,>(value: T): T[] =>"),
        ("function", "helper", "function helper()"),
        ("function", "helper.inner", "function inner()"),
    ]
    assert {s.qualname: s.doc for s in result.symbols if s.doc} == {
        "Shape": "Anything with an area.",
        "Shape.label": "for the legend",
        "Circle": "A circle.",
        "Circle.width": "Its width.",
    }
    assert [base.text for base in found.symbol("shapes.ts", "Circle").bases] == [
        "Base",
        "Shape<number>",
    ]
    assert found.symbol("shapes.ts", "Circle.draw").flags == Flag.DECLARATION
    assert found.symbol("shapes.ts", "helper.inner").flags & Flag.LOCAL


def test_a_function_around_the_whole_file_hides_nothing():
    result = outline("(function () { var LIMIT = 1; function run() { var step = 2; } })();")
    assert [(s.name, s.flags) for s in result.symbols] == [("LIMIT", 0), ("run", 0)]


@pytest.mark.parametrize(
    "text",
    ["const a = 1;\nexport { a as null, a as function };", "// @flow\nconst a: Array<T> = [];"],
)
def test_valid_code_that_the_grammar_lacks(text):
    result = outline(text)
    assert ([symbol.name for symbol in result.symbols], result.problem) == (["a"], "")


def test_colours():
    text = "// é\nconst a: number = <p id='x'>{`b${c}`}</p>;"
    tokens = outline(text, "tsx").each_token()
    assert " ".join(f"{CLASSES[colour]}:{text[start:end]}" for start, end, colour in tokens) == (
        "c:// é kd:const kt:number nt:p na:id s:'x' s:`b s:` nt:p"
    )


NOTED = {
    "js-eval": ("new Function(body)", "model.eval(body); eval('1'); (eval => eval(x))"),
    "js-shell-command": (
        "import cp from 'node:child_process'; cp.exec(`ls ${x}`)",
        "const { exec } = require('child_process'); exec('ls'); /a/.exec(x)",
    ),
    "js-raw-html": ("node.innerHTML = text", "node.innerHTML = ''"),
    "jsx-raw-html": ("<p dangerouslySetInnerHTML={x} />", "<p title={x} />"),
    "js-tls-unverified": ("f({ rejectUnauthorized: false })", "f({ rejectUnauthorized: true })"),
    "js-sql-from-strings": (
        "db.query(`SELECT a FROM t WHERE b = ${b}`)",
        "db.query('SELECT a FROM t WHERE b = ?', [b])",
    ),
    "js-weak-hash": ("require('crypto').createHash('md5')", "crypto.createHash('sha256')"),
    "js-message-to-any-origin": ("top.postMessage(a, '*')", "top.postMessage(a, origin)"),
    "js-blocking-io": (
        "const { readFileSync: read } = require('fs'); read(a)",
        "function readFileSync() {} readFileSync(a)",
    ),
    "js-await-in-loop": (
        "for (const a of b) { await f(a); }",
        "for (a of b) { g(async () => await a) }",
    ),
    "js-concurrent-promises": ("Promise.all(a)", "jobs.all(a)"),
    "js-worker": ("new Worker(a)", "class Worker {} new Worker(a)"),
    "js-json-clone": ("JSON.parse(JSON.stringify(a))", "JSON.parse(a)"),
    "js-memoised": ("import * as React from 'react'; React.memo(A)", "memo(A)"),
    "js-generator": ("function* a() {}", "function a() {}"),
    "js-event-emitter": ("class A extends EventEmitter {}", "class A extends EventEmitterLike {}"),
    "js-proxy": ("new Proxy(a, b)", "import Proxy from './proxy'; new Proxy(a)"),
    "js-hook": ("import 'react'; const useName = () => 1", "const useName = () => 1"),
    "js-context": ("import { createContext } from 'react'; createContext()", "createContext()"),
    "ts-abstract-class": ("abstract class A {}", "class A {}"),
    "ts-type-guard": ("function f(a): a is B {}", "function f(a): B {}"),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_rule(rule):
    fires, quiet = NOTED[rule.name]
    assert (rule.cwe is not None) == (rule.topic == "security")
    for language in rule.languages or ("javascript", "typescript", "tsx"):
        assert [note.rule for note in outline(fires, language).notes] == [rule.name]
        for text in (quiet, f"// {fires}", f'"{fires}"'):
            assert outline(text, language).notes == ()


DEPTH = 1500
HARD = {
    "members": "a" + ".b\n" * DEPTH + "()",
    "else if": "if (a) {}\n" + "else if (a) { b(); }\n" * DEPTH,
    "functions": "function f() {\n" * DEPTH + "}\n" * DEPTH,
    "objects": "x.y = " + "{ a:\n" * DEPTH + "1" + "}\n" * DEPTH,
    "calls": "class A { b() { return this; } }\nnew A()" + ".b()\n" * DEPTH,
    "assignments": "exports.a =\n" * DEPTH + "1",
    "patterns": "const " + "{ a:\n" * DEPTH + "b" + "}\n" * DEPTH + "= c; b.d",
    "aliases": "".join(f"const a{n + 1} = a{n};\n" for n in range(DEPTH)) + f"a{DEPTH}.b()",
    "locals": "{" + "".join(f"let a{n} = a{n + 1}.b;\n" for n in range(DEPTH)) + "}",
    "bases": "".join(f"class A{n} extends A{n + 1} {{ f() {{ this.g }} }}\n" for n in range(DEPTH)),
    "cycles": "class A extends A {} type B = B; let c: B = c; c.d; const e = () => e(); e().f",
    "types": "let a: " + "Array<\n" * DEPTH + "B" + ">\n" * DEPTH,
    "merge markers": "<<<<<<< ours\nlet a = {\n=======\nlet a = (\n>>>>>>> theirs\n",
}


def test_hard_files_are_read(tree):
    files = {f"{name}.ts": f"function first() {{}}\n{text}" for name, text in HARD.items()}
    found = tree.analyse(files)
    for path in files:
        assert found.symbols(path)[:1] == ["function first"], path


@pytest.mark.parametrize("language", ["javascript", "tsx"])
def test_damaged_code_never_raises(language):
    chance = random.Random(0)
    words = (COMMON_JS + TYPESCRIPT + "\n".join(pair[0] for pair in NOTED.values())).split(" ")
    for _ in range(60):
        text = " ".join(word for word in words if chance.random() > 0.1)
        assert all(
            0 <= start < end <= len(text)
            for start, end, *_ in outline(text, language).each_mention()
        )
