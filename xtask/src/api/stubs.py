"""Prints the public items of a Python package, one on a line, from its stubs and source.

An optional keyword, a value of a `Literal` alias and a key of a `TypedDict` each have a line of
their own, so that one more of them changes no other line.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

# These only serve the implementation.
UNLISTED = {"__all__", "__del__"}


def is_public(name: str) -> bool:
    return name not in UNLISTED and (not name.startswith("_") or name.endswith("__"))


def function(path: str, node: ast.FunctionDef) -> Iterator[str]:
    marks = "".join(f" @{ast.unparse(mark)}" for mark in node.decorator_list)
    keywords = list(zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True))
    for keyword, default in keywords:
        if default:
            yield f"{path}(*, {ast.unparse(keyword)} = {ast.unparse(default)})"
    required = [keyword for keyword, default in keywords if not default]
    fixed = {**vars(node.args), "kwonlyargs": required, "kw_defaults": [None] * len(required)}
    result = ast.unparse(node.returns) if node.returns else "Any"
    yield f"{path}({ast.unparse(ast.arguments(**fixed))}) -> {result}{marks}"


def alternatives(kind: ast.expr) -> Iterator[str]:
    match kind:
        case ast.BinOp(left, ast.BitOr(), right):
            yield from alternatives(left)
            yield from alternatives(right)
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(values)):
            yield from map(ast.unparse, values)
        case _:
            yield ast.unparse(kind)


class Module:
    def __init__(self, file: Path) -> None:
        self.body = ast.parse(file.read_text()).body
        self.classes = {node.name: node for node in self.body if isinstance(node, ast.ClassDef)}

    def items(self, owner: str, body: list[ast.stmt]) -> Iterator[str]:
        for node in body:
            match node:
                case ast.FunctionDef(name) if is_public(name):
                    yield from function(f"{owner}.{name}", node)
                case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                    yield from (f"{owner}.{name} may be {kind}" for kind in alternatives(value))
                case ast.AnnAssign(ast.Name(name), kind) if is_public(name):
                    yield f"{owner}.{name}: {ast.unparse(kind)}"
                case ast.ClassDef(name, [ast.Name("TypedDict")]):
                    yield from self.items(f"{owner}.{name}", node.body)
                case ast.ClassDef(name) if is_public(name):
                    bases = [base for base in map(ast.unparse, node.bases) if is_public(base)]
                    yield f"{owner}.{name} is a class({', '.join(bases)})"
                    yield from self.members(f"{owner}.{name}", node)

    def members(self, owner: str, node: ast.ClassDef) -> Iterator[str]:
        """Those of a private base count as the class's own."""
        yield from self.items(owner, node.body)
        for base in map(ast.unparse, node.bases):
            if not is_public(base):
                yield from self.members(owner, self.classes[base])

    def exports(self) -> list[str]:
        for node in self.body:
            match node:
                case ast.Assign([ast.Name("__all__")], names):
                    return list(ast.literal_eval(names))
        return []


def package(folder: Path) -> Iterator[str]:
    """The package's own names, which `_native` defines, and those of each module that it exports."""
    native = Module(folder / "_native.pyi")
    own = list(native.items(folder.name, native.body))
    for name in Module(folder / "__init__.py").exports():
        path = f"{folder.name}.{name}"
        if file := next(folder.glob(f"{name}.py*"), None):
            module = Module(file)
            yield from module.items(path, module.body)
        else:
            yield from (line for line in own if line.removeprefix(path)[0] in " .:(")


if __name__ == "__main__":
    print(*package(Path(sys.argv[1])), sep="\n")
