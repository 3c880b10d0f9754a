"""木と、1 つの行がたどる道を、文字で表します。"""

from itertools import pairwise

from .._inputs import Floats
from .nodes import Tree


def number(value: float) -> str:
    """読み戻すと同じ値になる、いちばん短い表記を返します。"""
    return repr(float(value)).removesuffix(".0")


def _condition(tree: Tree, node: int, right: bool, features: list[str]) -> str:
    sign = ">" if right else "≦"
    return f"{features[tree.feature[node]]} {sign} {number(tree.threshold[node])}"


def _contents(tree: Tree, node: int, classes: list[str]) -> str:
    pairs = zip(classes, tree.counts[node], strict=True)
    text = "、".join(f"{name}: {count}" for name, count in pairs)
    verdict = f" → {classes[tree.counts[node].argmax()]}" if tree.is_leaf[node] else ""
    return f"（{text}）{verdict}"


def outline(tree: Tree, features: list[str], classes: list[str]) -> str:
    """ノードを 1 行に 1 つずつ、深さに応じて字下げして並べます。"""
    lines, stack = [], [(0, "全体", "")]
    while stack:
        node, heading, indent = stack.pop()
        lines.append(heading + _contents(tree, node, classes))
        if not tree.is_leaf[node]:
            for right, branch, rail in [(True, "└ ", "  "), (False, "├ ", "│ ")]:
                heading = indent + branch + _condition(tree, node, right, features)
                stack.append((tree.left[node] + right, heading, indent + rail))
    return "\n".join(lines)


def route(
    tree: Tree, row: Floats, leaf: int, features: list[str], classes: list[str]
) -> str:
    """根から葉 leaf までの判定を、1 段に 1 文ずつ並べます。"""
    path, lines = tree.path_to(leaf), []
    for node, child in pairwise(path):
        right = child > tree.left[node]
        lines.append(
            f"{_condition(tree, node, right, features)}"
            f"（値は {number(row[tree.feature[node]])}）なので、"
            f"{'右' if right else '左'}へ進みます。"
        )
    return "\n".join([*lines, f"葉に着きました{_contents(tree, leaf, classes)}"])
