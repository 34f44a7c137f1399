"""Languages that only Pygments knows. Every sample also holds a call, which must not be listed."""

SAMPLES = {
    "a.rb": (
        "module Net\n  # Holds sockets.\n  class Pool < Base\n    def self.open?(x)\n"
        "      connect(x) # def fake\n    end\n  end\nend\nputs(1)\n",
        ["namespace Net", "class Net.Pool", "method Net.Pool.open?"],
    ),
    "a.lua": (
        "local function helper(x)\n  print(x)\nend\nfunction M.run()\n  helper(1)\nend\n",
        ["function helper", "function M.run"],
    ),
    "a.php": (
        "<?php\nuse function other;\nfinal class Pool\n{\n    public function get($x)\n    {\n"
        "        return strlen(new Thing());\n    }\n}\n",
        ["class Pool", "method Pool.get"],
    ),
    "a.cs": (
        "public class Pool\n{\n    public async Task<int> Get(int x)\n    {\n"
        "        return Compute(x);\n        var y = new Thing() { A = 1 };\n    }\n}\n",
        ["class Pool", "method Pool.Get"],
    ),
    "a.kt": (
        "data class Pool(val size: Int) {\n    fun get() {\n        run(1) { }\n    }\n}\n",
        ["class Pool", "method Pool.get"],
    ),
    "a.swift": (
        "struct Pool {\n    static func make() {\n        print(1)\n    }\n}\n",
        ["struct Pool", "method Pool.make"],
    ),
    "a.m": (
        "struct point *p;\n@implementation Pool\n- (void)open:(int)x {\n  close(x);\n}\n@end\n",
        ["class Pool", "method Pool.open"],
    ),
    "a.dart": ("void main() {\n  run(1);\n}\n", ["function main"]),
    "a.R": ("area <- function(r) {\n  lapply(r, function(x) x)\n}\n", ["function area"]),
    "a.pl": ("sub parse {\n  chomp($x);\n}\nparse(1);\n", ["function parse"]),
    "a.ex": (
        "defmodule Pool do\n  def get(x) do\n    fetch(x)\n  end\nend\n",
        ["namespace Pool", "function Pool.get"],
    ),
    "a.hs": ("area :: Int -> Int\narea x = square x\n", ["function area"]),
    "a.erl": ("f(0) -> g(1);\nf(N) -> g(N).\n", ["function f"]),
    "a.lisp": ("(defun make-pool (x)\n  (open x))\n", ["function make-pool"]),
    "a.f90": ("subroutine solve(x)\n  call step(x)\nend subroutine solve\n", ["function solve"]),
    "a.proto": ("message Ping {\n  int32 id = 1;\n}\n", ["struct Ping"]),
    "a.vim": ("function! s:open()\n  call s:close()\nendfunction\n", ["function s:open"]),
    "a.css": ("a:not(.b) { color: rgb(1, 2, 3) }\n", []),
}


def test_definitions_are_listed_and_calls_are_not(tree):
    found = tree.analyse({path: text for path, (text, _) in SAMPLES.items()})
    listed = {path: found.symbols(path) for path in SAMPLES}
    assert listed == {path: symbols for path, (_, symbols) in SAMPLES.items()}
    pool = found.symbol("a.rb", "Net.Pool")
    assert (pool.line, pool.end_line, pool.doc) == (3, 7, "Holds sockets.")
