"""scikit-learn's side of the shift-tasks benchmark: the baselines of src/shift-tasks/tasks.json.

Takes the names of tasks, or none for all, and reads their tables from SHIFTWISE_DATA. Prints one line of JSON for each
task: every system's loss on the target, the coverage of split conformal prediction around it, and for classes the error
of estimating its accuracy by thresholded confidence (Garg et al., 2022).
"""

import hashlib
import json
import math
import os
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import dummy, ensemble, linear_model, neural_network
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

TASKS = Path(__file__).parent.parent / "src/shift-tasks/tasks.json"
FILE_STEMS = {"parkinsons-telemonitoring": "parkinsons_updrs"}
MOST_ROWS = {"source": 4000, "target": 2000}
BLANKS = ["", "?", "NA"]
COVERAGE, LEAST_PROBABILITY, SEED, NETWORKS = 0.9, 1e-6, 0, 5


def read_table(name):
    file = f"{FILE_STEMS.get(name, name)}.csv"
    folders = [Path(root, name) for root in os.environ.get("SHIFTWISE_DATA", "").split(os.pathsep) if root]
    found = [path for folder in folders for path in (folder / f"{file}.gz", folder / file) if path.exists()]
    if not found:
        sys.exit(f"No folder of SHIFTWISE_DATA has {name}/{file}. `shiftwise-bench run shift-tasks` says where to get it.")
    return pd.read_csv(found[0], na_values=BLANKS, keep_default_na=False, low_memory=False)


def meets(cells, condition):
    if "in" in condition:
        return cells.isin(condition["in"])
    return cells.between(float(condition.get("min", "-inf")), float(condition.get("max", "inf")))


def rows_of(table, task, side):
    """The inputs and labels of the rows that src/shift-tasks/split.ts takes."""
    matching = table.index[meets(table[task[side]["column"]], task[side])]
    by_hash = sorted(matching, key=lambda row: hashlib.sha256(f"0:{row}".encode()).hexdigest())
    rows = table.loc[sorted(by_hash[: MOST_ROWS[side]])].dropna(subset=task["label"])
    labels = meets(rows[task["label"]], task["positive"]) if "positive" in task else rows[task["label"]]
    inputs = rows.drop(columns=[task["label"], task.get("domain"), *task["drop"]], errors="ignore")
    return inputs, labels.to_numpy(int if task["task"] == "classification" else float)


def fit_encoder(inputs):
    numbers = list(inputs.select_dtypes("number"))
    parts = [
        ("number", make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()), numbers),
        ("text", OneHotEncoder(handle_unknown="ignore", sparse_output=False), [c for c in inputs if c not in numbers]),
    ]
    return ColumnTransformer(parts, verbose_feature_names_out=False).fit(inputs)


def systems(task, features):
    """Each system, unfitted and at scikit-learn's defaults."""
    signs = {column: 1 if kind == "increasing" else -1 for rule in task["knowledge"] for kind, column in rule.items()}
    if task["task"] == "classification":
        constant, linear = dummy.DummyClassifier, lambda: linear_model.LogisticRegression(max_iter=1000)
        boosted, forest = ensemble.HistGradientBoostingClassifier, ensemble.RandomForestClassifier
        members = [(str(seed), neural_network.MLPClassifier(random_state=seed)) for seed in range(NETWORKS)]
        networks = ensemble.VotingClassifier(members, voting="soft")
    else:
        constant, linear = dummy.DummyRegressor, linear_model.Ridge
        boosted, forest = ensemble.HistGradientBoostingRegressor, ensemble.RandomForestRegressor
        members = [(str(seed), neural_network.MLPRegressor(random_state=seed)) for seed in range(NETWORKS)]
        networks = TransformedTargetRegressor(ensemble.VotingRegressor(members), transformer=StandardScaler())
    return {
        "constant": constant(),
        "linear": linear(),
        "linear_reweighted": linear(),
        "hgb": boosted(random_state=SEED),
        "hgb_monotone": boosted(random_state=SEED, monotonic_cst=[signs.get(name, 0) for name in features]),
        "random_forest": forest(random_state=SEED),
        "mlp_ensemble": networks,
    }


def target_odds(source, target):
    is_target = np.arange(len(source) + len(target)) >= len(source)
    classifier = linear_model.LogisticRegression(max_iter=1000).fit(np.vstack([source, target]), is_target)
    odds = np.exp(classifier.decision_function(source))
    return odds / odds.mean()


def fit_all(task, inputs, labels, target_inputs):
    """Gives each system as a function from a table's rows to class probabilities or amounts."""
    encoder = fit_encoder(inputs)
    x = encoder.transform(inputs)
    weights = {"linear_reweighted": {"sample_weight": target_odds(x, encoder.transform(target_inputs))}}

    def fitted(name, system):
        system.fit(x, labels, **weights.get(name, {}))
        predict = system.predict_proba if task["task"] == "classification" else system.predict
        return lambda rows: predict(encoder.transform(rows))

    return {name: fitted(name, system) for name, system in systems(task, encoder.get_feature_names_out()).items()}


def misses(predicted, labels):
    """The conformal score: one less the label's probability, or the absolute error."""
    return 1 - predicted[np.arange(len(labels)), labels] if predicted.ndim == 2 else np.abs(predicted - labels)


def loss(predicted, labels):
    if predicted.ndim == 2:
        return -np.log(np.maximum(1 - misses(predicted, labels), LEAST_PROBABILITY)).mean()
    return math.sqrt(np.mean(misses(predicted, labels) ** 2))


def doubt(held_out, held_out_labels, predicted, labels):
    scores = np.sort(misses(held_out, held_out_labels))
    figures = {"coverage": np.mean(misses(predicted, labels) <= scores[math.ceil(COVERAGE * (len(scores) + 1)) - 1])}
    if predicted.ndim == 2:
        threshold = np.quantile(held_out.max(1), np.mean(held_out.argmax(1) != held_out_labels))
        figures["accuracyError"] = abs(np.mean(predicted.max(1) >= threshold) - np.mean(predicted.argmax(1) == labels))
    return figures


def score_task(task):
    table = read_table(task["table"])
    (inputs, labels), (target, truth) = (rows_of(table, task, side) for side in MOST_ROWS)
    on_all_rows = fit_all(task, inputs, labels, target)
    # The doubt needs rows that the model has not seen, so it is measured around a second fit on three quarters.
    held_out, kept = np.split(np.random.default_rng(SEED).permutation(len(labels)), [len(labels) // 4])
    scores = {}
    for name, predict in fit_all(task, inputs.iloc[kept], labels[kept], target).items():
        figures = {"loss": loss(on_all_rows[name](target), truth)}
        figures |= doubt(predict(inputs.iloc[held_out]), labels[held_out], predict(target), truth)
        scores[name] = {key: float(f"{value:.5g}") for key, value in figures.items()}
    return scores


def main(names):
    tasks = {task["name"]: task for task in json.loads(TASKS.read_text())}
    for name in names:
        if name not in tasks:
            sys.exit(f"There is no task {name}. The tasks are {', '.join(tasks)}.")
    # The networks stop at their default number of epochs, and say so every time.
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        for name in names or tasks:
            print(json.dumps({"name": name, "systems": score_task(tasks[name])}), flush=True)


main(sys.argv[1:])
