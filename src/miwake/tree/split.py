"""1 つの段のすべてのノードについて、最良の特徴量と切る位置を選びます。"""

from typing import NamedTuple

import numpy as np

from .._blocks import blocks
from .._inputs import Floats, Ints
from .cuts import best_cuts
from .level import TIE, Level, Rule
from .ranking import Ranked, integer_type


class Splits(NamedTuple):
    """ノードごとの最良の分割。"""

    after: Floats  # 左右の「行数 × 不純度」の和。分割できなければ無限大
    feature: Ints
    below: Ints  # 左の子でいちばん大きい値のコード
    above: Ints  # 右の子でいちばん小さい値のコード


def best_splits(data: Ranked, level: Level, rule: Rule) -> Splits:
    """各ノードの最良の分割を返します。同点なら、先に調べた特徴量を選びます。"""
    features = np.arange(len(data.codes))[:, None]
    if rule.random is None:
        return _among(data, level, rule, features)
    shuffled = rule.random.permuted(features.repeat(len(level.size), axis=1), axis=0)
    splits = _among(data, level, rule, shuffled[: rule.max_features])
    # くじで引いた特徴量では分割できないノードは、残りから引き直します。
    for j in range(rule.max_features, len(features), rule.max_features):
        stuck = splits.after == np.inf
        if not stuck.any():
            break
        drawn = shuffled[j : j + rule.max_features, stuck]
        retried = _among(data, level.select(stuck), rule, drawn)
        for old, new in zip(splits, retried, strict=True):
            old[stuck] = new
    return splits


def _among(data: Ranked, level: Level, rule: Rule, features: Ints) -> Splits:
    """features から選びます。形は (候補, ノード) か、共通の (候補, 1) です。"""
    n_nodes = len(level.size)
    dtype = integer_type((n_nodes - 1).bit_length() + data.code_bits)
    prefix = level.node.astype(dtype) << data.code_bits
    mask = (1 << data.code_bits) - 1
    for part in blocks(len(features), len(prefix)):
        if rule.random is None:
            keys = data.codes[part].take(level.row, axis=1) | prefix
        else:
            keys = data.at(features[part], level) | prefix
        keys.sort(axis=1)  # ノードごとに、特徴量の小さい順に並びます。
        after, cut = best_cuts(keys, level, rule, data)
        feature = part.start + cut // len(prefix)
        if rule.random is not None:
            feature = features[feature, np.arange(n_nodes)]
        new = Splits(after, feature, keys.take(cut - 1) & mask, keys.take(cut) & mask)
        if part.start == 0:
            best = new
        else:
            better = after < best.after - TIE * level.size
            best = Splits(
                *(np.where(better, *pair) for pair in zip(new, best, strict=True))
            )
    return best
