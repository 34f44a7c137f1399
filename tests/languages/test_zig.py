"""Zig: files as structs, generic types, and fields that no bare name reaches."""

from declared import cases, check, check_damaged, check_rebuilds

FILES = {
    "src/Item.zig": """
        const Item = @This();
        size: u8,
        pub fn open(self: *const Item) u8 { return self.«size|size»; }
        """,
    "src/pool.zig": """
        const std = @import("std");
        pub const Item = @import("«Item.zig|src/Item.zig»");
        const limit: u8 = 3;

        /// Holds items.
        pub const Pool = struct {
            limit: u8 = «limit|limit»,
            first: ?*«Item|src/Item.zig»,
            pub fn init() !Pool { return .{ .«limit|» = 1 }; }
            pub fn get(self: *Pool) void {
                self.«first|Pool.first».?.«open|open»();
                for (self.«limit|Pool.limit») |init| { _ = «init|»; }
            }
        };
        pub fn List(comptime T: type) type {
            return struct {
                const Self = @This();
                pub fn add(self: *Self, item: «T|») void { self.«add|List.add»(item); }
            };
        }
        """,
    "tests/pool.zig": """
        const net = @import("../src/pool.zig");
        test "gets one" {
            var pool = try net.«Pool|Pool».«init|Pool.init»();
            pool.«get|Pool.get»();
            var list: net.«List|List»(u8) = undefined;
            list.«add|List.add»(1);
        }
        """,
}


def test_zig(tree):
    found = check(tree, FILES)
    pool = found.symbol("src/pool.zig", "Pool")
    assert (pool.signature, pool.doc) == ("pub const Pool = struct", "Holds items.")
    assert found.symbols("src/pool.zig")[-2:] == ["type List", "method List.add"]
    assert found.imports("src/pool.zig") == {"std": "standard", "Item.zig": ["src/Item.zig"]}
    assert cases(found, "tests/pool.zig") == ["gets one"]


def test_the_types_of_a_tuple_are_no_fields(tree):
    sample = """
        const Item = struct { size: u8 };
        const Pair = struct { «Item|Item», «Item|Item» };
        const State = enum { idle };
        const Slot = union(enum) { empty, full: Item };
        """
    found = check(tree, {"a.zig": sample})
    fields = [name for name in found.symbols("a.zig") if name.startswith("field")]
    assert fields == ["field Item.size", "field State.idle", "field Slot.empty", "field Slot.full"]


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("zig", FILES)
