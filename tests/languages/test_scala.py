"""Scala: companions, package objects, selective imports and patterns."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "src/main/core/Base.scala": """
        package net.core
        class Item { def open(): Unit = () }
        object Item { val Empty: Item = new Item }
        trait Closing { def close(): Unit }
        abstract class Base { def put(item: Item): Unit = () }
        """,
    "src/main/package.scala": "package object net { def log(text: String): Unit = () }\n",
    "src/main/Pool.scala": """
        package net
        import net.core.Item
        import core.{«Base|Base» => Root, _}
        import scala.util.Try

        /** Holds items. */
        case class Pool(size: Int) extends «Root|Base» with «Closing|Closing» {
          def first: «Item|src/main/core/Base.scala:2» = «Item|src/main/core/Base.scala:3».«Empty|Item.Empty»
          override def put(item: Item): Unit = {
            super.«put|Base.put»(«item|»)
            «first|Pool.first».«open|Item.open»()
            «log|net.log»(«size|» = «size|Pool.size»)
            item match { case Some(size) => «size|» }
            new Runnable { def run() = «close|»() }
          }
          def close(): Unit = Item.«open|»()
        }
        """,
    "src/test/PoolSuite.scala": """
        package net
        class PoolSuite extends FunSuite {
          test("gets one") {
            val pool = «Pool|Pool»(1)
            pool.«first|Pool.first»
          }
          "A pool" should "close" in { }
        }
        """,
}


def test_scala(tree):
    found, path = check(tree, FILES), "src/main/Pool.scala"
    assert found.symbol(path, "Pool").doc == "Holds items."
    assert found.symbol(path, "Pool.put").signature == "override def put(item: Item): Unit"
    assert found.imports(path)["scala.util.Try"] == "standard"
    assert overrides(found, path) == {"Pool.put": ["Base.put"], "Pool.close": ["Closing.close"]}
    assert cases(found, "src/test/PoolSuite.scala") == ["gets one", "close"]


def test_each_package_clause_opens_its_package(tree):
    samples = {
        "Item.scala": """
            package net
            class Item
            """,
        "Chained.scala": """
            package net
            package core
            class Chained extends «Item|Item»
            """,
        "Dotted.scala": """
            package net.core
            class Dotted extends «Item|»
            """,
    }
    check(tree, samples)


def test_a_renamed_name_is_left_out_of_a_wildcard(tree):
    samples = {
        "Item.scala": """
            package net
            class Item
            class Base
            """,
        "Pool.scala": """
            package shop
            import net.{Item => Thing, _}
            class Pool(a: «Thing|Item», b: «Item|», c: «Base|Base»)
            """,
    }
    check(tree, samples)


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("scala", FILES)
