"""特徴量の順に並んだ行の、どこで切るのが最良かを調べます。

いくつものノードの行を 1 本の配列につなぎ、すべてのノードを一度に調べます。
配列の値（キー）は、上位のビットから順に、ノード、順位、クラスを表します。
"""

import numpy as np

from .._inputs import Floats, Ints, Labels
from .level import TIE, Rule


def _runs(keys: Ints, end: Ints, least: int, mask: int) -> tuple[Ints, Labels]:
    """キーの列を同じクラスが続く区間に分け、境目の位置と、そこで切れるかを返します。

    区間の途中で切っても端で切るより良くはならないので、境目だけを調べれば足ります。
    """
    change = np.empty(len(keys) + 1, keys.dtype)
    np.bitwise_xor(keys[1:], keys[:-1], out=change[1:-1])  # 隣と違うビット
    change[0] = change[end] = 2 * mask + 1
    distinct, border = change > mask, change & mask != 0
    # 値が同じ行は一緒に動くので、そのまとまりの両端も境目にします。
    border[1:-1] |= distinct[1:-1] > (distinct[:-2] & distinct[2:])
    if least > 1:  # 葉の行数の下限ちょうどの位置も調べます。
        border[least] = border[end[:-1] + least] = border[end - least] = True
    (position,) = border.nonzero()
    return position, distinct.take(position[1:])


def _candidates(
    keys: Ints, total: Ints, end: Ints, least: int, mask: int
) -> tuple[Ints, Ints, Ints]:
    """切る位置の候補と、各ノードの最初の候補の番号と、候補の左側の個数を返します。"""
    border, can_cut = _runs(keys, end, least, mask)
    cut = border[1:].compress(can_cut)
    first = np.zeros_like(end)
    first[1:] = cut.searchsorted(end[:-1], "right")
    # 各区間の行数を、その区間のクラスの、次の候補の欄に足します。
    cell = (keys.take(border[:-1]) & mask) * np.intp(len(cut))
    cell[1:] += can_cut[:-1].cumsum()
    counts = np.zeros((len(total), len(cut)), int)
    counts[:, first[1:]] = -total[:, :-1]  # 累積和を、ノードごとに 0 に戻します。
    np.add.at(counts.ravel(), cell, border[1:] - border[:-1])
    return cut, first, counts.cumsum(axis=1, out=counts)


def best_cuts(keys: Ints, total: Ints, mask: int, rule: Rule) -> tuple[Floats, Ints]:
    """ノードごとに、左右の「行数 × 不純度」の和の最小値と、その位置を返します。"""
    size, least = total.sum(axis=0), rule.min_samples_leaf
    end = size.cumsum()
    cut, first, left = _candidates(keys, total, end, least, mask)
    repeats = np.concatenate([first[1:], [len(cut)]]) - first
    right = total.repeat(repeats, axis=1)
    right -= left
    n_right = end.repeat(repeats) - cut
    n_left = size.repeat(repeats) - n_right
    after = rule.impurity(left, n_left) + rule.impurity(right, np.maximum(n_right, 1))
    after[np.minimum(n_left, n_right) < least] = np.inf
    lowest = np.minimum.reduceat(after, first)
    (ties,) = (after <= (lowest + TIE * size).repeat(repeats)).nonzero()
    return lowest, cut[ties[ties.searchsorted(first)]]
