"""育てている途中の 1 段と、木の育て方の設定。"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import _inputs
from .._inputs import Array, Ints
from .impurity import CRITERIA, Impurity

TIE = 1e-13  # 不純度の差がこれ以下なら、丸め誤差と見なします。


@dataclass(frozen=True)
class Rule:
    """木の育て方。意味は `DecisionTree` と `RandomForest` の引数と同じです。"""

    impurity: Impurity
    max_depth: float
    min_samples_leaf: int
    min_impurity_decrease: float = 0.0
    max_features: int = 1  # random があるとき、ノードごとにくじで引く特徴量の数
    random: "np.random.Generator | None" = None

    @classmethod
    def of(cls, criterion: str, max_depth: int | None, min_samples_leaf: int) -> "Rule":
        """木と森に共通する設定値を検査します。"""
        return cls(
            CRITERIA[_inputs.choice(criterion, "criterion", list(CRITERIA))],
            np.inf if max_depth is None else _inputs.integer(max_depth, "max_depth", 0),
            _inputs.integer(min_samples_leaf, "min_samples_leaf", 1),
        )


class Level(NamedTuple):
    """同じ深さにあるノードと、そこに届いた行。"""

    row: Ints  # 訓練データの行番号
    node: Ints  # その行がいるノード。この段の中での番号です。
    counts: Ints  # (クラス, ノード) ごとの行数
    size: Ints  # ノードごとの行数

    @classmethod
    def of(cls, row: Ints, node: Ints, t: Ints, shape: tuple[int, int]) -> "Level":
        """行の居場所から、クラスごとの個数を数えます。"""
        cell = t.take(row).astype(int) * shape[1] + node
        counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
        return cls(row, node, counts, counts.sum(axis=0))

    def select(self, chosen: Array) -> "Level":
        """chosen が真のノードだけを残し、番号をつけ直します。"""
        (nodes,) = chosen.nonzero()
        if len(nodes) == len(chosen):
            return self
        (kept,) = chosen.take(self.node).nonzero()
        node = (chosen.cumsum() - 1).take(self.node.take(kept))
        return Level(self.row[kept], node, self.counts.take(nodes, 1), self.size[nodes])
