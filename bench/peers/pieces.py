"""Times single learners, steps and readers on one core: pieces.py JOBS. See bench/pieces/sides.js."""

import importlib
import json
import sys
import time
import warnings
from types import SimpleNamespace

import numpy as np
import sklearn

sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
warnings.simplefilter("ignore")


def cohort_of(job):
    whole, people = np.fromfile(job["path"]).reshape(-1, job["features"] + 3), job["people"]
    return SimpleNamespace(
        x=whole[:people, 3:].copy(),
        tested=whole[people:, 3:].copy(),
        y=whole[:people, int(job["outcome"] == "binary")].copy(),
        age=whole[:people, 2].copy(),
        folds=[np.arange(people) % 5 == fold for fold in range(5)],
    )


def repeat(work, least):
    started, rounds = time.process_time(), 0
    while time.process_time() - started < least:
        result, rounds = work(), rounds + 1
    return (time.process_time() - started) / rounds, result


def timed(work):
    first = repeat(work, 0.03)
    return first if first[0] > 0.3 else repeat(work, 0.15)


for job in map(json.loads, open(sys.argv[1])):
    routine = getattr(importlib.import_module(f"piece_{job['kind']}s"), job["routine"])
    if job["kind"] == "reader":
        seconds, table = timed(lambda: routine(job["path"]))
        answer = np.nan_to_num(np.asarray(table[job["last"]], float))
    else:
        cohort = cohort_of(job)
        seconds, made = timed(lambda: routine(cohort, job["spec"]))
        answer = np.nansum(made**2, axis=1) if job["kind"] == "step" else made
    print(json.dumps({"seconds": seconds, "answer": answer.tolist()}))
