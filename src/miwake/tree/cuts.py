"""特徴量の順に並んだ行の、どこで切るのが最良かを調べます。

すべてのノードの行を、特徴量ごとに 1 本の列につないで、一度に調べます。
列の値（キー）は、上位のビットから順に、ノード、順位、クラスを表します。
"""

import numpy as np

from .._inputs import Array, Floats, Ints
from .level import TIE, Level, Rule
from .ranking import Ranked, integer_type


def _runs(keys: Ints, end: Ints, least: int, mask: int) -> tuple[Ints, Array]:
    """キーの列を同じクラスが続く区間に分け、その先頭と、そこで切れるかを返します。

    区間の途中で切っても端で切るより良くはならないので、端だけを調べれば足ります。
    """
    flat, change = keys.ravel(), np.empty(keys.size + 1, keys.dtype)
    np.bitwise_xor(flat[1:], flat[:-1], out=change[1:-1])  # 1 つ前と違うビット
    change[0] = change[1:].reshape(keys.shape)[:, end - 1] = -1  # ノードの境目
    distinct, border = change.view(f"u{keys.itemsize}") > mask, change & mask != 0
    # 値が同じ行は一緒に動くので、そのまとまりの両端でも区切ります。
    border[1:-1] |= distinct[1:-1] > (distinct[:-2] & distinct[2:])
    if least > 1:  # 葉の行数の下限ちょうどの位置も調べます。
        edges = np.concatenate([[least], end[:-1] + least, end - least])
        border[:-1].reshape(keys.shape)[:, edges] = True
    (position,) = border.nonzero()
    return position, change.take(position[:-1]) > mask


def _candidates(
    keys: Ints, level: Level, least: int, data: Ranked
) -> tuple[Ints, Ints, Floats]:
    """切る位置の候補と、そのノードと、左側に入るクラスごとの個数を返します。"""
    mask = (1 << data.class_bits) - 1
    border, can_cut = _runs(keys, level.size.cumsum(), least, mask)
    cut = border[:-1].compress(can_cut)
    node = (keys.take(cut) >> data.code_bits).astype(int)
    # 各区間の行数を、その区間のクラスの、次の候補の欄に足します。
    cell = (keys.take(border[:-1]) & mask) * np.intp(len(cut) + 1) + can_cut.cumsum()
    dtype = integer_type(keys.size.bit_length())
    counts = np.zeros((data.n_classes, len(cut) + 1), dtype)
    np.add.at(counts.ravel(), cell, (border[1:] - border[:-1]).astype(dtype))
    counts.cumsum(axis=1, dtype=dtype, out=counts)
    # 累積和から、前のノードまでの分を引きます。
    total = np.concatenate([level.counts] * len(keys), axis=1)
    before = (total.cumsum(axis=1) - total).astype(float)
    column = cut // keys.shape[1] * len(level.size) + node
    left = before.take(column, axis=1, mode="wrap")
    return cut, node, np.subtract(counts[:, :-1], left, out=left)


def best_cuts(
    keys: Ints, level: Level, rule: Rule, data: Ranked
) -> tuple[Floats, Ints]:
    """ノードごとに、左右の「行数 × 不純度」の和の最小値と、その位置を返します。"""
    cut, node, left = _candidates(keys, level, rule.min_samples_leaf, data)
    right = level.counts.astype(float).take(node, axis=1, mode="wrap")
    right -= left
    n_left = np.ones(len(left)) @ left  # クラスについての和
    n_right = level.size.astype(float).take(node) - n_left
    after = rule.impurity(left, n_left) + rule.impurity(right, n_right)
    if rule.min_samples_leaf > 1:
        after[np.minimum(n_left, n_right) < rule.min_samples_leaf] = np.inf
    lowest = np.full(len(level.size), np.inf)
    np.minimum.at(lowest, node, after)
    # 最小値と同点の候補のうち、いちばん手前のものを選びます。
    (ties,) = (after <= (lowest + TIE * level.size).take(node)).nonzero()
    first = np.full(len(level.size), keys.size - 1)
    np.minimum.at(first, node[ties], cut[ties])
    return lowest, first
