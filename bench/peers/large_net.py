"""Nested cross-validation of a lasso on a large cohort: large_net.py FOLDER OUTCOME INNER STRIDE

Tunes on the first INNER of the inner folds, at every STRIDE-th of glmnet's 100 penalties. Prints the seconds of each
part, and the held-out AUC or RMSE.
"""

import sys
import time
from pathlib import Path

from large_cohort import print_folds, read_cohort, standardized

import numpy as np
from sklearn.linear_model import LogisticRegression, lasso_path
from sklearn.metrics import roc_auc_score

folder, outcome, inner_count, stride = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])


class Numbers:
    """Coordinate descent with warm starts. With many people, a fold's Gram matrix is everyone's less that of its held-out rows."""

    def __init__(self, train, targets):
        self.train, self.centre = train, targets.mean()
        self.targets = (targets - self.centre).astype(np.float32)
        self.gram = train.T @ train if len(train) > train.shape[1] else None

    def path(self, held, penalties):
        targets = np.where(held, 0, self.targets)
        if self.gram is None:
            within = np.asfortranarray(self.train[~held])
            return lasso_path(within, targets[~held], alphas=penalties, precompute=False, copy_X=False, check_input=False)[1]
        across = self.train[held]
        gram, products = self.gram - across.T @ across, targets @ self.train
        # Given a Gram matrix, the solver reads only the shape of the features.
        shape = self.train[: len(targets) - len(across)]
        return lasso_path(shape, targets[~held], alphas=penalties, precompute=gram, Xy=products, copy_X=False, check_input=False)[1]

    def losses(self, held, penalties):
        return ((self.train[held] @ self.path(held, penalties) - self.targets[held, None]) ** 2).sum(0)

    def tested(self, penalties, test, observed):
        slopes = self.path(np.zeros(len(self.train), bool), penalties)[:, -1]
        return {"rmse": float(np.sqrt(((self.centre + test @ slopes - observed) ** 2).mean()))}


class Classes:
    """liblinear has no warm starts, and is still quicker than saga with them."""

    def __init__(self, train, labels):
        self.train, self.labels = train, labels

    @staticmethod
    def fit(features, labels, penalty):
        cost = 1 / (len(labels) * penalty)
        return LogisticRegression(solver="liblinear", l1_ratio=1, C=cost, random_state=0).fit(features, labels)

    def losses(self, held, penalties):
        within, across, signs = self.train[~held], self.train[held], 1 - 2 * self.labels[held]
        scores = [self.fit(within, self.labels[~held], penalty).decision_function(across) for penalty in penalties]
        return np.logaddexp(0, signs * np.array(scores)).sum(1)

    def tested(self, penalties, test, observed):
        return {"auc": roc_auc_score(observed, self.fit(self.train, self.labels, penalties[-1]).decision_function(test))}


def one_fold(fold):
    started = time.perf_counter()
    trained = outer != fold
    train, test = standardized(x[trained], x[~trained])
    model = (Classes if outcome == "case" else Numbers)(train, y[trained])
    largest = np.abs((y[trained] - y[trained].mean()).astype(np.float32) @ train).max() / len(train)
    path = largest * np.geomspace(1, 1e-4 if len(train) > train.shape[1] else 0.01, 100, dtype=np.float32)
    penalties = path[stride // 2 :: stride]

    tuning = time.perf_counter()
    losses = sum(model.losses(inner[trained] == part, penalties) for part in range(inner_count))
    tuning = time.perf_counter() - tuning

    result = model.tested(penalties[: losses.argmin() + 1], test, y[~trained])
    return {**result, "tuning": tuning, "rest": time.perf_counter() - started - tuning}


x, y, outer, inner = read_cohort(folder, outcome)
print_folds(one_fold)
