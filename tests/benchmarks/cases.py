"""What is measured: (job, rows, columns, classes, kind of features)."""

PLAIN = "continuous"
SHAPES = {
    "logistic fit": [
        (30, 1, 2, PLAIN),
        (1_000, 10, 2, PLAIN),
        (1_000, 10, 2, "frame"),
        (10_000, 30, 2, PLAIN),
        (100_000, 20, 2, "binary"),
        (100_000, 20, 2, "few-valued"),
        (100_000, 20, 2, "correlated"),
        (100_000, 20, 2, "badly scaled"),
        (100_000, 20, 2, "frame"),
        (100_000, 100, 2, PLAIN),
        (1_000_000, 20, 2, PLAIN),
        (300, 4, 3, PLAIN),
        (10_000, 20, 5, PLAIN),
        (100_000, 20, 3, "correlated"),
        (100_000, 100, 10, PLAIN),
        (1_000_000, 20, 3, PLAIN),
    ],
    "logistic fit, nine digits": [
        (30, 1, 2, PLAIN),
        (1_000, 10, 2, PLAIN),
        (10_000, 30, 2, PLAIN),
        (100_000, 100, 2, PLAIN),
        (1_000_000, 20, 2, PLAIN),
        (300, 4, 3, PLAIN),
        (10_000, 20, 5, PLAIN),
        (100_000, 100, 10, PLAIN),
    ],
    "logistic fit, statsmodels": [
        (30, 1, 2, PLAIN),
        (1_000, 10, 2, PLAIN),
        (100_000, 20, 2, PLAIN),
        (300, 4, 3, PLAIN),
    ],
    "tree fit": [
        (30, 1, 2, PLAIN),
        (300, 4, 3, PLAIN),
        (1_000, 10, 2, PLAIN),
        (20_000, 20, 2, PLAIN),
        (20_000, 20, 2, "frame"),
        (50_000, 10, 2, "correlated"),
        (50_000, 10, 2, "badly scaled"),
        (200_000, 20, 2, PLAIN),
        (20_000, 20, 3, PLAIN),
        (50_000, 20, 10, PLAIN),
        (50_000, 20, 2, "few-valued"),
        (50_000, 20, 2, "binary"),
        (50_000, 20, 5, "binary"),
    ],
    "forest fit": [
        (300, 4, 3, PLAIN),
        (2_000, 10, 2, "frame"),
        (20_000, 20, 2, PLAIN),
        (10_000, 20, 5, PLAIN),
        (10_000, 20, 2, "few-valued"),
        (10_000, 20, 2, "binary"),
    ],
    **{
        f"{model} predict": [
            (1, 20, 2, PLAIN),
            (1_000, 20, 2, PLAIN),
            (1_000, 20, 2, "frame"),
            (100_000, 20, 5, PLAIN),
            (1_000_000, 20, 2, PLAIN),
        ]
        for model in ["logistic", "shallow tree", "tree", "forest"]
    },
    **{
        score: [(100, 1, 2, PLAIN), (1_000_000, 1, 2, PLAIN)]
        for score in [
            "log_loss",
            "brier_score",
            "roc_auc",
            "confusion_matrix",
            "reliability_curve",
            "fit_sigmoid",
            "fit_isotonic",
        ]
    },
    "import": [(30, 1, 2, PLAIN)],
    "rebuild": [(30, 1, 2, PLAIN)],
    "refusal": [(100_000, 20, 2, PLAIN)],
    "logistic memory": [
        (1_000_000, 1, 2, PLAIN),
        (200_000, 20, 2, PLAIN),
        (200_000, 20, 10, PLAIN),
    ],
    "tree memory": [
        (200_000, 1, 2, PLAIN),
        (200_000, 5, 2, PLAIN),
        (100_000, 20, 2, PLAIN),
        (100_000, 20, 10, PLAIN),
    ],
    "logistic growth": [(1_000_000, 20, 2, PLAIN)],
    "tree growth": [(300_000, 20, 2, PLAIN)],
}
CASES = [(job, *shape) for job, shapes in SHAPES.items() for shape in shapes]
