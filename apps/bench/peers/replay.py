"""LightGBM's side of the replay benchmark: its loss when it is refitted before each period, on all the labels so far.

Usage: replay.py TASKS.json > replay-peers.json, with the tables in SHIFTWISE_DATA. It uses one thread.
"""

import json
import sys
from pathlib import Path

import lightgbm
import numpy as np
from knowledge_tables import LEAST_PROBABILITY, TUNED, draw, encode, meets, read_cells, train_with_stopping

PERIODS = 20
COMMON = {"seed": 0, "num_threads": 1, "verbose": -1, "deterministic": True, "force_col_wise": True}


def tuned(x, y, objective: dict, kind: str) -> lightgbm.Booster:
    return train_with_stopping(x, y, TUNED[kind] | objective | COMMON | {"subsample_freq": 1}, 0)


def plain(x, y, objective: dict, _kind: str) -> lightgbm.Booster:
    return lightgbm.train(objective | COMMON, lightgbm.Dataset(x, y))


def row_losses(predicted: np.ndarray, y: np.ndarray, kind: str) -> np.ndarray:
    if kind == "regression":
        return (predicted - y) ** 2
    chances = predicted if predicted.ndim == 2 else np.column_stack([1 - predicted, predicted])
    return -np.log(chances[np.arange(len(y)), y].clip(LEAST_PROBABILITY))


def run_task(task: dict) -> dict:
    cells, kind = read_cells(task["table"]), task["task"]
    source, target = (draw(cells, task[side], task["mostRows"][side], 0) for side in ("source", "target"))
    cells = cells.iloc[np.concatenate([source, target])]
    x = encode(cells.drop(columns=[task["label"], task.get("domain"), *task["drop"]], errors="ignore"))
    later = len(source) + np.argsort(x[task["time"]].to_numpy()[len(source) :], kind="stable")
    x.columns = [f"c{at}" for at in range(x.shape[1])]
    text = cells[task["label"]]
    if kind == "regression":
        y, objective = text.to_numpy(float), {"objective": "l2"}
    else:
        classes, y = np.unique(meets(text, task["positive"]) if "positive" in task else text, return_inverse=True)
        objective = {"objective": "binary"} if len(classes) == 2 else {"objective": "multiclass", "num_class": len(classes)}
    found = {}
    for fit in (tuned, plain):
        losses = []
        for period in range(PERIODS):
            first, end = (len(later) * at // PERIODS for at in (period, period + 1))
            known, own = np.concatenate([np.arange(len(source)), later[:first]]), later[first:end]
            predicted = fit(x.iloc[known], y[known], objective, kind).predict(x.iloc[own], num_threads=1)
            losses.extend(row_losses(predicted, y[own], kind))
        found[fit.__name__] = float(f"{np.mean(losses) ** (0.5 if kind == 'regression' else 1):.5g}")
    print(task["name"], found, file=sys.stderr)
    return found


if __name__ == "__main__":
    tasks = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    print(json.dumps({task["name"]: run_task(task) for task in tasks if task["shift"] == "time"}))
