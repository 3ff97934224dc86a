"""What the peers for large cohorts share. Import it first, since it sets the threads of BLAS.

Each core takes one outer fold. Features are single precision, and BLAS has one thread a fold, which beats two threads on
one fold.
"""

import json
import os
import warnings

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
from multiprocessing import get_context

import numpy as np
import sklearn
from pyarrow import csv

CORES = 2
warnings.simplefilter("ignore")
sklearn.set_config(assume_finite=True, skip_parameter_validation=True)


def read_cohort(folder, outcome):
    """The features, the outcome, and each person's outer and inner fold."""
    people = csv.read_csv(folder / "people.csv")
    columns = (people[name].to_numpy() for name in (outcome, "outer", "inner"))
    return read_features(folder, people["id"].to_pylist()), *columns


def read_features(folder, ids):
    if (folder / "images").exists():
        import nibabel

        mask = np.asarray(nibabel.load(folder / "mask.nii").dataobj).ravel("F") > 0
        x = np.empty((len(ids), mask.sum()), np.float32)
        for row, name in enumerate(ids):
            x[row] = np.asarray(nibabel.load(folder / f"images/{name}.nii").dataobj).ravel("F")[mask]
        return x
    table = csv.read_csv(folder / "features.csv", csv.ReadOptions(block_size=2**24)).drop_columns("id")
    return np.array([column.to_numpy() for column in table.columns], np.float32).T.copy()


def gaps_of(part):
    rows = np.flatnonzero(np.isnan(part @ np.ones(part.shape[1], np.float32)))
    places, columns = np.nonzero(np.isnan(part[rows]))
    return rows[places], columns


def standardized(train, test):
    gaps = [gaps_of(train), gaps_of(test)]
    train[gaps[0]] = 0
    means = (train.sum(0) / (len(train) - np.bincount(gaps[0][1], minlength=train.shape[1]))).astype(np.float32)
    for part, own in zip((train, test), gaps):
        part -= means
        part[own] = 0
    sds = np.sqrt(np.einsum("ij,ij->j", train, train) / len(train))
    train /= sds
    test /= sds
    return train, test


def print_folds(one_fold):
    with get_context("fork").Pool(CORES) as pool:
        print(json.dumps(pool.map(one_fold, range(CORES))))
