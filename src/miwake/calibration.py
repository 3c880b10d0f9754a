"""モデルのスコアを、実際の割合に合う確率へ直します（較正）。"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from . import _inputs
from ._inputs import Data, Floats
from .linear import logistic
from .linear.objective import Objective
from .linear.optimum import find_optimum
from .metrics import tally_by_score


@dataclass(frozen=True, eq=False)
class SigmoidCalibration:
    """シグモイド較正の結果。スコアを渡して呼ぶと P(t=1) を返します。

    Attributes:
        w: スコアに対する傾きと切片。

    Examples:
        >>> import miwake as mw
        >>> mw.fit_sigmoid([0, 0, 1, 1], [0, 0, 1, 1]).w.round(3)
        array([ 2.197, -1.099])
    """

    w: Floats

    def __call__(self, score: Data) -> Floats:
        return logistic.logistic(self.w, _inputs.vector(score, "スコア"))


@dataclass(frozen=True, eq=False)
class IsotonicCalibration:
    """単調回帰による較正の結果。スコアを渡して呼ぶと P(t=1) を返します。

    折れ点の間は直線で結び、範囲の外では端の値を使います。

    Attributes:
        scores: 折れ点のスコア。
        probabilities: 折れ点での確率。

    Examples:
        >>> import miwake as mw
        >>> mw.fit_isotonic([1, 2, 3], [0, 1, 0]).probabilities
        array([0. , 0.5, 0.5])
    """

    scores: Floats
    probabilities: Floats

    def __call__(self, score: Data) -> Floats:
        score = _inputs.vector(score, "スコア")
        return np.asarray(np.interp(score, self.scores, self.probabilities))


class _SoftTargets:
    """目標 t が 0 と 1 の間の値をとるときの、交差エントロピーの式。"""

    curvature = staticmethod(logistic.curvature)

    @staticmethod
    def losses(a: Floats, t: Floats) -> Floats:
        return logistic.losses(a, np.array(0)) - t * a

    @staticmethod
    def residuals(a: Floats, t: Floats) -> Floats:
        return logistic.sigmoid(a) - t


def fit_sigmoid(score: Data, t: Data) -> SigmoidCalibration:
    """スコアを入力とするロジスティック回帰で較正します（プラットの方法）。

    目標を 0 と 1 から少し内側に寄せるので、クラスが分離していても解が定まります。

    Args:
        score: 学習に使っていない行のスコア。対数オッズがあればそれを、なければ確率を
            渡します。較正するときにも、同じ種類のスコアを渡します。
        t: 2 クラスの正解のラベル。

    Examples:
        >>> import miwake as mw
        >>> calibrate = mw.fit_sigmoid([0, 0, 1, 1], [0, 0, 1, 1])
        >>> calibrate([0, 1]).round(2)
        array([0.25, 0.75])
    """
    t, score = _inputs.both_outcomes(t, score)
    zeros, ones = np.bincount(t)
    target = np.array([1 / (zeros + 2), (ones + 1) / (ones + 2)]).take(t)
    if score.min() == score.max():  # スコアに情報がなければ、傾きは 0 です。
        return SigmoidCalibration(np.array([0, scipy.special.logit(target.mean())]))
    objective = replace(Objective.of(score[:, None], target, 2), family=_SoftTargets)
    objective, v = find_optimum(objective)
    return SigmoidCalibration(objective.weights(v)[0])


def fit_isotonic(score: Data, t: Data) -> IsotonicCalibration:
    """スコアの順序を保つ折れ線のうち、最もよく合うもので較正します（単調回帰）。

    引数は `fit_sigmoid` と同じです。結果には、ちょうど 0 や 1 の確率も現れます。

    Examples:
        >>> import miwake as mw
        >>> calibrate = mw.fit_isotonic([1, 2, 3, 4], [0, 1, 0, 1])
        >>> calibrate([1, 2.5, 4])
        array([0. , 0.5, 1. ])
    """
    values, sizes, positives = tally_by_score(t, score)
    fit = scipy.optimize.isotonic_regression(positives / sizes, weights=sizes)
    corners = np.union1d(fit.blocks[:-1], fit.blocks[1:] - 1)  # 平らな区間の両端
    return IsotonicCalibration(values[corners], fit.x[corners])
