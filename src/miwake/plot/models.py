"""データと、モデルが出す確率の図。"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from .. import _inputs
from .._inputs import Data, Floats
from ..linear.logistic import logistic
from ..linear.model import LogisticRegression
from ..uncertainty import probability_band
from . import style


def _columns(X: Data, allowed: list[int], model: Any = None) -> Floats:
    x = model._features(X) if hasattr(model, "_features") else _inputs.features(X)
    if x.shape[1] not in allowed:
        raise ValueError(f"入力が {x.shape[1]} 列です。描けるのは {allowed} 列です。")
    return x


def _grid(column: Floats, size: int = 400) -> Floats:
    margin = 0.08 * np.ptp(column) or 0.5
    return np.linspace(column.min() - margin, column.max() + margin, size)


def _label_axes(ax: Axes | None, names: list[Any] | None, n_features: int) -> Axes:
    default = ["x"] if n_features == 1 else _inputs.default_names(n_features)
    xlabel, ylabel, *_ = [*(style.literal(str(v)) for v in names or default), "t"]
    return style.axes(ax, xlabel=xlabel, ylabel=ylabel)


def _probability_axes(ax: Axes | None) -> Axes:
    ax = style.axes(ax, ylabel="確率 P(t=1|x)")
    ax.set_xlabel(ax.get_xlabel() or "x")
    return ax


def data(X: Data, t: Data, class_names: Data = None, ax: Axes | None = None) -> Axes:
    """データを、クラスごとに色と印を変えて描きます。

    特徴量が 1 つなら縦軸はクラスの番号、2 つなら縦軸は 2 つ目の特徴量です。

    Examples:
        >>> import miwake as mw
        >>> ax = mw.plot.data(*mw.datasets.insects(), ["メス", "オス"])
        >>> len(ax.collections)
        2
    """
    x, (classes, codes) = _columns(X, [1, 2]), _inputs.labels(t)
    _inputs.same_length(x, codes)
    ax = _label_axes(ax, _inputs.column_names(X), x.shape[1])
    height = codes if x.shape[1] == 1 else x[:, 1]
    for k, name in enumerate(_inputs.class_names(class_names, classes)):
        ax.scatter(
            x[codes == k, 0],
            height[codes == k],
            s=45 if len(x) <= 100 else 28,
            color=style.color(k),
            marker=style.marker(k),
            edgecolors="white",
            linewidths=0.5,
            label=style.literal(name),
            zorder=3,
        )
    style.legend(ax)
    return ax


def curve(
    model: Any,
    x: Data,
    label: str | None = None,
    boundary: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """特徴量が 1 つのモデルの確率 P(t=1|x) を描きます。

    Args:
        model: 重み w か、学習済みの 2 クラスの分類器。
        x: この値の範囲より少し広く描きます。
        label: 凡例に出す名前。
        boundary: 真なら、確率が 0.5 をまたぐ所に縦線を引きます。
        ax: 描く先。

    Examples:
        >>> import miwake as mw
        >>> mw.plot.curve([8, -10], [0.4, 2.4], boundary=True).get_ylabel()
        '確率 P(t=1|x)'
    """
    grid = _grid(_columns(x, [1])[:, 0], 2000)
    if hasattr(model, "predict_proba"):
        y = _inputs.second_column(model.predict_proba(grid[:, None]))
    else:
        y = logistic(model, grid)
    ax = _probability_axes(ax)
    # データの点があれば、それとは別の色にします。
    colors = ["#222222", *style.COLORS[2:5]] if ax.collections else style.COLORS
    ax.plot(grid, y, linewidth=2, **style.next_line(ax, label, colors))
    for n, i in enumerate(np.flatnonzero(np.diff(y > 0.5)) if boundary else []):
        name = None if n else "決定境界"
        ax.axvline(grid[i : i + 2].mean(), color="gray", linestyle=":", label=name)
    style.legend(ax)
    return ax


def band(
    model: LogisticRegression, x: Data, level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """特徴量が 1 つのロジスティック回帰について、確率の信頼区間を帯で描きます。

    Args:
        model: 学習済みのモデル。
        x: 学習に使った入力。
        level: 信頼水準。
        ax: 描く先。

    Examples:
        >>> import miwake as mw
        >>> x, t = mw.datasets.insects()
        >>> len(mw.plot.band(mw.LogisticRegression().fit(x, t), x).collections)
        1
    """
    grid = _grid(_columns(x, [1], model)[:, 0])
    low, high = probability_band(model, x, grid, level)
    ax = _probability_axes(ax)
    name = f"{100 * level:g}% 信頼区間"
    ax.fill_between(grid, low, high, color="gray", alpha=0.3, linewidth=0, label=name)
    style.legend(ax)
    return ax


def probability_map(model: Any, X: Data, ax: Axes | None = None) -> Axes:
    """特徴量が 2 つの分類器の確率を色で、決定境界を線で描きます。

    色は、クラスの色を確率で混ぜたものです。`data` で点を重ねられます。

    Args:
        model: 学習済みの分類器。
        X: この値の範囲より少し広く描きます。
        ax: 描く先。

    Examples:
        >>> import miwake as mw
        >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
        >>> model = mw.DecisionTree().fit(X, [0, 1, 1, 0])
        >>> len(mw.plot.probability_map(model, X).images)
        1
    """
    across, up = (_grid(column, 300) for column in _columns(X, [2], model).T)
    points = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    p = model.predict_proba(points).reshape(len(up), len(across), -1)
    mixed = p @ [to_rgb(style.color(k)) for k in range(p.shape[-1])]
    # 確率が均等に近い所ほど白くします。
    strength = 0.4 * np.ptp(p, axis=-1, keepdims=True)
    ax = _label_axes(ax, getattr(model, "_columns", _inputs.column_names(X)), 2)
    extent = across[0], across[-1], up[0], up[-1]
    ax.imshow(1 - strength * (1 - mixed), extent=extent, origin="lower", aspect="auto")
    winner = p.argmax(axis=-1)
    for k in np.unique(winner)[1:]:
        ax.contour(across, up, winner == k, [0.5], colors="#222222", linewidths=1)
    return ax
