"""Keeps the results, and rewrites the tables of the speed page from them."""

import json
import re

from bookbuild import ROOT

RESULTS = ROOT / "tests/benchmarks/results.json"
PAGE = ROOT / "docs/reference/speed.md"
KINDS = {
    "continuous": "連続値",
    "frame": "pandas の表",
    "binary": "二値",
    "few-valued": "少数の値",
    "correlated": "強い相関",
    "badly scaled": "不ぞろいな単位",
}
SCORES = ["log_loss", "brier_score", "roc_auc", "confusion_matrix", "reliability_curve"]
SCORES += ["fit_sigmoid", "fit_isotonic"]


def _ratio(rows, i):
    ratio = rows[i]["ratio"]
    return f"{ratio:.{2 if ratio < 2 else 1}f}<!--= ratio[{i}] -->"


def _table(header, lines):
    rule = ["---"] * (len(header) - 1) + ["---:"]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *lines])


def _shapes(rows, job):
    lines = [
        [
            "{:,} × {}".format(*row["shape"]) + f"<!--= shape[{i}][:2] -->",
            f"{row['shape'][2]}<!--= shape[{i}][2] -->",
            KINDS[row["kind"]],
            _ratio(rows, i),
        ]
        for i, row in enumerate(rows)
        if row["job"] == job
    ]
    return _table(["行 × 列", "クラス", "特徴量", "比"], lines)


def _named(rows, names):
    lines = [
        [
            names[row["job"]],
            f"{row['shape'][0]:,}<!--= shape[{i}][0] -->",
            _ratio(rows, i),
        ]
        for i, row in enumerate(rows)
        if row["job"] in names
    ]
    return _table(["対象", "行", "比"], lines)


def _others(rows):
    names = {
        "import": "import の速さ",
        "rebuild": "プレビューの作り直しの速さ",
        "refusal": "分離を断る時間",
        "logistic growth": "行を十倍にした時間（ロジスティック回帰）",
        "tree growth": "行を十倍にした時間（木）",
    }
    found = [(i, row["job"]) for i, row in enumerate(rows) if row["job"] in names]
    return _table(["対象", "比"], [[names[job], _ratio(rows, i)] for i, job in found])


def _render(rows, name):
    if name == "scores":
        return _named(rows, {score: f"`{score}`" for score in SCORES})
    return _others(rows) if name == "others" else _shapes(rows, name)


def write(results):
    """Replaces the table after each `<!-- table: name -->` line of the page."""
    RESULTS.write_text(json.dumps(results, indent=1) + "\n", "utf-8")
    text = re.sub(
        r"(<!-- table: (.+?) -->\n\n)(?:\|.*\n)*",
        lambda found: f"{found[1]}{_render(results['rows'], found[2])}\n",
        PAGE.read_text("utf-8"),
    )
    PAGE.write_text(text, "utf-8")
