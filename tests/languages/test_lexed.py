"""Languages that only Pygments knows. Every sample also holds something that must not be listed."""

SAMPLES = {
    "a.cr": (
        "module Net\n  # Holds sockets.\n  class Pool < Base\n    def self.open?(x)\n"
        "      connect(x) # def fake\n    end\n  end\nend\nputs(1)\n",
        ["namespace Net", "class Net.Pool", "method Net.Pool.open?"],
    ),
    "a.mm": (
        "struct point *p;\nclass API View : Base {};\n@protocol Later;\n"
        "@implementation Pool\n- (void)open:(int)x {\n  close(x);\n}\n@end\n",
        ["class Pool", "method Pool.open"],
    ),
    "a.dart": ("void main() {\n  run(1);\n}\n", ["function main"]),
    "a.R": ("area <- function(r) {\n  lapply(r, function(x) x)\n}\n", ["function area"]),
    "a.pl": ("sub parse {\n  chomp($x);\n}\nparse(1);\n", ["function parse"]),
    "a.hs": ("area :: Int -> Int\narea x = square x\n", ["function area"]),
    "a.erl": ("f(0) -> g(1);\nf(N) -> g(N).\n", ["function f"]),
    "a.lisp": ("(defun make-pool (x)\n  (function open))\n", ["function make-pool"]),
    "a.clj": ("(def limit 3)\n(defn area [r] (* r r))\n", ["function area"]),
    "a.proto": ("message Ping {\n  int32 id = 1;\n}\n", ["struct Ping"]),
    "a.thrift": ("namespace cpp shared\nservice Pool {\n}\n", ["interface Pool"]),
    "a.vim": ("function! net#open()\n  call s:close()\nendfunction\n", ["function net#open"]),
    "a.groovy": ("def limit = size(3)\ndef area(r) {\n  r\n}\n", ["function area"]),
    "area.m": ("% The area.\nfunction a = area(r)\n  a = r;\nend\n", ["function area"]),
    "a.bat": ("type notes.txt\necho done\n", []),
    "a.fs": ("type Pool() =\n  interface IDisposable with\n", ["type Pool"]),
    "a.css": ("a:not(.b) { color: rgb(1, 2, 3) }\n", []),
}


def test_only_what_is_surely_a_definition_is_listed(tree):
    found = tree.analyse({path: text for path, (text, _) in SAMPLES.items()})
    listed = {path: found.symbols(path) for path in SAMPLES}
    assert listed == {path: symbols for path, (_, symbols) in SAMPLES.items()}
    pool = found.symbol("a.cr", "Net.Pool")
    assert (pool.line, pool.end_line, pool.doc) == (3, 7, "Holds sockets.")
