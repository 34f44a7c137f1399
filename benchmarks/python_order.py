"""Ask Python which method each method overrides, without running any of the tree's code.

Each class of the tree becomes an empty stand-in, which has the same names and the stand-ins of the
same bases. Python orders those itself. Bases from the standard library are the real classes.
A class with any other base, such as a call's result, is not judged, nor are its subclasses.
"""

import ast
import builtins
import importlib
import sys
import types
import warnings
from pathlib import PurePosixPath

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Unknown(Exception):
    pass


def statements(node):
    """Yield the statements of one scope, those in `if`, `try` and the like too."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef, ast.expr)):
            yield from statements(child)


def targets(statement):
    if isinstance(statement, ast.AnnAssign) and statement.value:
        found = [statement.target]
    else:
        found = statement.targets if isinstance(statement, ast.Assign) else []
    names = (node for target in found for node in ast.walk(target) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


class Scope:
    """A module, a class or a function."""

    def __init__(self, tree, path, node, outer=None):
        self.tree, self.path, self.node, self.outer = tree, path, node, outer
        self.body = list(statements(node))
        self.inner = {
            one: Scope(tree, path, one, self)
            for one in self.body
            if isinstance(one, (*FUNCTIONS, ast.ClassDef))
        }
        self.made = None

    def classes(self):
        for scope in self.inner.values():
            if isinstance(scope.node, ast.ClassDef):
                yield scope
            yield from scope.classes()

    def own(self, name, before=sys.maxsize):
        """Return the last meaning that this scope gives a name before a line, or None."""
        for one in reversed([one for one in self.body if one.lineno < before]):
            if one in self.inner and one.name == name:
                return self.inner[one]
            if name in targets(one):
                return self.value(one.value, one.lineno)
            if isinstance(one, ast.Import | ast.ImportFrom) and (found := self.imported(one, name)):
                return found
        return None

    def imported(self, statement, name):
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                if name == (alias.asname or alias.name.partition(".")[0]):
                    return self.tree.module(self.path, alias.name if alias.asname else name)
            elif alias.name == "*" or name == (alias.asname or alias.name):
                module = self.tree.module(self.path, statement.module or "", statement.level)
                if alias.name != "*":
                    return self.tree.member(module, alias.name, self, statement.lineno)
                if isinstance(module, Scope) and (found := module.own(name)):
                    return found
        return None

    def value(self, node, line):
        if isinstance(node, ast.Attribute):
            return self.tree.member(self.value(node.value, line), node.attr)
        if isinstance(node, ast.Subscript):
            return self.value(node.value, line)
        if not isinstance(node, ast.Name):
            raise Unknown
        scope = self
        while scope:
            is_visible = scope is self or not isinstance(scope.node, ast.ClassDef)
            if is_visible and (found := scope.own(node.id, line)):
                return found
            if isinstance(scope.node, FUNCTIONS):
                if any(getattr(one, "arg", "") == node.id for one in ast.walk(scope.node.args)):
                    raise Unknown
                line = sys.maxsize  # a function runs after its module
            scope = scope.outer
        return self.tree.member(builtins, node.id)

    def stand_in(self):
        if not isinstance(self.node, ast.ClassDef):
            raise Unknown
        if self.made is None:
            bases = [self.outer.value(base, self.node.lineno) for base in self.node.bases]
            bases = [base.stand_in() if isinstance(base, Scope) else base for base in bases]
            # Metaclasses such as Enum's would object to the members, so those are kept apart.
            self.made = types.new_class(self.node.name, tuple(bases))
            self.tree.members[self.made] = self.members()
            self.tree.scopes[self.made] = self
        return self.made

    def members(self):
        found = {}
        for one in self.body:
            for name in [one.name] if one in self.inner else targets(one):
                if name.startswith("__") and not name.endswith("__"):
                    name = f"_{self.node.name}{name}"
                lines = found.setdefault(name, [])
                if isinstance(one, FUNCTIONS):
                    lines.append((self.path, one.lineno))
        return found


class Tree:
    def __init__(self, root, paths):
        self.files, self.members, self.scopes = {}, {}, {}
        for path in paths:
            try:
                self.files[path] = Scope(self, path, ast.parse((root / path).read_bytes()))
            except (SyntaxError, ValueError):
                continue

    def at(self, stem):
        return self.files.get(f"{stem}/__init__.py") or self.files.get(f"{stem}.py")

    def module(self, path, name, level=0):
        folders = PurePosixPath(path).parents
        if level:
            starts = [folders[level - 1]]
        elif name.partition(".")[0] in sys.stdlib_module_names:
            return importlib.import_module(name)
        else:
            starts = [one for one in folders if f"{one}/__init__.py" not in self.files]
        for start in starts:
            if found := self.at(start.joinpath(*name.split("."))):
                return found
        raise Unknown

    def member(self, owner, name, asker=None, line=0):
        if not isinstance(owner, Scope):
            if hasattr(owner, name):
                return getattr(owner, name)
            return importlib.import_module(f"{owner.__name__}.{name}")
        if isinstance(owner.node, ast.ClassDef):
            order = filter(None, map(self.scopes.get, owner.stand_in().__mro__))
            found = next(filter(None, (scope.own(name) for scope in order)), None)
        else:
            found = owner.own(name, line if owner is asker else sys.maxsize)
            found = found or self.at(owner.path.removesuffix("__init__.py") + name)
        if not found:
            raise Unknown
        return found


def python_overrides(root, paths):
    """Return the base of each method that can be judged, if it has one; all as (path, line)."""
    warnings.simplefilter("ignore")
    tree, found = Tree(root, paths), {}
    for scope in (scope for file in tree.files.values() for scope in file.classes()):
        try:
            own, *ancestors = scope.stand_in().__mro__
        except (Unknown, TypeError, ImportError, AttributeError, RecursionError):
            continue
        for name, places in tree.members[own].items():
            holder = next((a for a in ancestors if name in tree.members.get(a, vars(a))), None)
            # Of a getter and its setter, the first stands for both.
            found |= dict.fromkeys(places, tree.members.get(holder, {}).get(name, [])[:1])
    return found
