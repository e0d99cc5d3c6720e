"""LightGBM's side of the benchmark boost-time. Usage: boost_time.py FOLDER SETTINGS_JSON"""

import json
import statistics
import sys
import time

import lightgbm
import numpy as np

folder, given = sys.argv[1], json.loads(sys.argv[2])
settings = {
    "learning_rate": given["rate"],
    "num_leaves": given["leaves"],
    "min_data_in_leaf": given["leastRows"],
    "lambda_l2": given["ridge"],
    "max_bin": given["bins"],
    "num_threads": 1,
    "verbose": -1,
}


def read(side, task):
    labels = np.fromfile(f"{folder}/{side}-{task}")
    return np.fromfile(f"{folder}/{side}-x", np.float32).reshape(len(labels), -1), labels


def measure(task, objective):
    (x, y), (new_x, new_y) = read("train", task), read("test", task)
    seconds = []
    for _ in range(given["repeats"]):
        start = time.perf_counter()
        model = lightgbm.train({**settings, "objective": objective}, lightgbm.Dataset(x, y), given["rounds"])
        seconds.append(time.perf_counter() - start)
    guess = model.predict(new_x)
    if objective == "binary":
        loss = -np.log(np.where(new_y == 1, guess, 1 - guess)).mean()
    else:
        loss = np.sqrt(((guess - new_y) ** 2).mean())
    return {"loss": loss, "seconds": statistics.median(seconds)}


print(json.dumps({"amounts": measure("amounts", "regression"), "classes": measure("classes", "binary")}))
