"""C#: namespaces, partial classes, overloads and generic types."""

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "Net/Usings.cs": "global using Net.Core;\n",
    "Net/Core/Base.cs": """
        namespace Net.Core
        {
            public enum Color { Red }
            public interface IPool { Item Get(int size); }
            public class Item { public int Size; public void Open() {} }
            public class Item<T> { public T Size; }
            public class MarkAttribute : Attribute {}
            public abstract class Base
            {
                public virtual void Put(Item item) {}
                public void Close() {}
                private int secret;
            }
        }
        """,
    "Net/Pool.cs": """
        using System.Text;
        using Thing = «Net.Core.Item|Net/Core/Base.cs:5»;
        namespace Net;

        /// <summary>Holds each <see cref="Item"/>.</summary>
        [«Mark|Net.Core.MarkAttribute»]
        public partial class Pool : «Base|Net.Core.Base», IPool
        {
            public «Color|Net.Core.Color» Color { get; } = «Color|».«Red|Net.Core.Color.Red»;
            private «Item|Net/Core/Base.cs:6»<int> size;
            public Pool() {}
            public Item Get(int size) => «Get|Net/Pool.cs:13»(«size|», 2);
            public Item Get(int a, int b, params int[] more) => null;
            public override void Put(«Thing|Net/Core/Base.cs:5» item)
            {
                base.«Put|Net.Core.Base.Put»(item);
                item.«Open|Net.Core.Item.Open»(); Run(«size|Pool.size».«Size|Net/Core/Base.cs:6», «secret|»);
                «Drain|»(«size|»: 1);
                «Drain|Net/Pool.Draining.cs:6»();
                Run(Color => «Color|», new Other { «size|» = 1 });
            }
            public new void Close<Item>(«Item|» item) { item.«Open|»(); }
        }
        """,
    "Net/Pool.Draining.cs": """
        namespace Net;
        partial class Pool
        {
            void Drain(int size) { «Close|Net.Core.Base.Close»(); }
            void Drain(string size) {}
            void Drain() {}
        }
        """,
    "Net.Tests/Checks.cs": """
        namespace Net.Tests;
        class Checks
        {
            [Fact] public void Gets()
            {
                var pool = new «Pool|Net/Pool.cs::Pool»();
                pool.«Get|Net/Pool.cs:12»(1).«Open|Net.Core.Item.Open»();
                «Item|» unseen = new Core.«Item|Net/Core/Base.cs:5»();
            }
            void Helper() {}
        }
        """,
}


def test_csharp(tree):
    found = check(tree, FILES)
    pool = found.symbol("Net/Pool.cs", "Pool")
    assert (pool.signature, pool.doc) == (
        "public partial class Pool : Base, IPool",
        '<summary>Holds each <see cref="Item"/>.</summary>',
    )
    assert found.file("Net/Pool.cs").record.summary == "Holds each Item."
    assert found.symbols("Net/Pool.cs")[1:4] == [
        "field Pool.Color",
        "field Pool.size",
        "method Pool.Pool",
    ]
    assert found.imports("Net/Pool.cs") == {
        "System.Text": "standard",
        "Net.Core.Item": ["Net/Core/Base.cs"],
    }
    assert overrides(found, "Net/Pool.cs") == {
        "Pool.Get": ["Net.Core.IPool.Get"],
        "Pool.Put": ["Net.Core.Base.Put"],
    }
    assert cases(found, "Net.Tests/Checks.cs") == ["Gets"]


def test_a_member_is_private_unless_it_says_otherwise(tree):
    sample = """
        class Base {
            int size;
            void Open() {}
            private protected int most;
            public int Count { get; private set; }
        }
        class Pool : Base {
            void Run() { «Open|»(«size|», «most|Base.most», «Count|Base.Count»); }
        }
        """
    check(tree, {"a.cs": sample})


def test_a_setter_has_its_own_value(tree):
    sample = """
        class Pool {
            int value;
            int Size { get { return «value|Pool.value»; } set { Run(«value|»); } }
        }
        """
    check(tree, {"a.cs": sample})


def test_members_after_a_question_mark(tree):
    sample = """
        class Item { public Pool Owner; public void Open() {} }
        class Pool {
            public void Open() {}
            void Run(Item item) {
                item?.«Open|Item.Open»();
                item?.«Owner|Item.Owner».«Open|Pool.Open»();
                other?.«Open|»();
            }
        }
        """
    check(tree, {"a.cs": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("csharp", FILES)
