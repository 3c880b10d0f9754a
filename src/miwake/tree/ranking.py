"""特徴量を順位に置き換えます。分割の良さは、値の順序だけで決まるからです。"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .._inputs import Floats, Ints
from .level import Level


def integer_type(bits: int) -> type[np.integer]:
    """bits ビットの値が入る整数型を返します。小さい型ほど速く整列できます。"""
    return np.int32 if bits < 32 else np.int64


@dataclass(frozen=True)
class Ranked:
    """順位に直した訓練データ。"""

    codes: Ints  # (D, N)。上位のビットが順位、下位のビットがクラス
    values: Floats  # 特徴量 j の順位 r の値は values[offsets[j] + r]
    offsets: Ints
    t: Ints
    n_classes: int
    class_bits: int
    code_bits: int

    @classmethod
    def of(cls, x: Floats, t: Ints, n_classes: int) -> Self:
        """各列の値に、小さいほうから 0, 1, … の順位をつけます。"""
        class_bits = (n_classes - 1).bit_length()
        codes = np.empty(x.T.shape, integer_type(len(x).bit_length() + class_bits))
        values = []
        for j, column in enumerate(x.T):
            distinct, codes[j] = np.unique(column, return_inverse=True)
            values.append(distinct)
        codes <<= class_bits
        codes |= t
        sizes = [len(distinct) for distinct in values]
        code_bits = (max(sizes) - 1).bit_length() + class_bits
        offsets = np.cumsum(sizes) - sizes
        return cls(
            codes, np.concatenate(values), offsets, t, n_classes, class_bits, code_bits
        )

    def at(self, feature: Ints, level: Level) -> Ints:
        """各行について、その行のノードが選んだ特徴量のコードを返します。"""
        start = (feature * len(self.t)).take(level.node, axis=-1)
        return self.codes.take(start + level.row)

    def threshold(self, feature: Ints, below: Ints, above: Ints) -> Floats:
        """2 つのコードが表す値の中点を返します。下の値以上、上の値未満です。"""
        low, high = (
            self.values[self.offsets[feature] + (code >> self.class_bits)]
            for code in (below, above)
        )
        middle = low / 2 + high / 2  # 先に足すと、あふれることがあります。
        middle = np.where((low <= middle) & (middle < high), middle, low)
        # 43.349999999999994 は、読みやすい 43.35 に直します。
        digits = 14 - np.floor(np.log10(abs(middle).clip(1e-8, 1e14)))
        scale = np.where(abs(middle) < 1e14, 10**digits, 1)
        tidy = np.round(middle * scale) / scale
        close = abs(tidy - middle) <= 1e-15 * abs(middle)
        return np.where(close & (low <= tidy) & (tidy < high), tidy, middle)
