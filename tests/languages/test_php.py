"""PHP: namespaces, traits, and properties that share a method's name."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "src/Core/Base.php": r"""
        <?php
        namespace Net\Core;
        class Item { function open() {} }
        class Exception {}
        trait Retrying { function again() {} }
        abstract class Base {
            const MOST = 3;
            function put(Item $item) {}
        }
        """,
    "src/helpers.php": "<?php\nfunction helper() {}\n",
    "src/Pool.php": r"""
        <?php
        namespace Net;
        use «Net\Core\Base|Base»;
        use Net\Core\{«Item|Item» as Thing};
        use Psr\Log\Logger;
        require_once __DIR__ . '«/helpers.php|src/helpers.php»';

        /** Holds items. */
        final class Pool extends «Base|Base» {
            use «Core\Retrying|Retrying»;
            function __construct(private «Thing|Item» $item) { $item->«open|Item.open»(); }
            function item(): Thing { return $this->«item|src/Pool.php:11»; }
            static function make(): self { return new self(self::«MOST|Base.MOST»); }
            function put($item) {
                parent::«put|Base.put»($item->«open|»());
                $this->«item|src/Pool.php:12»()->«open|Item.open»($this->«again|Retrying.again»());
                «helper|helper»(«make|»(), new «\Exception|», new class { function a() { $this->«put|»(); } });
            }
        }
        """,
    "tests/PoolTest.php": r"""
        <?php
        class PoolTest extends TestCase {
            function testGets() {
                $pool = «\Net\Pool|Pool»::«make|Pool.make»();
                $pool->«put|Pool.put»(new «Pool|»());
            }
            /** @test */
            function puts() {}
            function helper() {}
        }
        """,
}


def test_php(tree):
    found = check(tree, FILES)
    pool = found.symbol("src/Pool.php", "Pool")
    assert (pool.signature, pool.doc) == ("final class Pool extends Base", "Holds items.")
    assert found.imports("src/Pool.php")["Psr\\Log\\Logger"] == "third-party"
    assert overrides(found, "src/Pool.php") == {"Pool.put": ["Base.put"]}
    assert cases(found, "tests/PoolTest.php") == ["testGets", "puts"]


def test_each_of_several_namespaces_lasts_until_the_next(tree):
    samples = {
        "a.php": r"""
            <?php
            namespace Net\Core;
            class Item {}
            new «Item|a.php:3»();
            namespace Shop;
            class Item {}
            new «Item|a.php:6»(new «\Net\Core\Item|a.php:3»());
            """,
        "b.php": r"""
            <?php
            new «\Shop\Item|a.php:6»();
            """,
    }
    found = check(tree, samples)
    assert [(s.line, s.end_line) for s in found.file("a.php").record.symbols[::2]] == [
        (2, 4),
        (5, 7),
    ]


def test_a_reference_may_change_what_a_variable_holds(tree):
    sample = """
        <?php
        class Item { function open() {} }
        function run($all) {
            $kept = new Item(); $bound = new Item(); $each = new Item();
            $bound = &$all;
            foreach ($all as &$each) {}
            $kept->«open|Item.open»($bound->«open|»(), $each->«open|»());
        }
        """
    check(tree, {"a.php": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("php", FILES)
