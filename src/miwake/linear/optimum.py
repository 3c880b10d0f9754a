"""最小点を求める手順。速く近づき、疑わしいときだけ原因を調べます。"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from .. import _inputs
from .._inputs import Floats, Ints
from ..errors import ConvergenceError
from .diagnosis import refuse_collinear, refuse_separated
from .newton import STALLED, newton
from .objective import Objective
from .quasi_newton import quasi_newton


def _attempts(raw: Objective) -> Iterator[tuple[Objective, int]]:
    """座標と標本の間隔の組を、手間の少ない順に返します。"""
    stride = int(np.clip(len(raw.z) / (300 * raw.size**0.5), 1, 16))
    yield raw, stride
    standardized = raw.standardized()
    yield standardized, stride
    if stride > 1:
        yield standardized, 1


def find_optimum(
    raw: Objective, diagnose: Callable[[Objective], None] | None = None
) -> tuple[Objective, Floats]:
    """最小点 v を、それを表す座標とともに返します。

    準ニュートン法で求まらなければ、diagnose を呼んでから、ニュートン法で解きます。
    """
    doubts = ConvergenceError, FloatingPointError, np.linalg.LinAlgError
    for objective, stride in _attempts(raw):
        with suppress(*doubts), np.errstate(all="raise", under="ignore"):
            return quasi_newton(objective, stride)
    if diagnose:
        diagnose(objective)
    objective = objective.whitened()
    v = newton(objective, np.zeros(objective.size))[-1]
    if not objective.is_balanced(v):  # 桁違いの値で、ヘッセ行列が精度を失っています。
        raise ConvergenceError(STALLED)
    return objective, v


def fit_weights(
    x: Floats, t: Ints, n_classes: int, names: list[str], l2: float = 0.0
) -> tuple[Objective, Floats]:
    """ロジスティック回帰の最小点を求めます。1 つに定まらなければ断ります。"""
    _inputs.several_classes(n_classes)

    def diagnose(objective: Objective) -> None:
        refuse_collinear(objective, x, names)
        refuse_separated(objective, n_classes, names)

    return find_optimum(Objective.of(x, t, n_classes, l2), None if l2 else diagnose)
