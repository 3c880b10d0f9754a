"""What the plots draw, read back from their Axes."""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import miwake as mw

X, T = mw.datasets.insects()
MODEL, TREE = mw.LogisticRegression().fit(X, T), mw.DecisionTree().fit(X, T)
P, PLANE = MODEL.predict_proba(X)[:, 1], np.c_[X, X[::-1]]
PLOTS = {
    "band": (MODEL, X),
    "confusion": (T, MODEL.predict(X)),
    "cost": (T, P, 1, 4),
    "curve": (TREE, X),
    "data": (PLANE, T),
    "loss_contour": (X, T),
    "loss_surface": (X, T),
    "path": (mw.fit_cg([1, -1], X, T),),
    "probability_map": (mw.DecisionTree().fit(PLANE, T), PLANE),
    "reliability": (T, P),
    "roc": (T, P),
    "tree": (TREE,),
}


@pytest.mark.parametrize("name", mw.plot.__all__)
def test_draws_on_the_given_axes_with_every_glyph_after_a_style_change(name, caplog):
    with plt.style.context("default"):
        ax = plt.figure().add_subplot(projection="3d" if "surface" in name else None)
        other = plt.figure().add_subplot()
        assert getattr(mw.plot, name)(*PLOTS[name], ax=ax) is ax
        ax.set_title("題")
        ax.figure.canvas.draw()  # A missing glyph warns or logs.
    assert ax.has_data()
    assert not other.has_data()
    assert not caplog.records


def test_the_curve_and_its_boundary():
    curve, boundary = mw.plot.curve([8, -10], X, boundary=True).lines
    x, y = curve.get_data()
    assert_allclose(y, 1 / (1 + np.exp(10 - 8 * x)))
    assert_allclose(boundary.get_xdata(), 1.25, atol=1e-3)


def test_contours_lie_on_their_levels():
    (lines,) = mw.plot.loss_contour(X, T).collections
    for level, path in zip(lines.levels, lines.get_paths(), strict=True):
        assert_allclose(mw.cross_entropy(path.vertices[0], X, T), level, rtol=0.01)


def test_the_cost_curve_counts_mistakes():
    costs, edges, _ = mw.plot.cost(T, P, 1, 4).patches[0].get_data()
    flagged = (edges[1:] + edges[:-1])[:, None] / 2 <= P
    assert_allclose(costs, np.mean((flagged > T) + 4 * (flagged < T), axis=1))


def test_tree_boxes_do_not_overlap():
    x, t = mw.datasets.insects(300)
    ax = mw.plot.tree(mw.DecisionTree().fit(x, t), ["とても長い列の名前"], max_depth=5)
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_bbox_patch()]
    assert len(boxes) > 8
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_names_stay_text():
    names = [r"$\oops$", "_hidden"]
    ax = mw.plot.data(X, T, names)
    assert len(ax.get_legend().get_texts()) == 2
    mw.plot.tree(TREE, names[:1], names, ax=ax.inset_axes((0, 0, 1, 1)))
    ax.figure.canvas.draw()  # Read as TeX, the first name would raise.
