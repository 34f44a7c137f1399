"""Kotlin: packages, companions, overloads, and lambdas that have another receiver."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "src/main/core/Base.kt": """
        package net.core
        class Item { fun open() {} }
        abstract class Base {
            open fun put(item: Item) {}
            fun close() {}
        }
        class Outer {
            class Inner
            internal constructor(val size: Int? = null) { val most = «null|» }
        }
        fun log(text: String) {}
        fun Item.reopen() = «open|Item.open»()
        """,
    "src/main/Pool.kt": """
        package net
        import «net.core.Base|Base»
        import net.core.Item as Thing
        import net.core.*
        import kotlin.math.max

        /** Holds items. */
        @Deprecated("no")
        class Pool(val size: Int, limit: Int) : «Base|Base»() {
            companion object {
                const val MOST = 3
            }
            fun get(): «Thing|Item» = «get|src/main/Pool.kt:14»(«size|Pool.size», «b|» = «MOST|Pool.MOST»)
            fun get(a: Int, b: Int = 1): Item = Item()
            override fun put(item: Item) {
                super.«put|Base.put»(item)
                «log|log»("a")
                listOf(1).map { size -> «size|» }
                item.apply { «close|»() }
                «close|Base.close»()
                item.«reopen|reopen»()
                "text".«reopen|»()
            }
        }
        """,
    "src/test/PoolTest.kt": """
        package net
        class PoolTest {
            @Test fun `gets one`() {
                val pool = «Pool|Pool»(Pool.«MOST|Pool.MOST», 2)
                pool.«get|src/main/Pool.kt:13»().«open|Item.open»()
                val unseen: «Item|»? = null
            }
        }
        """,
}


def test_kotlin(tree):
    found = check(tree, FILES)
    pool = found.symbol("src/main/Pool.kt", "Pool")
    assert pool.signature == "class Pool(val size: Int, limit: Int) : Base()"
    assert (pool.doc, found.symbol("src/main/Pool.kt", "Pool.size").doc) == ("Holds items.", "")
    assert found.imports("src/main/Pool.kt")["kotlin.math.max"] == "standard"
    assert overrides(found, "src/main/Pool.kt") == {"Pool.put": ["Base.put"]}
    assert cases(found, "src/test/PoolTest.kt") == ["gets one"]


def test_lambdas_and_accessors_have_their_own_names(tree):
    sample = """
        class Pool(val it: Int, val field: Int) {
            var size: Int = 0
                get() = «field|»
            fun run() = listOf(«it|Pool.it», «field|Pool.field»).map { «it|» }
        }
        """
    check(tree, {"a.kt": sample})


def test_methods_do_not_see_a_parameter_of_the_constructor(tree):
    sample = """
        class Pool(size: Int) {
            val size = «size|» + 1
            init { print(«size|») }
            fun get() = «size|Pool.size»
        }
        """
    check(tree, {"a.kt": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("kotlin", FILES)
