"""What can be told of a Python file without running it."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

_OF_A_PLAYER = {"pstand", "choose_bet", "choose_play"}
_OF_A_DESIGN = {"Player", "Component", "Elaboratable", "elaborate", "choose_bet", "choose_play"}


def parse(text: str) -> ast.Module | None:
    """None if Python can't read it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_player(tree: ast.Module) -> bool:
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    if any("Player" in _names(base) for each in classes for base in each.bases):
        return True
    return any(name.lower() in _OF_A_PLAYER for name in (*_names(tree), *strings(tree)))


def may_hold_a_design(tree: ast.Module, folder: Path) -> bool:
    """It speaks of a design's parts, or has a class that may inherit them."""
    if _names(tree) & _OF_A_DESIGN:
        return True
    if not any(isinstance(node, ast.ClassDef) and node.bases for node in ast.walk(tree)):
        return False
    packages = {module.partition(".")[0] for _, module, _ in imports(tree)}
    return bool(packages & {"amaranth", "blackjack_hdl", *(file.stem for file in folder.iterdir())})


def imports(tree: ast.Module) -> Iterator[tuple[int, str, int]]:
    """Each module that it may import: the leading dots, the dotted name and the line."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((0, alias.name, node.lineno) for alias in names)
            case ast.ImportFrom(module, names, level):
                for alias in names:
                    yield level, f"{module}.{alias.name}" if module else alias.name, node.lineno


def strings(tree: ast.Module) -> dict[str, int]:
    """Each string that it spells out, and a line where it does."""
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {node.value: node.lineno for node in constants if isinstance(node.value, str)}


def _names(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.Attribute(attr=name) | ast.FunctionDef(name):
                names.add(name)
            case ast.alias(name):
                names.add(name)
    return names
