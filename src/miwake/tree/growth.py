"""木を 1 段ずつ育てます。"""

import numpy as np

from .._inputs import Ints
from .level import TIE, Level, Rule
from .nodes import Tree
from .ranking import Ranked
from .split import best_splits


def grow(data: Ranked, rule: Rule, samples: Ints) -> Tree:
    """samples の各行に並んだ行番号から、1 本ずつ木を育てます。根は先頭に並びます。"""
    n_nodes, row = len(samples), samples.ravel()
    node = np.arange(n_nodes).repeat(samples.shape[1])
    counts, splits, first = [], [], 0
    while n_nodes:
        level = Level.of(row, node, data.t, (data.n_classes, n_nodes))
        counts.append(level.counts)
        mixed = level.counts.max(axis=0) < level.size  # 純粋なノードは葉にします。
        mixed &= level.size >= 2 * rule.min_samples_leaf
        if len(counts) > rule.max_depth or not mixed.any():
            break
        level = level.select(mixed)
        after, *split = best_splits(data, level, rule)
        gain = (rule.impurity(level.counts, level.size) - after) / samples.shape[1]
        good = gain >= rule.min_impurity_decrease - TIE
        level = level.select(good)
        found = np.array([first + mixed.nonzero()[0], *split]).compress(good, axis=1)
        splits.append(found)
        _, feature, below, _ = found
        goes_right = data.at(feature, level) > below.take(level.node)
        row, node = level.row, 2 * level.node + goes_right
        first, n_nodes = first + n_nodes, 2 * len(feature)
    return _assemble(data, counts, splits)


def _assemble(data: Ranked, counts: list[Ints], splits: list[Ints]) -> Tree:
    """段ごとの記録を、1 組の配列にまとめます。"""
    table = np.concatenate(counts, axis=1).T.copy()
    size, n_roots = len(table), counts[0].shape[1]
    tree = Tree(np.zeros(size, int), np.full(size, np.inf), np.arange(size), table)
    if splits:
        parents, feature, below, above = np.concatenate(splits, axis=1)
        tree.feature[parents] = feature
        tree.threshold[parents] = data.threshold(feature, below, above)
        tree.left[parents] = np.arange(n_roots, size, 2)
    return tree
