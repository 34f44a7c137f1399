"""What binds, hides and brings in a name."""


def test_pythons_type_parameters_hide_the_modules_names(tree):
    code = """
        class K: ...
        class Limit: ...
        class Shelf[K: Limit, *Ts, **P]:
            def first(self, at: K) -> None: ...
        def choose[V, K = Limit](one: K, other: V) -> None: ...
        type Row[K] = list[K]
        def plain(key: K): ...
    """
    found = tree.analyse({"a.py": code})
    hidden = dict.fromkeys(("at: ^K", "one: ^K", "list[^K]"))
    found.check_leads("a.py", hidden | {"K: ^Limit": "Limit", "= ^Limit": "Limit", "key: ^K": "K"})
    assert not found.file("a.py").record.problem


def test_what_else_makes_a_name_local_in_python(tree):
    code = """
        count = items = rest = gone = found = size = 0
        def add(): count += 1
        def drop():
            print(gone)
            del gone
        def search(rows):
            if any((found := row) for row in rows): return found
        def unpack(value):
            match value:
                case [1, *rest]: return rest
        doubled = [items for items in items]
        class Box:
            before = size
            size = 1
            after = size
            each = [size for _ in "ab"]
            def method(self): return size
    """
    local = ("^count +=", "print(^gone", "return ^found", "return ^rest", "[^items for")
    outer = {"in ^items": "items", "before = ^size": "size", "after = ^size": "Box.size"}
    inner = {"[^size for": "size", "return ^size": "size"}
    tree.analyse({"a.py": code}).check_leads("a.py", dict.fromkeys(local) | outer | inner)


def test_a_python_name_means_the_definition_that_has_run(tree):
    code = """
        import typing
        from pipes_ import Pipe
        class Pipe(Pipe): pass
        def load(): pass
        first = load()
        def load(): pass
        if typing.TYPE_CHECKING:
            def cached(f): ...
        else:
            def cached(f): return f
        if typing.ANY:
            def either(): pass
        else:
            def either(): pass
        def use(): return Pipe(), load( ), cached(1), either( )
    """
    found = tree.analyse({"a.py": code, "pipes_.py": "class Pipe: pass\n"})
    early = {"(^Pipe)": "pipes_.py::Pipe", "= ^load": 4}
    late = {"return ^Pipe": 3, "^load( )": 6, "^cached(1)": 10, "^either( )": None}
    found.check_leads("a.py", early | late)
    assert found.conditions("a.py")[2:] == [("either", "typing.ANY"), ("either", "not typing.ANY")]


def test_a_property_is_no_field_and_private_names_are_not_inherited(tree):
    code = """
        class Dial:
            def __init__(self): self.level = 0
            @property
            def level(self): return self.__read()
            @level.setter
            def level(self, value): pass
            def __read(self): pass
        class Knob(Dial):
            def turn(self): self.__read(1)
    """
    found = tree.analyse({"a.py": code})
    assert "field Dial.level" not in found.symbols("a.py")
    found.check_leads("a.py", {"self.^level": 4, "self.^__read()": 7, "self.^__read(1)": None})


def test_a_rust_macro_is_seen_from_its_place_to_the_end_of_its_block(tree):
    code = """
        fn early() { shout!(0); }
        macro_rules! shout { ($a:expr) => {} }
        fn middle() { shout!(1); }
        fn inner() {
            macro_rules! shout { ($a:expr) => {} }
            shout!(2);
        }
        fn after() { shout!(3); }
        mod closed { macro_rules! hum { () => {} } }
        #[macro_use]
        mod open { macro_rules! sing { () => {} } }
        fn last() { hum!(); sing!(); }
    """
    found = tree.analyse({"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": code})
    shouts = {"^shout!(0": None, "^shout!(1": 2, "^shout!(2": 5, "^shout!(3": 2}
    found.check_leads("src/lib.rs", shouts | {"^hum!": None, "^sing!": 11})


def test_rusts_path_attribute_and_captured_constants(tree):
    code = """
        #[path = "backends"]
        mod system { pub mod disk; }
        const WIDTH: usize = 1;
        fn show() {
            system::disk::sync();
            println!("{WIDTH} {{WIDTH}}");
            println!("{WIDTH:?}", WIDTH = 2);
        }
    """
    files = {"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": code}
    files |= dict.fromkeys(("src/backends/disk.rs", "src/system/disk.rs"), "pub fn sync() {}\n")
    captures = {'"{^WIDTH} ': "WIDTH", "{{^WIDTH": None, "{^WIDTH:": None}
    tree.analyse(files).check_leads(
        "src/lib.rs", captures | {"^sync": "src/backends/disk.rs::sync"}
    )


def test_javas_patterns_bind_names(tree):
    code = """
        class Shapes {
          int radius, side;
          record Round(int size) {}
          int area(Object shape) {
            return switch (shape) {
              case Shapes.Round(int radius) -> radius * 3;
              case final Integer side when side > 0 -> side * 4;
              default -> radius * 5;
            };
          }
        }
    """
    found = tree.analyse({"Shapes.java": code})
    bound = dict.fromkeys(("^radius * 3", "^side > 0", "^side * 4"))
    named = {"^radius * 5": "Shapes.radius", "Shapes.^Round": "Shapes.Round"}
    found.check_leads("Shapes.java", bound | named)
    assert not found.file("Shapes.java").record.problem


def test_old_c_declares_its_parameters_before_the_body(tree):
    code = """
        int width;
        char *pad(text, width)
            char *text;
            int width;
        {
            return text + width;
        }
        int wide(void) { return width * 2; }
    """
    found = tree.analyse({"a.c": code})
    assert found.symbols("a.c") == ["variable width", "function pad", "function wide"]
    found.check_leads("a.c", {"+ ^width": None, "^width * 2": 1})
