"""NumPy's, SciPy's and POT's side of the shift-time benchmark, on one thread.

Takes a JSON file of inputs, and prints each task's value and median milliseconds as JSON.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import ot
from scipy.linalg import cholesky
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

GIVEN = json.loads(Path(sys.argv[1]).read_text())
source, target = np.array(GIVEN["source"]), np.array(GIVEN["target"])


def kernel(left, right):
    squared = ot.dist(left, right)
    squared *= -0.5 / GIVEN["bandwidth"] ** 2
    return np.exp(squared, out=squared)


def mmd():
    def within(rows):
        return (kernel(rows, rows).sum() - len(rows)) / (len(rows) * (len(rows) - 1))

    return within(source) + within(target) - 2 * kernel(source, target).mean()


def log_determinant():
    return 2 * np.log(cholesky(gram, lower=True).diagonal()).sum()


def sinkhorn(epsilon):
    # POT stops on the Euclidean length of the error in the masses, and Shiftwise on its sum.
    threshold = GIVEN["tolerance"] / len(target) ** 0.5
    masses = ot.unif(len(source)), ot.unif(len(target))
    return ot.sinkhorn2(*masses, cdist(source, target), epsilon, stopThr=threshold, numItermax=10_000)


def measure(task):
    times = []
    for _ in range(GIVEN["repeats"] + 1):
        start = time.perf_counter()
        value = float(task())
        times.append(1000 * (time.perf_counter() - start))
    return {"value": value, "ms": statistics.median(times[1:])}


gram = source @ source.T + np.eye(len(source))
TASKS = {
    "kernel": mmd,
    "cholesky": log_determinant,
    "sinkhorn": lambda: sinkhorn(GIVEN["epsilon"]),
    "sharpSinkhorn": lambda: sinkhorn(GIVEN["sharpEpsilon"]),
}
with threadpool_limits(1):
    print(json.dumps({name: measure(task) for name, task in TASKS.items()}))
