"""最小にする関数。入力の原点と単位をそろえた座標で計算します。"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import scipy

from .._blocks import row_blocks
from .._inputs import Floats, Labels
from . import logistic, softmax
from .logistic import summed_input

MAX_WEIGHTS = 10_000


@dataclass(frozen=True)
class Objective:
    """平均交差エントロピー誤差と L2 の罰則の和。

    変数 v は、この座標での重みを 1 列に並べたものです。
    """

    family: Any  # losses、residuals、curvature を持つもの
    basis: Floats  # v からクラスごとの重みを作る行列
    z: Floats  # 入力 (x - center) @ transform
    t: Labels
    center: Floats
    transform: Floats
    penalty: Floats  # 罰則は、傾き s について s @ penalty @ s / 2

    @classmethod
    def of(cls, x: Floats, t: Labels, n_classes: int, l2: float = 0.0) -> Self:
        """各列を、中央値が 0、絶対値が 1 以下になるように直します。"""
        n_rows, n_features = x.shape
        # ソフトマックスの重みは、クラスについての和が 0 のものに限ります。
        family = logistic if n_classes == 2 else softmax
        basis = np.ones((1, 1)) if n_classes == 2 else scipy.linalg.helmert(n_classes).T
        if (size := len(basis) * (n_features + 1)) > MAX_WEIGHTS:
            raise ValueError(
                f"重みが {size} 個になり、上限 {MAX_WEIGHTS} を超えています。"
                "列かクラスを減らしてください。"
            )
        sample = np.sort(x[:: n_rows // 200 + 1], axis=0)
        center, z = sample[len(sample) // 2], np.empty(x.shape, order="F")
        scale = np.maximum(1e-9 * abs(center), np.sqrt(l2 / n_rows))
        with np.errstate(over="ignore"):
            for rows in row_blocks(n_rows, n_features):
                np.subtract(x[rows].T, center[:, None], out=z[rows].T)
                scale = np.maximum(scale, abs(z[rows]).max(axis=0))
        scale[scale == 0] = 1
        if scale.max() > 1e300 or scale.min() < 1e-290:
            raise ValueError("値の桁が極端すぎる列があります。単位を変えてください。")
        z *= 1 / scale
        penalty = np.diag((np.sqrt(l2 / n_rows) / scale) ** 2)
        return cls(family, basis, z, t, center, np.diag(1 / scale), penalty)

    @property
    def size(self) -> int:
        """変数の個数。"""
        return self.basis.shape[1] * (self.z.shape[1] + 1)

    def every(self, stride: int) -> Self:
        """行を stride 行おきに間引きます。"""
        z = np.asfortranarray(self.z[::stride])
        return replace(self, z=z, t=self.t[::stride])

    def whitened(self) -> Self:
        """列どうしが直交する座標に移ります。よく似た列があっても桁を失いません。"""
        stacked = np.vstack([self.z / np.sqrt(len(self.z)), np.sqrt(self.penalty)])
        turn = np.linalg.inv(np.linalg.qr(stacked, mode="r"))
        return replace(
            self,
            z=(turn.T @ self.z.T).T,
            transform=self.transform @ turn,
            penalty=turn.T @ self.penalty @ turn,
        )

    def unpack(self, v: Floats) -> Floats:
        """v を、クラスごとの重みを行に持つ行列にします。"""
        return self.basis @ v.reshape(*v.shape[:-1], self.basis.shape[1], -1)

    def weights(self, v: Floats, origin: Floats | float = 0.0) -> Floats:
        """v を、入力 x − origin に対する重みに戻します。"""
        w = self.unpack(v)
        w[..., :-1] = w[..., :-1] @ self.transform.T
        w[..., -1] += w[..., :-1] @ (origin - self.center)
        return w

    def variables(self, w: Floats, origin: Floats | float = 0.0) -> Floats:
        """`weights` の逆です。入力 x − origin に対する重みを v に直します。"""
        w = self.basis.T @ np.atleast_2d(w)
        w[:, -1] -= w[:, :-1] @ (origin - self.center)
        w[:, :-1] = np.linalg.solve(self.transform, w[:, :-1].T).T
        return w.ravel()

    def evaluate(self, v: Floats) -> tuple[float, Floats]:
        """値と勾配を返します。"""
        w = self.unpack(v)
        loss, gradient = 0.0, np.zeros_like(w)
        for rows in row_blocks(len(self.z), sum(w.shape)):
            z, t = self.z[rows], self.t[rows]
            a = summed_input(w, z)
            loss += self.family.losses(a, t).sum()
            error = self.family.residuals(a, t)
            gradient[:, :-1] += error @ z
            gradient[:, -1] += error.sum(axis=1)
        pull = w[:, :-1] @ self.penalty
        loss = loss / len(self.z) + np.vdot(pull, w[:, :-1]) / 2
        gradient /= len(self.z)
        gradient[:, :-1] += pull
        return loss, (self.basis.T @ gradient).ravel()

    def hessian(self, v: Floats) -> Floats:
        """ヘッセ行列を返します。"""
        w = self.unpack(v)
        matrix = np.zeros((w.size, w.size))
        for rows in row_blocks(len(self.z), w.size):
            z = self.z[rows]
            matrix += self.family.curvature(summed_input(w, z), z)
        matrix /= len(self.z)
        blocks = matrix.reshape(*w.shape, *w.shape)
        for k in range(len(w)):
            blocks[k, :-1, k, :-1] += self.penalty
        for _ in range(2):  # 行と列を、順に v の並びへ移します。
            matrix = (
                (self.basis.T @ matrix.reshape(len(w), -1)).reshape(self.size, -1).T
            )
        return matrix
