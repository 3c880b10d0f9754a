"""最小点を求める手順。速く近づき、疑わしいときだけ原因を調べます。"""

from collections.abc import Callable

import numpy as np

from .. import _inputs
from .._inputs import Floats, Ints
from ..errors import ConvergenceError
from .diagnosis import refuse_collinear, refuse_separated
from .newton import newton, quasi_newton
from .objective import Objective


def _inverse(matrix: Floats) -> Floats:
    """逆行列を返します。ほぼ平らな方向があれば LinAlgError になります。"""
    np.linalg.cholesky(matrix - 1e-10 * np.eye(len(matrix)))
    return np.linalg.inv(matrix)


def _from_sample(objective: Objective, stride: int) -> Floats:
    """間引いた行で最小点とヘッセ行列を見積もり、すべての行で仕上げます。"""
    sample, start = objective.every(stride), np.zeros(objective.size)
    v = quasi_newton(sample, start, _inverse(sample.hessian(start)), tol=1e-3)
    inverse = _inverse(sample.hessian(v))
    step = inverse @ sample.evaluate(v)[1]
    # 分離していると、ニュートン法の 1 歩は入力総和をいつまでも 1 以上動かします。
    # 一部の行だけでも分離していなければ、全体も分離していません。
    if 2 * abs(sample.unpack(step)).sum(axis=1).max() > 0.5:
        raise ConvergenceError
    return quasi_newton(objective, v - step, inverse, tol=1e-8)


def find_optimum(
    objective: Objective, diagnose: Callable[[], None] | None = None
) -> tuple[Objective, Floats]:
    """最小点 v を、それを表す座標とともに返します。

    すんなり求まらないときは、diagnose を呼んでからニュートン法で解き直します。
    """
    stride = min(len(objective.z) // (50 * objective.size + 500), 16)
    for attempt in [stride, 1] if stride > 1 else [1]:
        try:
            return objective, _from_sample(objective, attempt)
        except (ConvergenceError, np.linalg.LinAlgError):
            continue
    if diagnose:
        diagnose()
    objective = objective.whitened()
    return objective, newton(objective, np.zeros(objective.size))[-1]


def fit_weights(
    x: Floats, t: Ints, n_classes: int, names: list[str], l2: float = 0.0
) -> tuple[Objective, Floats]:
    """ロジスティック回帰の最小点を求めます。1 つに定まらなければ断ります。"""
    _inputs.several_classes(n_classes)
    objective = Objective.of(x, t, n_classes, l2)

    def diagnose() -> None:
        refuse_collinear(objective, x, names)
        refuse_separated(objective, n_classes, names)

    return find_optimum(objective, diagnose if l2 == 0 else None)
