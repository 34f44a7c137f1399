"""Julia: modules made of included files, and functions with several methods."""

from declared import cases, check, check_damaged, check_rebuilds

FILES = {
    "src/Net.jl": """
        module Net
        import Base: length
        export Pool, get
        const MOST = 3
        abstract type Store{T} end
        include("«util.jl|src/util.jl»")
        using «.Util|Util»
        include("pool.jl")
        put(pool, item::String) = 1
        end
        """,
    "src/util.jl": """
        module Util
        import ..Net: «MOST|Net.MOST»
        export log, @log
        log(text) = «Pool|»
        hidden() = «MOST|Net.MOST»
        macro log(x) end
        end
        """,
    "src/pool.jl": """
        "Holds items."
        struct Pool{T} <: «Store|Net.Store»{T}
            size::Int
        end
        Pool() = «Pool|src/pool.jl:2»(«MOST|Net.MOST»)
        length(pool::Pool) = pool.«size|Pool.size»
        put(pool, item::Int) = 1
        get(pool) = «get|src/pool.jl:9»(pool, 1)
        function get(pool::Pool{T}, MOST; wait=true)::Int where {T}
            «log|Util.log»(«MOST|» + «hidden|»() + Util.«hidden|Util.hidden»())
            «@log|Util.@log» «length|»(pool)
            «put|»(pool, [«get|» for get in pool])
        end
        """,
    "test/runtests.jl": """
        using «Net|Net», Test
        @testset "gets one" begin
            «get|src/pool.jl:8»(«Pool|src/pool.jl:2»())
            «MOST|» == Net.«MOST|Net.MOST»
        end
        """,
}


def test_julia(tree):
    found = check(tree, FILES)
    pool, *_, get = found.file("src/pool.jl").record.symbols
    assert (pool.signature, pool.doc) == ("struct Pool{T} <: Store{T}", "Holds items.")
    assert get.signature == "function get(pool::Pool{T}, MOST; wait=true)::Int where {T}"
    assert found.imports("test/runtests.jl") == {"Net": ["src/Net.jl"], "Test": "standard"}
    assert cases(found, "test/runtests.jl") == ["gets one"]


def test_a_docstring_loses_its_copy_of_the_signature(tree):
    found = tree.analyse({"a.jl": '"""\n    area(r)\n\nReturn the area.\n"""\narea(r) = r\n'})
    assert found.symbol("a.jl", "area").doc == "Return the area."


def test_a_constant_may_name_a_module(tree):
    sample = """
        module Util
        log(text) = text
        end
        const U = Util
        run() = «U|U».«log|Util.log»(1)
        """
    check(tree, {"a.jl": sample})


def test_every_target_of_an_assignment_is_a_local(tree):
    sample = """
        a() = 1
        b() = 1
        c() = 1
        d() = 1
        function run(items)
            first, (a, b::Int), c... = items
            local d::Int
            «a|» + «b|» + «c|» + «d|»
        end
        other() = «a|a»()
        """
    check(tree, {"a.jl": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("julia", FILES)
