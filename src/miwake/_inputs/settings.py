"""設定値と、表示に使う名前。"""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from .arrays import Array, Data


def integer(value: Any, name: str, least: int, most: float = np.inf) -> int:
    """least 以上 most 以下の整数の設定値を返します。"""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(
            f"{name} が {value!r} です。{least} 以上の整数にしてください。"
        )
    if int(value) > most:
        raise ValueError(f"{name} が上限 {most} を超えています。小さくしてください。")
    return int(value)


def amount(value: Any, name: str) -> float:
    """0 以上の有限な設定値を返します。"""
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} が {value!r} です。0 以上の数にしてください。")
    return float(value)


def fraction(value: Any, name: str) -> float:
    """0 より大きく 1 より小さい設定値を返します。"""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} が {value!r} です。0 と 1 の間の数にしてください。")
    return float(value)


def choice(value: Any, name: str, options: Sequence[str]) -> str:
    """選択肢のどれかである設定値を返します。"""
    if value not in options:
        raise ValueError(f"{name} が {value!r} です。{options} から選んでください。")
    return value


def display_names(names: Data, default: Sequence[Any], name: str) -> list[str]:
    """表示に使う名前を、default と同じ個数だけ返します。"""
    names = default if names is None else [names] if isinstance(names, str) else names
    if len(names) != len(default):
        raise ValueError(f"{name} が {len(names)} 個です。{len(default)} 個必要です。")
    return [str(item) for item in names]


def class_names(names: Data, classes: Array) -> list[str]:
    """表示に使うクラスの名前を返します。"""
    default = [v if isinstance(v, str) else f"クラス{v}" for v in classes]
    return display_names(names, default, "class_names")
