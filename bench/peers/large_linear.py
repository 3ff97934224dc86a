"""Nested cross-validation of a linear model on a large cohort: large_linear.py FOLDER LEARNER GRID INNER [PRODUCTS]

Tunes on the first INNER of the inner folds. Prints the seconds of each part, and the held-out AUC or RMSE.
With PRODUCTS, the solver is given the products of all pairs of people in place of their features.
"""

import json
import sys
import time
from pathlib import Path

from large_cohort import print_folds, read_cohort, standardized

import numpy as np
from scipy.linalg import solve_triangular
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC, LinearSVC

folder, learner, costs, inner_count = Path(sys.argv[1]), sys.argv[2], json.loads(sys.argv[3]), int(sys.argv[4])
on_products = len(sys.argv) > 5


def model_for(is_wide):
    """The quickest solver for each learner and shape: see docs/large-studies.md."""
    if learner == "l2":
        return LogisticRegression(solver="lbfgs", warm_start=True, max_iter=1000)
    if learner == "l1":
        return LogisticRegression(solver="liblinear", l1_ratio=1, random_state=0)
    if on_products:
        return SVC(kernel="precomputed")
    return LinearSVC(dual=True, loss="hinge") if is_wide else LinearSVC(dual=False)


def loss_of(scores, labels):
    """An SVM is tuned by AUC, so that it needs no calibration."""
    return -roc_auc_score(labels, scores) if learner == "svm" else np.logaddexp(0, (1 - 2 * labels) * scores).mean()


def coordinates(within, across):
    """Points with the same products, so that a squared penalty gives the same model."""
    lower = np.linalg.cholesky(within + 1e-5 * within[0, 0] * np.eye(len(within)))
    return lower.astype(np.float32), solve_triangular(lower, across.T, lower=True).T.astype(np.float32)


def one_fold(fold):
    started = time.perf_counter()
    trained = outer != fold
    train, test = standardized(x[trained], x[~trained])
    labels, is_wide = y[trained], train.shape[1] > len(train)
    if learner == "ols":
        errors = LinearRegression(copy_X=False).fit(train, labels.astype(np.float32)).predict(test) - y[~trained]
        return {"rmse": float(np.sqrt(np.mean(errors**2))), "tuning": 0, "rest": time.perf_counter() - started}
    is_kernel = on_products and learner == "svm"
    if on_products:
        train, test = train @ train.T, test @ train.T
    if on_products and not is_kernel:
        train, test = coordinates(train, test)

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


x, y, outer, inner = read_cohort(folder, "score" if learner == "ols" else "case")
print_folds(one_fold)
