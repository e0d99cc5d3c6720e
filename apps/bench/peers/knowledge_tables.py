"""LightGBM's side of the knowledge-tables benchmark: each draw's loss with and without monotone_constraints.

Usage: knowledge_tables.py TASKS.json > lightgbm.json, with the tables in SHIFTWISE_DATA. It uses one thread.
The rows are drawn as src/shift-tasks/split.ts draws them.
"""

import hashlib
import json
import os
import sys
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd

SEEDS = range(3)
FEW_ROWS = 100
MOST_TREES, PATIENCE, STOPPING_SHARE = 1000, 50, 0.2
LEAST_PROBABILITY = 1e-6
SIGNS = {"increasing": 1, "decreasing": -1}
# The tuned defaults of Holzmüller et al. (2024).
TUNED = {
    "classification": {"objective": "binary", "eta": 0.04, "num_leaves": 50, "subsample": 0.75, "min_data_in_leaf": 40},
    "regression": {"objective": "l2", "eta": 0.05, "num_leaves": 100, "subsample": 0.7, "min_data_in_leaf": 3},
}


def read_cells(name: str) -> pd.DataFrame:
    roots = filter(None, os.environ.get("SHIFTWISE_DATA", "").split(os.pathsep))
    for path in (Path(root, name, f"{name}.csv.gz") for root in roots):
        if path.exists():
            return pd.read_csv(path, dtype=str, keep_default_na=False)
    sys.exit(f"No folder of SHIFTWISE_DATA has {name}/{name}.csv.gz.")


def meets(cells: pd.Series, condition: dict) -> np.ndarray:
    if "in" in condition:
        return cells.isin(condition["in"]).to_numpy()
    return cells.astype(float).between(float(condition.get("min", "-inf")), float(condition.get("max", "inf"))).to_numpy()


def draw(cells: pd.DataFrame, side: dict, most: int, seed: int) -> np.ndarray:
    matching = np.flatnonzero(meets(cells[side["column"]], side))
    return np.sort(sorted(matching, key=lambda row: hashlib.sha256(f"{seed}:{row}".encode()).digest())[:most])


def encode(cells: pd.DataFrame) -> pd.DataFrame:
    """Numbers stay numbers, a date becomes a day count and its calendar parts, and other text becomes categories."""
    columns = {}
    for name, text in cells.items():
        known = text.mask(text.isin(["", "?", "NA"]))
        numbers = pd.to_numeric(known, errors="coerce")
        if numbers.count() == known.count():
            columns[name] = numbers.astype(float)
        elif known.dropna().str.match(r"\d{4}-\d\d-\d\d").all():
            when = pd.to_datetime(known)
            columns[name] = (when - when.min()) / pd.Timedelta(days=1)
            columns |= {f"{name} {part}": getattr(when.dt, part) for part in ("month", "weekday", "hour")}
        else:
            columns[name] = known.fillna("missing").astype("category")
    return pd.DataFrame(columns)


def labels_of(cells: pd.DataFrame, task: dict) -> np.ndarray:
    text = cells[task["label"]]
    y = (meets(text, task["positive"]) if "positive" in task else text.to_numpy()).astype(float)
    assert task["task"] == "regression" or set(y) == {0, 1}, f"{task['name']}: a constraint needs the classes 0 and 1"
    return y


def train_with_stopping(x: pd.DataFrame, y: np.ndarray, settings: dict, seed: int) -> lightgbm.Booster:
    """Chooses the number of trees on a fifth of the rows, and then fits all of them."""
    held = np.random.default_rng(seed).permutation(len(y)) < STOPPING_SHARE * len(y)
    trial = lightgbm.train(
        settings,
        lightgbm.Dataset(x[~held], y[~held]),
        MOST_TREES,
        valid_sets=[lightgbm.Dataset(x[held], y[held])],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
    return lightgbm.train(settings, lightgbm.Dataset(x, y), max(1, trial.best_iteration))


def train(x: pd.DataFrame, y: np.ndarray, kind: str, signs: list[int], seed: int) -> lightgbm.Booster:
    settings = TUNED[kind] | {"subsample_freq": 1, "seed": seed, "num_threads": 1, "verbose": -1}
    settings |= {"deterministic": True, "force_col_wise": True, "monotone_constraints": signs}
    # Leaves of 40 rows and groups of 100 would allow no split at all on 100 rows.
    settings["min_data_in_leaf"] = min(settings["min_data_in_leaf"], len(y) // 10)
    settings["min_data_per_group"] = min(100, len(y) // 10)
    return train_with_stopping(x, y, settings, seed)


def loss_of(predicted: np.ndarray, y: np.ndarray, kind: str) -> float:
    if kind == "regression":
        return np.sqrt(np.mean((predicted - y) ** 2))
    return -np.log(np.where(y == 1, predicted, 1 - predicted).clip(LEAST_PROBABILITY)).mean()


def run_task(task: dict) -> list[dict]:
    cells = read_cells(task["table"])
    x = encode(cells.drop(columns=[task["label"], task.get("domain"), *task["drop"]], errors="ignore"))
    y, kind = labels_of(cells, task), task["task"]
    rules = {column: SIGNS[direction] for rule in task["knowledge"] for direction, column in rule.items()}
    assert set(rules) <= set(x.select_dtypes("number")), f"{task['name']}: a rule's column is not a number"
    arms = {"withRules": [rules.get(column, 0) for column in x], "withoutRules": [0] * x.shape[1]}
    # LightGBM refuses some characters in names.
    x.columns = [f"c{at}" for at in range(x.shape[1])]
    draws = []
    for most in (FEW_ROWS, task["mostRows"]["source"]):
        for seed in SEEDS:
            source = draw(cells, task["source"], most, seed)
            target = draw(cells, task["target"], task["mostRows"]["target"], seed)
            if len(set(y[source])) < 2:
                continue
            found = {"task": task["name"], "seed": seed, "rows": len(source)}
            for arm, signs in arms.items():
                predicted = train(x.iloc[source], y[source], kind, signs, seed).predict(x.iloc[target], num_threads=1)
                found[arm] = float(f"{loss_of(predicted, y[target], kind):.5g}")
            print(found, file=sys.stderr)
            draws.append(found)
    return draws


if __name__ == "__main__":
    tasks = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    draws = [found for task in tasks if task["knowledge"] for found in run_task(task)]
    print(json.dumps({"version": lightgbm.__version__, "draws": draws}))
