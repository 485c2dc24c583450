"""python -m benchmarks.published FILE.npz: `choose_k` or `detect_anomalies` on published data.

Beside each array NAME, the file holds the accepted values of k as NAME.k, or the true anomalies as
NAME.y. docs/performance.md says where the sets come from; they are not ours to pass on.
"""

import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import IsolationForest
from sklearn.metrics import f1_score, roc_auc_score

from kmeans_teach import choose_k, detect_anomalies


def right_k(X: np.ndarray, accepted: np.ndarray, seed: int) -> dict:
    choice = choose_k(X, range(1, max(11, accepted.max() + 6)), random_state=seed)
    return {rule: k in accepted for rule, k in (choice.picks | {"choose_k": choice.k}).items()}


def anomalies(X: np.ndarray, truth: np.ndarray, seed: int) -> dict:
    ours = detect_anomalies(X, random_state=seed)
    forest = IsolationForest(random_state=seed).fit(X)
    return {
        "F1": f1_score(truth, ours.is_anomaly),
        "AUC": roc_auc_score(truth, ours.scores),
        "forest's F1": f1_score(truth, forest.predict(X) < 0),
        "forest's AUC": roc_auc_score(truth, -forest.score_samples(X)),
    }


sets, rows = np.load(sys.argv[1]), {}
for name, _, kind in (key.partition(".") for key in sets if "." in key):
    score = right_k if kind == "k" else anomalies
    rows[name] = pd.DataFrame(
        [score(sets[name], sets[f"{name}.{kind}"], s) for s in range(3)]
    ).mean()
board = pd.DataFrame(rows).T
board.loc["mean"] = board.mean()
print(board.round(2).to_string())
