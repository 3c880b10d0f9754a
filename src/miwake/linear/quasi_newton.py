"""準ニュートン法。ヘッセ行列は一部の行で見積もり、あとは勾配の変化で補います。"""

from dataclasses import replace

import numpy as np

from .._inputs import Floats
from ..errors import ConvergenceError
from . import logistic
from .newton import descend
from .objective import Objective

MEMORY = 5  # 覚えておく歩数


def _lbfgs(
    objective: Objective, start: Floats, inverse: Floats, rough: bool
) -> tuple[Floats, Floats]:
    """L-BFGS 法で進み、着いた点と、その 1 歩手前での勾配を返します。

    inverse はヘッセ行列の逆行列の見積もりです。1 クラス分なら、全クラスに使います。
    rough なら、その大きさも直しながら、最小点の近くまでだけ進みます。
    """
    visited: list[tuple[Floats, Floats]] = []
    changes: list[tuple[Floats, Floats, float]] = []

    def solve(vector: Floats) -> Floats:
        return vector.reshape(-1, len(inverse)).dot(inverse).ravel()

    def direction(w: Floats, gradient: Floats) -> Floats:
        if visited:
            s, y = w - visited[-1][0], gradient - visited[-1][1]
            if (bend := float(s.dot(y))) > 0:
                changes.append((s, y, bend))
        visited.append((w, gradient))
        step, shares, recent = -gradient, [], changes[-MEMORY:]
        for s, y, bend in reversed(recent):
            shares.append(s.dot(step) / bend)
            step -= shares[-1] * y
        step = solve(step)
        if recent and rough:
            _, y, bend = recent[-1]
            step *= bend / y.dot(solve(y))
        for s, y, bend in recent:
            step += (shares.pop() - y.dot(step) / bend) * s
        return step

    end = descend(objective, start, direction, 1e-2 if rough else 1e-9, limit=60)[-1]
    return end, visited[-1][1]


def _inverse(matrix: Floats) -> Floats:
    """逆行列を返します。ほぼ平らな方向があれば LinAlgError になります。"""
    np.linalg.cholesky(matrix - 1e-8 * np.eye(len(matrix)))
    return np.linalg.inv(matrix)


def _confirm(sample: Objective, v: Floats) -> tuple[Floats, Floats]:
    """標本に最小点があることを確かめ、その近くの点とヘッセ行列の逆行列を返します。

    分離していると、ニュートン法の 1 歩は、入力総和の差をいつまでも 1 以上動かします。
    そうならなければ標本は分離しておらず、それを含む全体も分離していません。
    """
    for _ in range(4):
        inverse = _inverse(sample.hessian(v))
        step = inverse @ sample.evaluate(v)[1]
        v = v - step
        if abs(logistic.summed_input(sample.unpack(step), sample.z)).max() < 0.4:
            return v, inverse
    raise ConvergenceError


def quasi_newton(objective: Objective, stride: int) -> tuple[Objective, Floats]:
    """stride 行おきの標本で最小点に近づき、すべての行で仕上げます。

    最小点だと確かめられなければ、例外を投げます。標本は答えを左右しません。
    """
    sample = objective.every(stride)
    binary = replace(sample, family=logistic, basis=np.eye(1))
    flat = binary.hessian(np.zeros(binary.size))  # 重みが 0 の点でのヘッセ行列
    unit = np.diag(flat) ** -0.5 / 2  # 各列の大きさの逆数
    objective, sample = replace(objective, unit=unit), replace(sample, unit=unit)
    inverse = _inverse(flat * unit * unit[:, None])
    v, _ = _lbfgs(sample, np.zeros(sample.size), inverse, rough=True)
    v, inverse = _confirm(sample, v)
    v, gradient = _lbfgs(objective, v, inverse, rough=False)
    if abs(inverse @ gradient).max() > 1e-6 * (1 + abs(v).max()):
        raise ConvergenceError  # 外れ値のせいで、歩幅だけが縮んでいます。
    return objective, v
