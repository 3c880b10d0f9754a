"""数値の配列と表。"""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64 | Any]
Ints = NDArray[np.integer[Any]]
Array = NDArray[Any]
Data = Any  # リスト、NumPy 配列、pandas や polars の列と表


def as_array(data: Data, name: str) -> Array:
    """値を書き換えずに配列にします。"""
    if hasattr(data, "toarray"):
        raise ValueError(f"{name}が疎行列です。toarray() で配列にしてください。")
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(
            f"{name}の行の長さが不ぞろいです。そろえてください。"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name}が空です。1 行 1 列以上のデータを渡してください。")
    if type(data).__name__ == "MaskedArray" and data.mask.any():
        return np.where(data.mask, np.array(None), array)
    if array.dtype.kind in "US" and not isinstance(data, np.ndarray):
        return np.asarray(data, dtype=object)  # NaN を文字列 "nan" にしないため
    return array


def refuse_first(array: Array, bad: Array, name: str, cure: str) -> None:
    """bad が真になる最初の要素を、位置とともに報告します。"""
    if bad.any():
        at = np.unravel_index(np.argmax(bad), bad.shape)
        where = "".join(f"の{u} {i} " for u, i in zip("行列", at, strict=False))
        value = array[at]
        shown = repr(str(value)) if isinstance(value, str) else value
        raise ValueError(f"{name}{where}が {shown} です。{cure}")


def one_column(array: Array, name: str) -> Array:
    if array.ndim > 2 or array.shape[1:] not in [(), (1,)]:
        raise ValueError(f"{name}の形が {array.shape} です。1 列にしてください。")
    return array.reshape(-1)


def same_length(first: Array, second: Array) -> None:
    """行数が違えば断ります。"""
    if len(first) != len(second):
        raise ValueError(
            f"行数が {len(first)} と {len(second)} で一致しません。"
            "同じ行から取り出したデータを渡してください。"
        )


def numbers(data: Data, name: str, infinite: bool = False) -> Floats:
    """数値だけからなる float64 の配列にします。形は変えません。"""
    array = as_array(data, name)
    missing = "欠損値や無限大のある行は、除くか値を補ってください。"
    if array.dtype.kind not in "biuf":
        kinds = (Real, Decimal, np.bool_) if array.dtype == object else ()
        is_number = np.vectorize(lambda v: isinstance(v, kinds), otypes=[bool])
        cure = "数値が必要です。文字列や日付は数値に直し、" + missing
        refuse_first(array, ~is_number(array), name, cure)
    values = array.astype(np.float64, copy=False)
    if array.dtype.kind in "iuO" and max(values.max(), -values.min()) >= 2**53:
        rounded = (array.astype(object) != values.astype(object)) & (values == values)
        cure = "桁が多すぎて正確に扱えません。基準の値を引いてから渡してください。"
        refuse_first(array, np.asarray(rounded), name, cure)
    flat = values.ravel(order="K")
    if not np.isfinite(np.vdot(flat, flat)):  # 全要素を 1 つずつ調べるより速い
        bad = np.isnan(values) if infinite else ~np.isfinite(values)
        refuse_first(values, bad, name, missing)
    return values


def vector(data: Data, name: str, infinite: bool = False) -> Floats:
    """数値の 1 次元配列にします。"""
    return one_column(numbers(data, name, infinite), name)


def weights(w: Data, n_features: int) -> Floats:
    """傾き n_features 個と切片からなる配列にします。"""
    array = vector(w, "重み")
    if len(array) != n_features + 1:
        raise ValueError(
            f"重みが {len(array)} 個です。傾き {n_features} 個と切片の、"
            f"合わせて {n_features + 1} 個を渡してください。"
        )
    return array


def column_names(X: Data) -> list[Any] | None:
    """表や名前つきの列なら列名を、そうでなければ None を返します。"""
    if hasattr(X, "columns"):
        return list(X.columns)
    name = getattr(X, "name", None)
    return [name] if isinstance(name, str) and name else None


def default_names(n_features: int) -> list[str]:
    """名前のない列につける名前を返します。"""
    return [f"x{j}" for j in range(n_features)]


def features(X: Data, names: Sequence[Any] | None = None) -> Floats:
    """(N, D) の配列にします。names があれば、表の列をその名前で選びます。"""
    present = column_names(X)
    if present is None:
        array = numbers(X, "入力")
        if array.ndim > 2:
            raise ValueError(
                f"入力の形が {array.shape} です。(行, 列) にしてください。"
            )
        return array if array.ndim == 2 else array.reshape(-1, 1)
    if len(set(present)) < len(present):
        twice = next(name for name in present if present.count(name) > 1)
        raise ValueError(f"列「{twice}」が重複しています。列名を変えてください。")
    names = present if names is None else list(names)
    if absent := set(names) - set(present):
        raise ValueError(
            f"学習に使った列「{min(map(str, absent))}」がありません。"
            "学習時と同じ名前の列を渡してください。"
        )
    frame = X if hasattr(X, "columns") else X.to_frame()
    frame = frame if names == present else frame[names]
    if {str(dtype).lower() for dtype in set(frame.dtypes)} <= {"float64"}:
        array = np.asarray(frame)
        if array.size and array.dtype == float and np.isfinite(array).all():
            return array
    return numbers([_feature(frame[name], name) for name in names], "入力").T


def _feature(column: Data, name: Any) -> Floats:
    values = numbers(column, f"列「{name}」")
    unordered = not getattr(column.dtype, "ordered", True)  # pandas のカテゴリ型
    if unordered and len(np.unique(values)) > 2:
        raise ValueError(
            f"列「{name}」は順序のないカテゴリです。ダミー変数にするか、"
            "値の大小に意味があるなら astype(float) で数値にしてください。"
        )
    return values
