"""Nested cross-validation of a lasso on a large cohort: large_net.py FOLDER OUTCOME INNER STRIDE

Tunes on the first INNER of the inner folds, at every STRIDE-th of glmnet's 100 penalties. Prints the seconds of each
part, and the held-out AUC or RMSE.
"""

import sys
import time
from pathlib import Path

from large_cohort import print_folds, read_cohort, standardized

import numpy as np
from sklearn.linear_model import LogisticRegression, lars_path, lasso_path
from sklearn.metrics import roc_auc_score

folder, outcome, inner_count, stride = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])


class Numbers:
    def __init__(self, train, targets):
        self.train, self.centre = train, targets.mean()
        self.targets = (targets - self.centre).astype(np.float32)

    def losses(self, held, penalties):
        return ((self.train[held] @ self.path(held, penalties) - self.targets[held, None]) ** 2).sum(0)

    def tested(self, penalties, test, observed):
        slopes = self.path(np.zeros(len(self.train), bool), penalties)[:, -1]
        return {"rmse": float(np.sqrt(((self.centre + test @ slopes - observed) ** 2).mean()))}


class TallNumbers(Numbers):
    """Coordinate descent in random order, on a Gram matrix that is everyone's less that of the held-out rows."""

    def __init__(self, train, targets):
        super().__init__(train, targets)
        self.gram = train.T @ train

    def path(self, held, penalties):
        across = self.train[held]
        known = {"precompute": self.gram - across.T @ across, "Xy": np.where(held, 0, self.targets) @ self.train}
        # Given a Gram matrix, the solver reads only the shape of the features.
        shape = self.train[len(across) :]
        options = {"selection": "random", "random_state": 0, "copy_X": False, "check_input": False}
        return lasso_path(shape, self.targets[~held], alphas=penalties, **known, **options)[1]


class WideNumbers(Numbers):
    """Least-angle regression, whose path is straight between its corners."""

    def path(self, held, penalties):
        within = np.asfortranarray(self.train[~held])
        options = {"method": "lasso", "max_iter": 2 * len(within), "alpha_min": penalties[-1], "copy_X": False}
        corners, _, slopes = lars_path(within, self.targets[~held], **options)
        places = np.interp(-penalties, -corners, np.arange(len(corners)))
        shares = (places % 1).astype(np.float32)
        return slopes[:, np.floor(places).astype(int)] * (1 - shares) + slopes[:, np.ceil(places).astype(int)] * shares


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
    is_wide = train.shape[1] > len(train)
    model = (Classes if outcome == "case" else WideNumbers if is_wide else TallNumbers)(train, y[trained])
    largest = np.abs((y[trained] - y[trained].mean()).astype(np.float32) @ train).max() / len(train)
    path = largest * np.geomspace(1, 0.01 if is_wide else 1e-4, 100, dtype=np.float32)
    penalties = path[stride // 2 :: stride]

    tuning = time.perf_counter()
    losses = sum(model.losses(inner[trained] == part, penalties) for part in range(inner_count))
    tuning = time.perf_counter() - tuning

    result = model.tested(penalties[: losses.argmin() + 1], test, y[~trained])
    return {**result, "tuning": tuning, "rest": time.perf_counter() - started - tuning}


x, y, outer, inner = read_cohort(folder, outcome)
print_folds(one_fold)
