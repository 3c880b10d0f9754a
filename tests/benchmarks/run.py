"""Times miwake and its peers in turn, in one process, and prints the ratios."""

import argparse
import platform
import re
from importlib.metadata import version

import numpy as np
import report
from cases import CASES
from jobs import run_case
from threadpoolctl import threadpool_info, threadpool_limits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", default="", help="a pattern for the cases to run")
    choice.add_argument("--write", action="store_true", help="update the speed page")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stretch", type=float, default=1, help="multiplies the rows")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()

    rows = []
    with threadpool_limits(args.threads):
        for job, n, columns, classes, kind in CASES:
            shape = [max(round(n * args.stretch), 1), columns, classes]
            name = "{}: {} x {}, {} classes, {}".format(job, *shape, kind)
            if re.search(args.only, name):
                rng = np.random.default_rng(args.seed)
                first, second = run_case(rng, job, *shape, kind)
                ratio = second / first
                print(f"{name:66} {first:9.3g} {second:9.3g} {ratio:7.2f}", flush=True)
                rows.append({"job": job, "shape": shape, "kind": kind, "ratio": ratio})
    if args.write:
        packages = ["numpy", "scipy", "scikit-learn", "statsmodels"]
        versions = {name: version(name) for name in packages}
        kernel = next(
            p["architecture"] for p in threadpool_info() if "architecture" in p
        )
        report.write(
            {
                "versions": {"python": platform.python_version(), **versions},
                "blas_kernel": kernel,
                "options": vars(args),
                "rows": rows,
            }
        )


if __name__ == "__main__":
    main()
