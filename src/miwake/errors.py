"""学習できなかった理由を区別するための例外。"""


class SeparationError(ValueError):
    """クラスが分離していて、最尤推定の重みが有限の値に定まりません。

    Examples:
        >>> import miwake as mw
        >>> try:
        ...     mw.LogisticRegression().fit([1, 2, 3, 4], [0, 0, 1, 1])
        ... except mw.SeparationError:
        ...     print("分離しています")
        分離しています
    """


class ConvergenceError(ValueError):
    """最適化が、誤差の最小点に着く前に止まりました。

    Examples:
        >>> import miwake as mw
        >>> x, t = mw.datasets.insects()
        >>> try:
        ...     mw.fit_cg([1, -1], x * 1e-8, t)
        ... except mw.ConvergenceError:
        ...     print("収束していません")
        収束していません
    """
