"""重みが 1 つに定まらない 2 つの原因、共線性と分離を見つけます。"""

import numpy as np
import scipy

from .._inputs import Floats, Ints
from ..errors import SeparationError
from .logistic import with_ones
from .objective import Objective


def _listed(names: list[str], chosen: Floats) -> str:
    picked = [f"「{names[j]}」" for j in np.flatnonzero(chosen)]
    return "".join(picked[:10]) + ("など" if len(picked) > 10 else "")


def _rounding(column: Floats) -> float:
    """列の値に含まれうる丸め誤差の大きさを返します。"""
    if np.all(column == column.round()) and abs(column).max() <= 2**53:
        return 0.0
    with np.errstate(over="ignore"):
        single = np.all(column == column.astype(np.float32))
    return np.finfo(np.float32 if single else float).eps * abs(column).max()


def refuse_collinear(objective: Objective, x: Floats, names: list[str]) -> None:
    """ほかの列と定数から、丸め誤差の範囲で作れてしまう列があれば断ります。"""
    noise = np.array([_rounding(column) for column in x.T])
    noise = np.maximum(noise * np.diag(objective.transform), 1e-13)
    r = np.linalg.qr(objective.z - objective.z.mean(axis=0), mode="r")
    r /= noise * np.sqrt(len(x))  # 各列を、その丸め誤差を 1 とする単位で測ります。
    _, sizes, directions = np.linalg.svd(r)
    null = abs(directions[np.count_nonzero(sizes > 1) :])
    if len(null):
        # 誤差より大きく寄与する列と、それ自体が定数の列を挙げます。
        involved = ((null * np.linalg.norm(r, axis=0) > 3) | (null > 0.5)).any(axis=0)
        raise ValueError(
            f"列{_listed(names, involved)}は、定数であるか互いから計算できるため、"
            "重みが 1 つに定まりません（共線性）。"
            "余分な列を除くか、l2 を正の値にしてください。"
        )


def _separating_weights(z: Floats, t: Ints, n_classes: int) -> Floats | None:
    """どの行でも正解の入力総和が負けない、0 でない重みを線形計画法で探します。

    制約は行とクラスの組の数だけあるので、破られたものだけを足していきます。
    """
    one_hot, everyone = np.eye(n_classes), np.arange(len(t))
    # 正解とほかのクラスの、入力総和の差の合計を最大にします。
    total = [z[t == k].sum(axis=0) for k in range(n_classes)]
    goal = (n_classes * np.array(total) - z.sum(axis=0))[1:].ravel()
    active = np.zeros((len(t), n_classes), dtype=bool)
    while True:
        row, rival = np.nonzero(active)
        signs = (one_hot[rival] - one_hot[t[row]])[:, 1:, None]
        constraints = (signs * z[row, None]).reshape(len(row), len(goal))
        # 1e5 倍するのは、ソルバーが見逃す誤差を丸め誤差の近くまで狭めるためです。
        result = scipy.optimize.linprog(
            -goal, 1e5 * constraints, np.zeros(len(row)), bounds=(-1, 1)
        )
        if not result.success:
            return None
        w = np.vstack([np.zeros(z.shape[1]), result.x.reshape(n_classes - 1, -1)])
        a = z @ w.T
        margins = a[everyone, t, None] - a
        broken = np.flatnonzero((margins < -1e-12) & ~active)
        if len(broken) == 0:
            return w if margins.min() > -1e-11 and margins.max() > 1e-7 else None
        worst = np.argsort(margins.flat[broken])[: 50 + 2 * len(goal)]
        active.flat[broken[worst]] = True


def refuse_separated(objective: Objective, n_classes: int, names: list[str]) -> None:
    """クラスが完全分離か準完全分離していれば断ります。"""
    # 外れ値に引きずられないように、列と行の大きさをそろえます。
    z = with_ones(objective.z / objective.typical())
    z /= abs(z).max(axis=1, keepdims=True)
    w = _separating_weights(z, objective.t, n_classes)
    if w is not None:
        slopes = abs(w[:, :-1]).max(axis=0)
        raise SeparationError(
            f"列{_listed(names, slopes > 1e-6 * slopes.max())}でクラスが分離している"
            "ため、重みが限りなく大きくなります。"
            "LogisticRegression(l2=1.0) のように正則化してください。"
        )
