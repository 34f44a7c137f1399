"""Ruby: reopened classes, mixins, and methods that only `self` or a known class decides."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "lib/net.rb": """
        require "«net/pool|lib/net/pool.rb»"
        require "«json|»"
        module Net
          LIMIT = 3
          class Error < StandardError; end
          module Retrying
            def again; end
          end
        end
        class String
          def shout; end
        end
        """,
    "lib/net/json.rb": "",
    "lib/net/base.rb": """
        module Net
          class Base
            class Error; end
            def get; end
            def close; end
            def self.make; end
          end
        end
        """,
    "lib/net/pool.rb": """
        require_relative "«base|lib/net/base.rb»"
        module Net
          # Holds sockets.
          class Pool < «Base|Net.Base»
            include «Retrying|Net.Retrying»
            attr_reader :size
            def self.open?(size)
              «make|Net.Base.make»(«size|»)
              «close|»
            end

            def get(limit = «LIMIT|Net.LIMIT», other)
              «again|Net.Retrying.again»(«size|Net.Pool.size», «drain|Net.Pool.drain»)
              close = other.«close|»
              self.«size|» = «close|»
              Class.new { «again|» }
              raise «Error|Net.Error», «String|», ::«Pool|»
            end
          end
        end
        """,
    "lib/net/draining.rb": """
        class Net::Pool
          def drain = «close|Net.Base.close»
        end
        """,
    "spec/pool_spec.rb": """
        describe «Net|lib/net.rb::Net»::«Pool|lib/net/pool.rb::Net.Pool» do
          it "gets one" do
            pool = Net::Pool.new
            pool.«get|Net.Pool.get»
            Net::Pool.«open?|Net.Pool.open?».«get|»
            Net::Pool.«get|»
            either = Net::Pool.new
            either = Net::Base.new
            either.«get|»
          end
        end
        """,
}


def test_ruby(tree):
    found = check(tree, FILES)
    assert found.symbols("lib/net/pool.rb") == [
        *("namespace Net", "class Net.Pool", "field Net.Pool.size"),
        *("method Net.Pool.open?", "method Net.Pool.get"),
    ]
    assert found.symbol("lib/net/pool.rb", "Net.Pool").doc == "Holds sockets."
    get = found.symbol("lib/net/pool.rb", "Net.Pool.get")
    assert (get.signature, get.line, get.end_line) == ("def get(limit = LIMIT, other)", 12, 18)
    assert found.imports("lib/net.rb") == {"net/pool": ["lib/net/pool.rb"], "json": "standard"}
    assert overrides(found, "lib/net/pool.rb") == {"Net.Pool.get": ["Net.Base.get"]}
    assert cases(found, "spec/pool_spec.rb") == ["gets one"]
    tests = found.repository.tests.reaching(found.file("lib/net/pool.rb"))
    assert [reach.test for reach in tests] == ["spec/pool_spec.rb"]


def test_patterns_and_named_groups_make_locals(tree):
    sample = """
        class Pool
          attr_reader :a, :b, :c, :d, :year, :size
          def run(item)
            item => a
            item in b
            item in [*, c, *]
            item in (d)
            /(?<year>.+)#{«size|Pool.size»}/ =~ item
            [«a|», «b|», «c|», «d|», «year|»]
          end
          def other = «year|Pool.year»
        end
        """
    check(tree, {"a.rb": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("ruby", FILES)
