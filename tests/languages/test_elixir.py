"""Elixir: aliases, clauses, arities and behaviours."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "lib/net.ex": """
        defmodule Net do
          @callback put(term, term) :: term
          def start, do: «Logger|».info(Net.Pool.«get|lib/net/pool.ex:9»(1))
        end
        defmodule Net.Logger do
          def info(text), do: text
          def warn(text), do: text
        end
        """,
    "lib/net/pool.ex": r"""
        defmodule Net.Pool do
          @moduledoc "Holds items."
          @behaviour «Net|Net»
          alias «Net.Logger|Net.Logger», as: Log
          import Net.Logger, only: [warn: 1]
          @most 3
          @doc "Gets one."
          @spec get(term) :: «put|»(term, term)
          def get([]), do: «Log|Net.Logger».«info|Net.Logger.info»(«@most|Net.Pool.@most»)
          def get(pool) when is_list(pool) do
            pool |> «get|lib/net/pool.ex:14»(1) |> «warn|Net.Logger.warn»() |> «info|»()
            quote do: «put|»(1, 2)
          end
          defp get(pool, size, wait \\ true), do: __MODULE__.«put|Net.Pool.put»(pool, size)
          def put(pool, item), do: «put|»(pool)
        end
        """,
    "test/pool_test.exs": """
        defmodule Net.PoolTest do
          use ExUnit.Case
          alias Net.{«Pool|Net.Pool»}
          test "gets one" do
            «Pool|Net.Pool».«get|lib/net/pool.ex:9»([])
          end
        end
        """,
}


def test_elixir(tree):
    found, path = check(tree, FILES), "lib/net/pool.ex"
    pool, _, get, *rest = found.file(path).record.symbols
    assert (pool.signature, pool.doc) == ("defmodule Net.Pool", "Holds items.")
    assert (get.signature, get.doc, get.line, get.end_line) == ("def get([])", "Gets one.", 9, 13)
    assert [symbol.name for symbol in rest] == ["get", "put"]
    assert found.imports("test/pool_test.exs")["ExUnit.Case"] == "standard"
    assert overrides(found, path) == {"Net.Pool.put": ["Net.put"]}
    assert cases(found, "test/pool_test.exs") == ["gets one"]


def test_a_module_sees_the_aliases_around_it_but_not_the_functions(tree):
    sample = """
        defmodule Net.Log do
          def info(text), do: text
        end
        defmodule Outer do
          alias Net.Log
          def size(a), do: a
          defmodule Inner do
            def run(a), do: Log.«info|Net.Log.info»(«size|»(a))
          end
        end
        """
    check(tree, {"a.ex": sample})


def test_a_private_function_is_not_seen_from_another_file(tree):
    samples = {
        "a.ex": """
            defmodule A do
              def open(a), do: «hide|A.hide»(a)
              defp hide(a), do: a
            end
            """,
        "b.ex": """
            defmodule B do
              def run(a), do: A.«open|A.open»(A.«hide|»(a))
            end
            """,
    }
    check(tree, samples)


def test_an_import_with_exceptions(tree):
    sample = """
        defmodule A do
          def get(a), do: a
          def put(a), do: a
        end
        defmodule B do
          import A, except: [put: 1]
          def run(a), do: «get|A.get»(«put|»(a))
        end
        """
    check(tree, {"a.ex": sample})


def test_captures_and_pipes_choose_by_arity(tree):
    sample = """
        defmodule A do
          def get(a), do: a
          def get(a, b), do: a
          def all, do: [&«get|a.ex:2»/1, &A.«get|a.ex:3»/2, &«get|»/3]
          def run(a), do: a |> «get|a.ex:2»
        end
        """
    check(tree, {"a.ex": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("elixir", FILES)
