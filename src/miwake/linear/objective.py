"""最小にする関数と、それを計算する座標。"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import scipy

from .._blocks import row_blocks
from .._inputs import Array, Floats
from . import logistic, softmax
from .logistic import summed_input

MAX_WEIGHTS = 10_000


@dataclass(frozen=True)
class Objective:
    """平均交差エントロピー誤差と L2 の罰則の和。

    入力 x は、z = (x − center) @ transform の形で持ちます。
    変数 v は、z に対する重みを 1 列に並べたものです。
    """

    family: Any  # losses、residuals、curvature を持つもの
    basis: Floats  # v からクラスごとの重みを作る行列
    z: Floats
    t: Array
    center: Floats
    transform: Floats
    penalty: Floats  # 罰則は、傾き s について s @ penalty @ s / 2
    unit: Floats | float = 1.0  # v の 1 目盛りにあたる重み

    @classmethod
    def of(cls, x: Floats, t: Array, n_classes: int, l2: float = 0.0) -> Self:
        """入力をそのままの座標で持ちます。コピーは作りません。"""
        n_rows, n_features = x.shape
        size = (n_features + 1) * (1 if n_classes == 2 else n_classes)
        if size > MAX_WEIGHTS:
            raise ValueError(
                f"重みが {size} 個になり、上限 {MAX_WEIGHTS} を超えています。"
                "列かクラスを減らしてください。"
            )
        family = logistic if n_classes == 2 else softmax
        # ソフトマックスの重みは、クラスについての和が 0 のものに限ります。
        basis = np.eye(1) if n_classes == 2 else scipy.linalg.helmert(n_classes).T
        same = np.eye(n_features)
        return cls(family, basis, x, t, np.zeros(n_features), same, l2 / n_rows * same)

    def standardized(self) -> Self:
        """`of` の座標から、各列の中央値が 0、絶対値が 1 以下の座標に移ります。"""
        sample = np.sort(self.z[:: len(self.z) // 200 + 1], axis=0)
        center, root = sample[len(sample) // 2], np.sqrt(np.diag(self.penalty))
        with np.errstate(over="ignore"):
            z = self.z - center
        spread = np.maximum(z.max(axis=0), -z.min(axis=0))
        z[:, spread <= 4e-16 * abs(center)] = 0  # 丸め誤差しか違わない列は、定数です。
        scale = np.maximum(spread, root)
        scale[scale == 0] = 1
        if scale.max() > 1e300 or scale.min() < 1e-290:
            raise ValueError("値の桁が極端すぎる列があります。単位を変えてください。")
        z /= scale
        transform, penalty = np.diag(1 / scale), np.diag((root / scale) ** 2)
        return replace(self, z=z, center=center, transform=transform, penalty=penalty)

    def whitened(self) -> Self:
        """よく似た列があれば、桁を失わないように、列どうしが直交する座標に移ります。"""
        r = np.sqrt(self.penalty)
        for rows in row_blocks(*self.z.shape):
            stacked = np.vstack([r, self.z[rows] / len(self.z) ** 0.5])
            r = np.asarray(np.linalg.qr(stacked, mode="r"))
        if np.linalg.cond(r / np.linalg.norm(r, axis=0)) < 1e3:
            return self  # 必要もなく列を混ぜると、外れ値のある列がほかの列を乱します。
        turn = np.linalg.inv(r)
        transform, penalty = self.transform @ turn, turn.T @ self.penalty @ turn
        return replace(self, z=self.z @ turn, transform=transform, penalty=penalty)

    def every(self, stride: int) -> Self:
        """行を stride 行おきに間引きます。"""
        if stride == 1:
            return self
        return replace(self, z=self.z[::stride].copy("K"), t=self.t[::stride].copy())

    @property
    def size(self) -> int:
        """変数の個数。"""
        return self.basis.shape[1] * (self.z.shape[1] + 1)

    def unpack(self, v: Floats) -> Floats:
        """v を、クラスごとの重みを行に持つ行列にします。"""
        return (
            self.basis @ v.reshape(*v.shape[:-1], self.basis.shape[1], -1) * self.unit
        )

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
        return (w / self.unit).ravel()

    @cached_property
    def _blocks(self) -> list[tuple[Floats, Array]]:
        width = 4 * len(self.basis) + self.z.shape[1] // 16
        return [(self.z[rows], self.t[rows]) for rows in row_blocks(len(self.z), width)]

    def evaluate(self, v: Floats) -> tuple[float, Floats]:
        """値と勾配を返します。"""
        w, n = self.unpack(v), len(self.z)
        slopes, intercepts = n * (w[:, :-1] @ self.penalty), 0.0
        loss = np.vdot(slopes, w[:, :-1]) / 2
        for z, t in self._blocks:
            a = summed_input(w, z)
            loss += self.family.losses(a, t).sum()
            residual = self.family.residuals(a, t)
            slopes += residual @ z
            intercepts += residual.sum(axis=1, keepdims=True)
        gradient = self.basis.T @ np.concatenate([slopes, intercepts], axis=1)
        return loss / n, (gradient * self.unit).ravel() / n

    def typical(self) -> Floats:
        """各列の 0 でない値の、外れ値に左右されない大きさを返します。"""
        sizes = (abs(column[column != 0]) for column in self.z.T)
        return np.array([np.median(size) if len(size) else 1.0 for size in sizes])

    def is_balanced(self, v: Floats) -> bool:
        """勾配のどの成分でも、各行の寄与が打ち消し合っているかを返します。"""
        w, z = self.unpack(v), logistic.with_ones(self.z)
        residual = self.family.residuals(summed_input(w, self.z), self.t) / len(z)
        pull = np.pad(w[:, :-1] @ self.penalty, [(0, 0), (0, 1)])
        slack = 1e-4 * abs(residual) @ abs(z) + 1e-8 * np.append(self.typical(), 1)
        return bool(np.all(abs(residual @ z + pull) <= slack))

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
        for _ in range(2):  # 列と行を、順に v の並びへ移します。
            turned = self.basis.T @ matrix.reshape(-1, *w.shape) * self.unit
            matrix = turned.reshape(-1, self.size).T
        return matrix
