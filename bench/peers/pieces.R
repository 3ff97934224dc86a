# Times single learners and steps on one core: pieces.R JOBS. See bench/pieces/sides.js.
suppressMessages({ library(glmnet); library(ranger); library(jsonlite) })

cohort_of <- function(job) {
  whole <- matrix(readBin(job$path, "double", file.size(job$path) / 8), ncol = job$features + 3, byrow = TRUE)
  x <- whole[, -(1:3)]
  colnames(x) <- paste0("x", seq_len(ncol(x)))
  own <- seq_len(job$people)
  binary <- job$outcome == "binary"
  list(x = x[own, ], tested = x[-own, ], y = whole[own, 1 + binary], fold = (own - 1) %% 5 + 1, site = (own - 1) %% 3,
       binary = binary, family = if (binary) "binomial" else "gaussian")
}

# Learners give the new people's scores, and steps the training rows.
routines <- list(
  logistic = function(cohort, spec) with(cohort, {
    path <- function(rows, costs) glmnet(x[rows, ], y[rows], family, alpha = as.numeric(spec$penalty == "l1"),
                                         lambda = 1 / (costs * sum(rows)), standardize = FALSE)
    losses <- rowSums(sapply(1:5, function(held) {
      scores <- predict(path(fold != held, spec$C), x[fold == held, ], s = 1 / (spec$C * sum(fold != held)))
      colSums(log1p(exp((1 - 2 * y[fold == held]) * scores)))
    }))
    best <- which.min(losses)
    predict(path(fold > 0, spec$C[1:best]), tested, s = 1 / (spec$C[best] * length(y)))
  }),
  net = function(cohort, spec) with(cohort, {
    predict(cv.glmnet(x, y, family = family, alpha = spec$alpha, foldid = fold), tested, s = "lambda.min")
  }),
  interactions = function(cohort, spec) with(cohort, {
    terms <- function(x) cbind(x, x[, -1] * x[, 1])
    fit <- cv.glmnet(terms(x), y, family = family, foldid = fold, nlambda = 50, lambda.min.ratio = 0.01)
    predict(fit, terms(tested), s = "lambda.min")
  }),
  # The same problem as psymark's: glinternet's overlapping groups, written out side by side.
  groups = function(cohort, spec) with(cohort, {
    n <- nrow(x)
    scaled <- function(all) scale(all, colMeans(all[1:n, ]), apply(all[1:n, ], 2, sd) * sqrt(1 - 1 / n))
    z <- scaled(rbind(x, tested))
    others <- seq_len(ncol(z))[-1]
    triples <- rbind(others, 1, ncol(z) + others - 1)
    parts <- cbind(z, cbind(z, scaled(z[, others] * z[, 1]))[, triples] / sqrt(3))
    group <- c(seq_len(ncol(z)), ncol(z) + col(triples))
    lambda <- sqrt(max(rowsum((crossprod(parts[1:n, ], y - mean(y)) / n)^2, group))) * 0.01^(0:49 / 49)
    scores <- function(rows, lambda, new) predict(
      gglasso::gglasso(parts[rows, ], 2 * y[rows] - 1, group, "logit", lambda = lambda, pf = rep(1, max(group))),
      parts[new, ], type = "link")
    losses <- rowSums(sapply(1:5, function(held) {
      new <- which(fold == held)
      colSums(log1p(exp((1 - 2 * y[new]) * scores(which(fold != held), lambda * sqrt(1 - length(new) / n), new))))
    }))
    best <- which.min(losses)
    scores(1:n, lambda[1:best], -(1:n))[, best]
  }),
  forest = function(cohort, spec) with(cohort, {
    # Regression on 0 and 1 makes the same cuts as Gini's index.
    scores <- function(rows, mtry, new) predict(
      ranger(x = x[rows, ], y = y[rows], num.trees = spec$trees, mtry = mtry, min.node.size = spec$min_node,
             num.threads = 1, oob.error = FALSE, seed = 1), new, num.threads = 1)$predictions
    loss <- function(mtry) sum(sapply(1:5, function(held) sum((scores(fold != held, mtry, x[fold == held, ]) - y[fold == held])^2)))
    best <- scores(fold > 0, spec$mtry[which.min(sapply(spec$mtry, loss))], tested)
    if (binary) qlogis((best * spec$trees + 0.5) / (spec$trees + 1)) else best
  }),
  combat = function(cohort, spec) t(suppressMessages(sva::ComBat(t(cohort$x), cohort$site, BPPARAM = BiocParallel::SerialParam()))),
  lasso_select = function(cohort, spec) with(cohort, {
    x[, coef(cv.glmnet(x, y, family = family, foldid = fold), s = "lambda.min")[-1] != 0, drop = FALSE]
  })
)

repeated <- function(work, least) {
  now <- function() sum(proc.time()[1:2])
  started <- now()
  rounds <- 0
  while (now() - started < least) {
    result <- work()
    rounds <- rounds + 1
  }
  list(seconds = (now() - started) / rounds, result = result)
}

jobs <- lapply(readLines(commandArgs(TRUE)[1]), fromJSON)
if ("combat" %in% sapply(jobs, `[[`, "routine")) invisible(suppressMessages(loadNamespace("sva")))
for (job in jobs) {
  cohort <- cohort_of(job)
  work <- function() suppressWarnings(routines[[job$routine]](cohort, job$spec))
  timed <- repeated(work, 0.03)
  if (timed$seconds < 1) timed <- repeated(work, 0.15)
  answer <- if (job$kind == "step") rowSums(timed$result^2) else timed$result
  cat(toJSON(list(seconds = unbox(timed$seconds), answer = as.numeric(answer)), digits = NA), "\n")
}
