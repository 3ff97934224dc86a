"""Nested cross-validation of a linear model on a large cohort: large_linear.py FOLDER LEARNER GRID INNER

Tunes on the first INNER of the inner folds. Prints the seconds of each part, and the held-out AUC.
"""

import json
import sys
import time
from pathlib import Path

from large_cohort import print_folds, read_cohort, standardized

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC, LinearSVC

folder, learner, costs, inner_count = Path(sys.argv[1]), sys.argv[2], json.loads(sys.argv[3]), int(sys.argv[4])


def model_for(is_wide):
    """The quickest solver for each learner and shape: see docs/large-studies.md."""
    if learner == "l2":
        return LogisticRegression(solver="lbfgs", warm_start=True, max_iter=1000)
    if learner == "l1":
        return LogisticRegression(solver="liblinear", l1_ratio=1, random_state=0)
    return SVC(kernel="precomputed") if is_wide else LinearSVC(dual=False)


def loss_of(scores, labels):
    """An SVM is tuned by AUC, so that it needs no calibration."""
    return -roc_auc_score(labels, scores) if learner == "svm" else np.logaddexp(0, (1 - 2 * labels) * scores).mean()


def one_fold(fold):
    started = time.perf_counter()
    trained = outer != fold
    train, test = standardized(x[trained], x[~trained])
    labels, is_wide = y[trained], train.shape[1] > len(train)
    is_kernel = learner == "svm" and is_wide
    if is_kernel:
        train, test = train @ train.T, test @ train.T

    tuning = time.perf_counter()
    losses = np.zeros(len(costs))
    for part in range(inner_count):
        held = inner[trained] == part
        within, across = (train[np.ix_(rows, ~held)] if is_kernel else train[rows] for rows in (~held, held))
        model = model_for(is_wide)
        for point, cost in enumerate(costs):
            model.set_params(C=cost).fit(within, labels[~held])
            losses[point] += loss_of(model.decision_function(across), labels[held])
    tuning = time.perf_counter() - tuning

    scores = model_for(is_wide).set_params(C=costs[losses.argmin()]).fit(train, labels).decision_function(test)
    auc = roc_auc_score(y[~trained], scores)
    return {"auc": auc, "tuning": tuning, "rest": time.perf_counter() - started - tuning}


x, y, outer, inner = read_cohort(folder, "case")
print_folds(one_fold)
