"""Made-up data, and the timing of two calls in turn."""

import time
import tracemalloc

import numpy as np
import pandas as pd


def make_data(rng, rows, columns, classes, kind):
    """Labels follow a softmax model, so the classes overlap as real ones do."""
    x = rng.normal(size=(rows, columns))
    if kind == "few-valued":
        x = np.round(1.5 * x)
    elif kind == "binary":
        x = (x > rng.uniform(-1, 1, columns)).astype(float)
    elif kind == "correlated":
        x = 0.3 * x + rng.normal(size=(rows, 1))
    w = rng.normal(size=(columns, classes))
    w -= w.mean(axis=1, keepdims=True)
    scores = (x - x.mean(axis=0)) @ w
    scores *= (1.2 if rows >= 1000 else 0.7) / scores.std()
    t = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    if kind == "badly scaled":
        x = (x + rng.uniform(0, 10, columns)) * np.geomspace(0.01, 100, columns)
    # scikit-learn's trees round to float32; give both sides the same values.
    x = x.astype(np.float32).astype(float)
    if kind == "frame":
        return pd.DataFrame(x).add_prefix("x"), pd.Series(t).map("class {}".format)
    return x, t


def race(*calls, seconds=1.0):
    """Runs the calls in turn, at least three times, and returns their best times."""
    best, rounds, start = np.full(len(calls), np.inf), 0, time.perf_counter()
    while rounds < 3 or time.perf_counter() - start < seconds:
        for i, call in enumerate(calls):
            before = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - before)
        rounds += 1
    return best.tolist()


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
