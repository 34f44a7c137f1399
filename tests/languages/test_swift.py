"""Swift: extensions, argument labels, and members that only the context tells."""

from declared import cases, check, check_damaged, check_rebuilds, overrides
from rebuilds import assert_rebuilds

FILES = {
    "Sources/Net/Base.swift": """
        public protocol Closing { func close() }
        public struct Item {
            enum State { case idle }
            func open() {}
        }
        open class Base { func put(_ item: Item) {} }
        private struct Helper { func run() {} }
        func idle() {}
        """,
    "Sources/Net/Pool.swift": """
        import Foundation
        /// Holds items.
        @objc public final class Pool: «Base|Base», Closing {
            var first: «Item|Item»?
            func get(at index: Int) -> Item { «get|Sources/Net/Pool.swift:6»(named: "a") }
            func get(named name: String, or other: Int = 1) -> Item { «get|»(unknown: 1) }
            override func put(_ item: Item) {
                super.«put|Base.put»(item)
                «first|Pool.first»?.«open|Item.open»()
                if let first = other { «first|».«open|»() }
                let state: Item.«State|Item.State» = .«idle|»
                let sum = 1 + «get|Sources/Net/Pool.swift:5»(at: 1)
                «drain|Pool.drain»(«Helper|»())
            }
            func close() {}
            static func == (a: Pool, b: Pool) -> Bool { true }
        }
        """,
    "Sources/Net/Pool+Draining.swift": """
        extension Pool {
            func drain(_ any: Any) { self.«close|Pool.close»() }
        }
        extension Item.State { var next: Self { Self.«idle|Item.State.idle» } }
        extension String { func shout() -> «String|» { self } }
        extension Array<Item> {}
        """,
    "Tests/NetTests/PoolTests.swift": """
        @testable import Net
        final class PoolTests: XCTestCase {
            func testGets() throws {
                let pool = try «Pool|Sources/Net/Pool.swift::Pool»()
                pool.get(at: 1).«open|Item.open»()
            }
            func testData(_ size: Int) {}
        }
        """,
}


def test_swift(tree):
    found, path = check(tree, FILES), "Sources/Net/Pool.swift"
    pool = found.symbol(path, "Pool")
    assert (pool.signature, pool.doc) == ("public final class Pool: Base, Closing", "Holds items.")
    assert found.symbols(path)[-2:] == ["method Pool.close", "method Pool.=="]
    assert found.symbols("Sources/Net/Pool+Draining.swift")[-1] == "class Array"
    assert found.imports(path) == {"Foundation": "standard"}
    assert overrides(found, path) == {"Pool.put": ["Base.put"], "Pool.close": ["Closing.close"]}
    assert cases(found, "Tests/NetTests/PoolTests.swift") == ["testGets"]


def test_accessors_and_catch_have_their_own_names(tree):
    sample = """
        class Pool {
            var newValue = 0, oldValue = 0, error = 0
            var size: Int { get { «newValue|Pool.newValue» } set { use(«newValue|») } }
            var most = 0 { willSet { use(«newValue|») } didSet { use(«oldValue|») } }
            func run() {
                do { use(«error|Pool.error») } catch { use(«error|») }
            }
        }
        """
    check(tree, {"a.swift": sample})


def test_an_unwrapped_name_is_seen_after_its_value(tree):
    sample = """
        class Item { func open() {} }
        class Pool {
            var item: Item?
            func run() {
                if let item = «item|Pool.item» { «item|».«open|Item.open»() }
                if case .full(let part) = item { part.«open|»() }
                if case let .full(part) = item { part.«open|»() }
                guard let item = «item|Pool.item» else { return }
                «item|».«open|Item.open»()
            }
        }
        """
    check(tree, {"a.swift": sample})


def test_an_extension_leads_to_its_type_and_keeps_its_private_members(tree):
    samples = {
        "a.swift": """
            class Pool {
                func run() { «drain|»() }
            }
            """,
        "b.swift": """
            extension «Pool|a.swift::Pool» {
                private func drain() {}
                func close() { «drain|Pool.drain»() }
            }
            extension «String|» {}
            """,
    }
    check(tree, samples)


def test_a_module_is_seen_only_where_it_is_imported(tree):
    samples = {
        "Sources/Core/Task.swift": "struct Task {}\n",
        "Sources/Net/Pool.swift": """
            import Core
            struct Pool { let task: «Task|Task» }
            """,
        "Sources/App/App.swift": """
            import Net
            struct App { let task: «Task|Task» }
            """,
        "Sources/Tool/Tool.swift": "struct Tool { let task: «Task|» }\n",
    }
    check(tree, samples)


def test_folders_that_no_other_imports_are_one_module(tree):
    samples = {
        "Sources/Core/Item.swift": "struct Item {}\n",
        "Sources/Net/Pool.swift": "struct Pool { let item: «Item|Item» }\n",
        "Sources/SwiftUI/Row.swift": """
            import SwiftUI
            struct Row { let item: «Item|Item» }
            """,
    }
    check(tree, samples)


def test_an_import_in_another_file_relinks_its_module(tree):
    core, user, other = "Sources/Core/Task.swift", "Sources/App/App.swift", "Sources/App/More.swift"
    start = {core: "struct Task {}\n", user: "let task: Task\n"}
    linked = (user, 1, "Task", f"{core}::Task")
    assert_rebuilds(
        tree,
        (start, *linked),
        ({"Sources/Net/Pool.swift": "import Core\n"}, user, 1, "Task", None),
        ({other: "import Net\n"}, *linked),
        ({other: None}, user, 1, "Task", None),
    )


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("swift", FILES)
