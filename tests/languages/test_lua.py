"""Lua: a module is what its file returns."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "lua/net/init.lua": """
        local function log() end
        local function secret() end
        return { say = «log|log», print = function() «print|»() end }
        """,
    "lua/net/base.lua": """
        local Base = {}
        function Base:put() end
        function Base:close() end
        return Base
        """,
    "lua/net/pool.lua": """
        local net = require("«net|lua/net/init.lua»")
        local Base = require("net.base")
        local say = net.«say|log»
        local Pool = setmetatable({}, { __index = Base })
        local limits = { most = function() end, inner = { least = function() end } }

        --- Gets an item.
        function Pool:get(net)
          self:«put|Pool.put»(«say|log», net.«say|», self:«close|Base.close»())
          limits.«most|limits.most»(limits.«least|», «most|»)
          return function(self) self:«put|»() end
        end
        function Pool:put() net.«secret|»(net.«print|print») end
        Pool.«new|» = function() end
        return Pool
        """,
    "spec/pool_spec.lua": """
        local json = require "«json|»"
        describe("pool", function()
          it("gets one", function()
            local pool = require "net.pool"
            pool.«new|Pool.new»(pool.«limits|»)
          end)
        end)
        """,
}


def test_lua(tree):
    found, path = check(tree, FILES), "lua/net/pool.lua"
    get = found.symbol(path, "Pool.get")
    assert (get.kind, get.signature) == ("method", "function Pool:get(net)")
    assert get.doc == "Gets an item."
    assert found.imports("spec/pool_spec.lua") == {"json": "third-party", "net.pool": [path]}
    assert overrides(found, path) == {"Pool.put": ["Base.put"]}
    assert cases(found, "spec/pool_spec.lua") == ["gets one"]


def test_a_local_is_not_seen_above_its_definition(tree):
    sample = """
        local function early() «late|»(«shared|shared»()) end
        local function late() «late|late»(«early|early»()) end
        function shared() end
        """
    check(tree, {"a.lua": sample})


def test_the_condition_of_a_loop_sees_its_locals(tree):
    sample = """
        local function done() end
        repeat local done = step() until «done|»
        while «done|done»() do local done = 1 end
        if a then local done = 1 elseif b then local done = 2 else local done = 3 end
        do local done = 4 end
        «done|done»()
        """
    check(tree, {"a.lua": sample})


def test_an_object_has_the_members_of_its_metatable(tree):
    sample = """
        local Pool = {}
        Pool.__index = Pool
        function Pool:fill() end
        function Pool.new()
          local pool = setmetatable({}, Pool)
          pool:«fill|Pool.fill»()
        end
        """
    check(tree, {"a.lua": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("lua", FILES)
