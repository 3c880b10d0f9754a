"""ニュートン法。"""

from collections.abc import Callable

import numpy as np
import scipy

from .._inputs import Floats
from ..errors import ConvergenceError
from .objective import Objective

Direction = Callable[[Floats, Floats], Floats]  # (今の点, 勾配) → 次の 1 歩


def descend(
    objective: Objective, w: Floats, direction: Direction, tol: float, limit: int
) -> list[Floats]:
    """歩幅が tol を下回るまで進み、通った点を返します。"""
    path = [w]
    loss, gradient = objective.evaluate(w)
    for _ in range(limit):
        step = direction(w, gradient)
        if (abs(step) <= tol * (1 + abs(w))).all():
            return [*path, w + step]
        if not abs(step).max() < 1e100:
            break
        ceiling = loss + 1e-14 * (1 + loss)  # 丸め誤差の分は許します。
        loss, gradient = objective.evaluate(w + step)
        while loss > ceiling:  # 誤差が増えるなら、歩幅を半分にします。
            step /= 2
            loss, gradient = objective.evaluate(w + step)
        w = w + step
        path.append(w)
    raise ConvergenceError(STALLED)


def newton(objective: Objective, start: Floats) -> list[Floats]:
    """ニュートン法で最小点まで進み、通った点を返します。"""

    def direction(w: Floats, gradient: Floats) -> Floats:
        # H @ step = -gradient を、桁の違う成分に強いコレスキー分解で解きます。
        factor = scipy.linalg.cho_factor(objective.hessian(w))
        return scipy.linalg.cho_solve(factor, -gradient)

    try:
        return descend(objective, start, direction, tol=1e-6, limit=1000)
    except np.linalg.LinAlgError:
        raise ConvergenceError(STALLED) from None


STALLED = (
    "ニュートン法が収束しませんでした。確率が 0 か 1 に張りついています。"
    "初期値を 0 に近づけるか、極端な値を見直すか、l2 を大きくしてください。"
)
