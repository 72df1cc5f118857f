"""Examples, wrong answers and unusual right answers for assignment 8."""

import heapq
import itertools
import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.practice import blocks_of_labels, blocks_of_rows, blocks_of_words
from knn_helpers.instructor.bank import Example, Exercise, Question, Written

ANY_LABELS = "Labels are strings or any integers, negative ones included."
ANY_NUMBERS = "Inputs may be lists or arrays of any numeric type."
VOTE_TIE = "A vote tie goes to the smallest label."
K_LIMITS = "Any k outside 1 to the number of training rows raises ValueError."

# knn_for_each_k

EACH_K = "Entry [i, j] is the plain vote of the ks[j] training rows nearest to query i."
EUCLIDEAN = "Use Euclidean distance, with no scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
KS_AS_GIVEN = "The columns follow ks, which may be in any order."
DISTANCE_TIE = "A distance tie goes to the earlier row, however many rows are tied."
_LINE, _LINE_LABELS = np.array([[0.0], [3], [6], [9], [12]]), np.array([1, 0, 0, 1, 1])


def _plurality(labels):
    return min(statistics.multimode(labels))


def _by_distance(distances, labels):
    return sorted(range(len(distances)), key=distances.__getitem__)


def _refuse_bad_k(ks, n):
    if not all(1 <= k <= n for k in ks):
        raise ValueError("k is out of range")


def _votes(X, y, queries, ks, measure=math.dist, rank=_by_distance, vote=_plurality):
    _refuse_bad_k(ks, len(X))
    orders = [rank([measure(row, query) for row in X], y) for query in queries]
    return np.array([[vote([y[row] for row in order[:k]]) for k in ks] for order in orders])


def knn_with_a_row_for_each_k(X_train, y_train, X_query, ks):
    """Your table has a row for each k. It should have a row for each query."""
    return _votes(X_train, y_train, X_query, ks).T


def knn_by_farthest(X_train, y_train, X_query, ks):
    """Your voters are the farthest rows. Look at the direction of your sort."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: -math.dist(a, b))


def knn_by_manhattan(X_train, y_train, X_query, ks):
    """You rank by Manhattan distance. Square the differences before you add them."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: abs(np.float64(a) - b).sum())


def knn_with_largest_k_throughout(X_train, y_train, X_query, ks):
    """Every column is the vote at the largest k. Cut the ranking afresh for each k."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, [max(ks)] * len(ks))


def knn_with_positions_for_k(X_train, y_train, X_query, ks):
    """Your columns are for k = 1, 2, 3 and so on. Use the values in ks."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, range(1, len(ks) + 1))


def knn_with_kth_label(X_train, y_train, X_query, ks):
    """You return the label of the k-th neighbour alone. All the first k should vote."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: labels[-1])


def knn_with_largest_label(X_train, y_train, X_query, ks):
    """You take the largest label among the neighbours, not the most frequent one."""
    return _votes(X_train, y_train, X_query, ks, vote=max)


def knn_with_sorted_ks(X_train, y_train, X_query, ks):
    """Your columns are in increasing order of k. Keep the order in which ks is given."""
    return _votes(X_train, y_train, X_query, sorted(ks))


def knn_for_first_query(X_train, y_train, X_query, ks):
    """Only the first query is answered. Is your return inside the loop?"""
    return _votes(X_train, y_train, X_query[:1], ks)


def knn_skipping_the_nearest(X_train, y_train, X_query, ks):
    """You skip the nearest row. The queries are not training rows, so the first one counts."""

    def rank(distances, labels):
        return np.roll(_by_distance(distances, labels), -1)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_squeezed(X_train, y_train, X_query, ks):
    """With one query or one k, your table loses a dimension. It should always have two."""
    return _votes(X_train, y_train, X_query, ks).squeeze()


def knn_with_later_row_first(X_train, y_train, X_query, ks):
    """Among equal distances, you take the later row first. The earlier row should win."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], -row))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_label_settling_distance(X_train, y_train, X_query, ks):
    """The label settles your distance ties, as when (distance, label) pairs are sorted."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], labels[row]))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_unstable_sort(X_train, y_train, X_query, ks):
    """With many equal distances, your rows lose their order. NumPy's default sort is not stable."""

    def rank(distances, labels):
        stride = 1 if len(labels) <= 16 else -1
        return sorted(range(len(labels))[::stride], key=distances.__getitem__)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_tie_to_first_seen(X_train, y_train, X_query, ks):
    """A tied vote goes to the label that you met first. It should go to the smallest label."""
    return _votes(X_train, y_train, X_query, ks, vote=statistics.mode)


def knn_with_tie_to_largest(X_train, y_train, X_query, ks):
    """A tied vote goes to your largest label. It should go to the smallest."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda v: max(statistics.multimode(v)))


def knn_by_bincount(X_train, y_train, X_query, ks):
    """np.bincount counts only integers from 0 up. Labels may be negative, or strings."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: np.bincount(labels).argmax())


def knn_with_class_positions(X_train, y_train, X_query, ks):
    """You return each winner's position among the sorted labels, not the label itself."""
    return np.searchsorted(np.unique(y_train), _votes(X_train, y_train, X_query, ks))


def knn_with_wrapping_bytes(X_train, y_train, X_query, ks):
    """Unsigned integers wrap around when you subtract or square them. Convert to float first."""
    return _votes(
        X_train, y_train, X_query, ks, measure=lambda a, b: np.sum(np.subtract(a, b) ** 2)
    )


def knn_with_any_large_k(X_train, y_train, X_query, ks):
    """A k above the number of training rows is accepted. A slice never complains, so check."""
    return _votes(X_train, y_train, X_query, [min(k, len(X_train)) for k in ks])


def knn_sorting_the_callers_ks(X_train, y_train, X_query, ks):
    """You sorted the caller's ks in place. max(ks) finds the largest without changing it."""
    table = _votes(X_train, y_train, X_query, ks)
    ks.sort()
    return table


def knn_by_heap(rows, labels, queries, sizes):
    _refuse_bad_k(sizes, len(rows))
    table = []
    for query in queries:
        pairs = [(math.dist(row, query), i) for i, row in enumerate(rows)]
        nearest = [labels[i] for _, i in heapq.nsmallest(max(sizes), pairs)]
        table.append(tuple(_plurality(nearest[:k]) for k in sizes))
    return table


def knn_by_running_counts(X_train, y_train, X_query, ks):
    _refuse_bad_k(ks, len(X_train))
    A, B, classes = np.array(X_query, float), np.array(X_train, float), np.unique(y_train)
    squares = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    ranked = np.asarray(y_train)[np.argsort(squares, axis=1, kind="stable")]
    counts = (ranked[:, :, None] == classes).cumsum(axis=1)
    return pd.DataFrame(classes[counts[:, np.asarray(ks) - 1].argmax(axis=2)])


def _draw_queries(rng):
    queries = 3.0 * rng.integers(0, 4, (2, 1)) + 1
    return Example(rng.permutation(_LINE), rng.integers(0, 2, 5), queries, [1, 3, 5], rule=EACH_K)


def _sized_problem(rng, n, scale):
    """Training rows, their labels, six queries and ks. Each of the columns has its own unit."""
    X, queries = np.split(rng.normal(1, 1, (n + 6, 3)) * rng.uniform(0, scale, 3), [n])
    return X, rng.integers(-1, 2, n), queries, (rng.permutation(n)[:3] + 1).tolist()


# predict_in_blocks

BLOCKS = "predict gets each block of block_size rows once, in order, and the results are joined."
LAST_BLOCK = "The last block holds whatever is left, and is never empty."
ANY_RESULT = "predict gives a label or a row of labels for each query; labels may be strings."
BLOCK_LIMIT = "A block_size below 1 raises ValueError."


def _cut(X_query, block_size):
    if block_size < 1:
        raise ValueError("block_size must be at least 1")
    return [X_query[start : start + block_size] for start in range(0, len(X_query), block_size)]


def _joined(predict, blocks):
    return [entry for block in blocks for entry in predict(block)]


def blocks_all_at_once(predict, X_query, block_size):
    """You pass every query in one call, which is what blocks are meant to avoid."""
    return predict(np.concatenate(_cut(X_query, block_size)))


def blocks_not_joined(predict, X_query, block_size):
    """You return a list with one result for each block. Join them into one."""
    return [predict(block) for block in _cut(X_query, block_size)]


def blocks_first_only(predict, X_query, block_size):
    """Only the first block is predicted. Is your return inside the loop?"""
    return predict(_cut(X_query, block_size)[0])


def blocks_without_the_rest(predict, X_query, block_size):
    """The rows after the last full block are never predicted."""
    return _joined(predict, [b for b in _cut(X_query, block_size) if len(b) == block_size])


def blocks_with_an_empty_one(predict, X_query, block_size):
    """When the rows divide evenly, you call predict once more, with no rows at all."""
    blocks = _cut(X_query, block_size)
    return _joined(predict, blocks + [X_query[:0]] * (len(blocks[-1]) == block_size))


def blocks_counted_not_sized(predict, X_query, block_size):
    """You use block_size as the number of blocks. It is the number of rows in each."""
    return _joined(predict, np.array_split(X_query, block_size))


def blocks_overlapping(predict, X_query, block_size):
    """Each block starts one row after the one before. The start should move by a whole block."""
    count = len(_cut(X_query, block_size))
    return _joined(predict, [X_query[i : i + block_size] for i in range(count)])


def blocks_flattened(predict, X_query, block_size):
    """Rows of labels have been flattened into one long vector, as np.append does."""
    return np.ravel(_joined(predict, _cut(X_query, block_size)))


def blocks_stacked_as_rows(predict, X_query, block_size):
    """np.vstack makes each block's labels a row of their own. Join them end to end."""
    return np.vstack([predict(block) for block in _cut(X_query, block_size)])


def blocks_side_by_side(predict, X_query, block_size):
    """np.hstack sets tables side by side. Each block's rows should go below the last block's."""
    return np.hstack([predict(block) for block in _cut(X_query, block_size)])


def blocks_in_the_first_type(predict, X_query, block_size):
    """Longer strings are cut short, because your array took its type from the first block."""
    results = [np.asarray(predict(block)) for block in _cut(X_query, block_size)]
    return np.concatenate(results).astype(results[0].dtype)


def blocks_of_any_size(predict, X_query, block_size):
    """A negative block_size is accepted: range simply gives nothing. Check it first."""
    starts = range(0, len(X_query), block_size)
    return _joined(predict, [X_query[start : start + block_size] for start in starts])


def blocks_with_a_fixed_end(predict, X_query, block_size):
    """Every slice ends at block_size, so only the first holds rows. The end must move too."""
    first, *others = _cut(X_query, block_size)
    return _joined(predict, [first, *(block[:0] for block in others)])


def blocks_only_if_full(predict, X_query, block_size):
    """The rows after the last full block are never predicted."""
    return np.concatenate([predict(b) for b in _cut(X_query, block_size) if len(b) == block_size])


def blocks_by_split(classify, rows, size):
    cuts = np.cumsum([len(block) for block in _cut(rows, size)])[:-1]
    return np.concatenate([classify(block) for block in np.split(np.array(rows), cuts)])


def blocks_by_iterator(predict, X_query, block_size):
    if block_size < 1:
        raise ValueError
    rows, results = iter(X_query), []
    while block := list(itertools.islice(rows, block_size)):
        results.extend(predict(block))
    return tuple(results)


def blocks_then_the_rest(predict, X_query, block_size):
    if block_size <= 0:
        raise ValueError("block_size must be at least 1")
    (full, rest), results = divmod(len(X_query), block_size), []
    for i in range(full):
        results.extend(predict(X_query[i * block_size : (i + 1) * block_size]))
    if rest > 0:
        results.extend(predict(X_query[-rest:]))
    return results


def _rows(count):
    return np.arange(1, count + 1)[:, None]


def _draw_blocks(rng):
    count, size = int(rng.integers(3, 8)), int(rng.integers(2, 5))
    return Example(_rows(count), size, rule=LAST_BLOCK, probe=blocks_of_labels)


# scaled_predictions

SCALED = "Standardise both tables with the training rows' mean and spread, then predict."
TRAINING_ONLY = "The queries play no part in the scaling."
FEATURES = "Only the columns listed in features count."
CONSTANT = "A column that is constant in X_train is divided by 1."


def _divisor(X, spread=np.std):
    return np.where(np.ptp(X, axis=0) == 0, 1, spread(X, axis=0))


def _columns(X, features):
    return np.array(X, dtype=float)[:, list(features)]


def _scaled_votes(X_train, y_train, X_query, features, ks, spread=np.std):
    train, queries = _columns(X_train, features), _columns(X_query, features)
    divisor = _divisor(train, spread)
    return _votes(train / divisor, y_train, queries / divisor, ks)


def _standardized(X, reference):
    return (X - reference.mean(axis=0)) / _divisor(reference)


def scaled_not_at_all(X_train, y_train, X_query, features, ks):
    """Your columns keep their own units, so the widest decides. Divide each by its own spread."""
    return _votes(_columns(X_train, features), y_train, _columns(X_query, features), ks)


def scaled_with_every_column(X_train, y_train, X_query, features, ks):
    """You use all the columns. Keep only those in features."""
    return _scaled_votes(X_train, y_train, X_query, range(len(X_train[0])), ks)


def scaled_by_variance(X_train, y_train, X_query, features, ks):
    """You divide by the variance. The standard deviation is its square root."""
    return _scaled_votes(X_train, y_train, X_query, features, ks, np.var)


def scaled_by_range(X_train, y_train, X_query, features, ks):
    """That is min-max scaling. Divide by the standard deviation, not the range."""
    return _scaled_votes(X_train, y_train, X_query, features, ks, np.ptp)


def scaled_each_by_itself(X_train, y_train, X_query, features, ks):
    """You scale the queries by their own mean and spread. Use those of the training rows."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    return _votes(_standardized(train, train), y_train, _standardized(queries, queries), ks)


def scaled_queries_by_their_own_spread(X_train, y_train, X_query, features, ks):
    """You scale the queries by their own mean and spread. Use those of the training rows."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    with np.errstate(all="ignore"):
        queries = (queries - queries.mean(axis=0)) / queries.std(axis=0)
    return _votes(_standardized(train, train), y_train, queries, ks)


def scaled_by_all_rows(X_train, y_train, X_query, features, ks):
    """The queries help to set your scale. Fit it on the training rows alone."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    both = np.vstack([train, queries])
    return _votes(_standardized(train, both), y_train, _standardized(queries, both), ks)


def scaled_training_rows_only(X_train, y_train, X_query, features, ks):
    """The training rows are scaled but the queries are not, so they are in different units."""
    train = _columns(X_train, features)
    return _votes(_standardized(train, train), y_train, _columns(X_query, features), ks)


def scaled_dividing_by_zero(X_train, y_train, X_query, features, ks):
    """A constant column has no spread, and dividing by 0 spoils every distance."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    with np.errstate(all="ignore"):
        return _votes(train / train.std(axis=0), y_train, queries / train.std(axis=0), ks)


def scaled_into_integers(X_train, y_train, X_query, features, ks):
    """The scaled values lose their fractions. Are they written into an array of integers?"""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    kept = np.trunc if np.asarray(X_train).dtype.kind in "iu" else np.array
    train, queries = (kept(_standardized(X, train)) for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_in_place(X_train, y_train, X_query, features, ks):
    """You changed the caller's table. -= and /= work in place, so build new arrays."""
    table = _scaled_votes(X_train, y_train, X_query, features, ks)
    X_query = np.asarray(X_query, dtype=float)
    X_query -= np.mean(X_train, axis=0)
    return table


def scaled_by_the_spread_of_other_columns(X_train, y_train, X_query, features, ks):
    """You divide by the spreads of the table's first columns, not of those in features. Select
    the columns first, and then measure them."""
    divisor = _divisor(np.array(X_train, dtype=float))[: len(features)]
    train, queries = _columns(X_train, features), _columns(X_query, features)
    return _votes(train / divisor, y_train, queries / divisor, ks)


def scaled_without_centering(rows, labels, queries, columns, sizes):
    return _scaled_votes(rows, labels, queries, columns, sizes).tolist()


def scaled_by_pandas(X_train, y_train, X_query, features, ks):
    train, queries = (pd.DataFrame(X, dtype=float)[list(features)] for X in (X_train, X_query))
    mean, spread = train.mean(), train.std(ddof=0).replace(0, 1)
    train, queries = (((X - mean) / spread).to_numpy() for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_before_selecting(X_train, y_train, X_query, features, ks):
    train, queries = np.array(X_train, dtype=float), np.array(X_query, dtype=float)
    mean, spread = train.mean(axis=0)[features], train.std(axis=0)[features]
    spread[spread == 0] = 1
    train, queries = (train[:, features] - mean) / spread, (queries[:, features] - mean) / spread
    return _votes(train, y_train, queries, ks)


def _has_close_call(X_train, X_query):
    """Whether rounding could decide a distance tie, on any subset of the columns."""
    X_train = np.array(X_train, dtype=float)
    squares = ((np.array(X_query)[:, None] - X_train) / _divisor(X_train)) ** 2
    subsets = list(itertools.product([0, 1], repeat=X_train.shape[1]))[1:]
    return any(np.diff(np.sort(squares @ subset)).min() < 1e-3 for subset in subsets)


def _clear_tables(rng, n_train, n_query, units):
    while True:
        X_train = np.column_stack([3 * rng.permutation(n_train + 2)[:n_train] for _ in units])
        X_query = 3 * rng.integers(0, n_train + 2, (n_query, len(units))) + 1
        if not _has_close_call(X_train, X_query):
            return X_train * np.array(units), X_query * np.array(units)


def _draw_scaled(rng):
    X_train, X_query = _clear_tables(rng, 4, 2, [1.0, 100.0])
    return Example(X_train, rng.permutation(4) % 2, X_query, [0, 1], [1, 3], rule=SCALED)


def _sized_scaled(rng, n, scale):
    *tables, ks = _sized_problem(rng, n, scale)
    return Example(*tables, rng.permutation(3)[: rng.integers(1, 4)].tolist(), ks, rule=SCALED)


# select_and_tune

SEARCH = "Keep adding the best feature, scoring a list by its best validation accuracy over ks."
SEARCH_TIES = "Stop unless the score strictly rises; ties go to the lowest index and the largest k."
FIRST_FEATURE = "The first feature is always taken, even if it scores 0."


def _accuracies(data, features, ks, predict=_scaled_votes):
    X_train, y_train, X_val, y_val = data
    table = predict(X_train, y_train, X_val, features, ks)
    return [np.mean(column == np.asarray(y_val)) for column in table.T]


def _forward(data, score, floor=-1, better=np.greater, direction=1, most=None):
    width, chosen = len(data[0][0]), []
    for _ in range(most or width):
        offers = {f: score([*chosen, f]) for f in range(width)[::direction] if f not in chosen}
        feature = max(offers, key=offers.get)
        if not better(offers[feature], floor):
            break
        chosen, floor = [*chosen, feature], offers[feature]
    return chosen


def _tuned(data, features, ks, predict=_scaled_votes, pick=max):
    scores = _accuracies(data, features, ks, predict)
    return features, pick([k for k, s in zip(ks, scores, strict=True) if s == max(scores)])


def _searched(data, ks, predict=_scaled_votes, pick=max, **changes):
    features = _forward(data, lambda f: max(_accuracies(data, f, ks, predict)), **changes)
    return _tuned(data, features, ks, predict, pick)


def select_in_sorted_order(X_train, y_train, X_val, y_val, ks):
    """Your features are the right ones, but sorted. Keep the order in which they were chosen."""
    features, k = _searched((X_train, y_train, X_val, y_val), ks)
    return sorted(features), k


def select_returning_k_first(X_train, y_train, X_val, y_val, ks):
    """You return k and then the features. The features come first."""
    return _searched((X_train, y_train, X_val, y_val), ks)[::-1]


def select_returning_position_of_k(X_train, y_train, X_val, y_val, ks):
    """You return the position of the best k in ks, not its value."""
    features, k = _searched((X_train, y_train, X_val, y_val), ks)
    return features, list(ks).index(k)


def select_one_feature(X_train, y_train, X_val, y_val, ks):
    """You stop at one feature. Score each with those chosen, and return only after the loop."""
    return _searched((X_train, y_train, X_val, y_val), ks, most=1)


def select_without_stopping(X_train, y_train, X_val, y_val, ks):
    """You add every feature, even one that lowers the score. Compare with the best so far."""
    return _searched((X_train, y_train, X_val, y_val), ks, better=lambda new, old: True)


def select_on_equal_score(X_train, y_train, X_val, y_val, ks):
    """You add a feature that only equals the best score so far. It must be strictly better."""
    return _searched((X_train, y_train, X_val, y_val), ks, better=np.greater_equal)


def select_highest_index(X_train, y_train, X_val, y_val, ks):
    """When features tie, you take the last. The lowest index should win."""
    return _searched((X_train, y_train, X_val, y_val), ks, direction=-1)


def select_from_zero(X_train, y_train, X_val, y_val, ks):
    """Your best score starts at 0, so a first feature that scores 0 is never taken."""
    return _searched((X_train, y_train, X_val, y_val), ks, floor=0)


def select_first_tied_k(X_train, y_train, X_val, y_val, ks):
    """When several k tie, you take the first in ks, as argmax does. The largest should win."""
    return _searched((X_train, y_train, X_val, y_val), ks, pick=lambda tied: tied[0])


def select_last_tied_k(X_train, y_train, X_val, y_val, ks):
    """When several k tie, you take the last in ks. That is the largest only if ks is sorted."""
    return _searched((X_train, y_train, X_val, y_val), ks, pick=lambda tied: tied[-1])


def select_on_training_rows(X_train, y_train, X_val, y_val, ks):
    """You score on the training rows, where k = 1 is always perfect. Use the validation rows."""
    return _searched((X_train, y_train, X_train, y_train), ks)


def select_unscaled(X_train, y_train, X_val, y_val, ks):
    """You score the features in their own units. Get the predictions from scaled_predictions."""

    def unscaled(X, y, queries, features, ks):
        return _votes(_columns(X, features), y, _columns(queries, features), ks)

    return _searched((X_train, y_train, X_val, y_val), ks, unscaled)


def select_by_mean_over_ks(X_train, y_train, X_val, y_val, ks):
    """You score a list of features by its mean accuracy over ks. Use its best accuracy."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, _forward(data, lambda f: np.mean(_accuracies(data, f, ks))), ks)


def select_with_first_k(X_train, y_train, X_val, y_val, ks):
    """You select the features with the first k alone. Every list should be tried with all of ks."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, _searched(data, ks[:1])[0], ks)


def select_tuning_on_all_columns(X_train, y_train, X_val, y_val, ks):
    """Your k is the best one for all the columns together, not for the features you return."""
    data = X_train, y_train, X_val, y_val
    return _searched(data, ks)[0], _tuned(data, range(len(X_train[0])), ks)[1]


def select_by_single_ranking(X_train, y_train, X_val, y_val, ks):
    """You rank the features once, each alone. Try every one afresh beside those already chosen."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    for feature in sorted(range(len(X_train[0])), key=lambda f: -max(_accuracies(data, [f], ks))):
        score = max(_accuracies(data, [*chosen, feature], ks))
        if score <= best:
            break
        chosen, best = [*chosen, feature], score
    return _tuned(data, chosen, ks)


def _best_pair(data, features, ks):
    return max(zip(_accuracies(data, features, ks), ks, strict=True))


def select_with_k_settling_ties(X_train, y_train, X_val, y_val, ks):
    """When features tie, you prefer the one with the larger k. Compare only their scores."""
    data = X_train, y_train, X_val, y_val
    chosen = _forward(data, lambda f: _best_pair(data, f, ks), (-1, 0), lambda a, b: a[0] > b[0])
    return _tuned(data, chosen, ks)


def select_with_larger_k_as_progress(X_train, y_train, X_val, y_val, ks):
    """You count an equal score at a larger k as an improvement. Only the score should decide."""
    data, chosen, held = (X_train, y_train, X_val, y_val), [], (-1, 0)
    while unused := [f for f in range(len(X_train[0])) if f not in chosen]:
        offers = {f: _best_pair(data, [*chosen, f], ks) for f in unused}
        feature = max(unused, key=lambda f: offers[f][0])
        if offers[feature] <= held:
            break
        chosen, held = [*chosen, feature], offers[feature]
    return chosen, held[1]


def select_with_repeats(X_train, y_train, X_val, y_val, ks):
    """You take a feature a second time. Try only those that are still unused."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    while True:
        scores = [max(_accuracies(data, [*chosen, f], ks)) for f in range(len(X_train[0]))]
        if max(scores) <= best:
            return _tuned(data, chosen, ks)
        chosen, best = [*chosen, int(np.argmax(scores))], max(scores)


def _rounds(data, ks, pick=lambda unused, scores: unused[np.argmax(scores)], kept=list):
    """Each round's feature and whether it helped, up to the first round that did not."""
    chosen, best = [], -1
    while unused := [f for f in range(len(data[0][0])) if f not in chosen]:
        scores = [max(_accuracies(data, [*kept(chosen), f], ks)) for f in unused]
        feature = pick(unused, scores)
        yield feature, max(scores) > best
        if max(scores) <= best:
            return
        chosen, best = [*chosen, feature], max(scores)


def select_position_among_unused(X_train, y_train, X_val, y_val, ks):
    """You take the winner's position among the unused features for its column index."""
    data = X_train, y_train, X_val, y_val
    rounds = _rounds(data, ks, pick=lambda unused, scores: int(np.argmax(scores)))
    return _tuned(data, [feature for feature, helped in rounds if helped], ks)


def select_beside_the_latest(X_train, y_train, X_val, y_val, ks):
    """You try each feature beside the latest one only. Keep all those already chosen."""
    data = X_train, y_train, X_val, y_val
    rounds = _rounds(data, ks, kept=lambda chosen: chosen[-1:])
    return _tuned(data, [feature for feature, helped in rounds if helped], ks)


def select_one_too_many(X_train, y_train, X_val, y_val, ks):
    """You keep the feature of the round that did not help. Decide to stop before you add it."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, [feature for feature, _ in _rounds(data, ks)], ks)


def select_k_of_the_failed_round(X_train, y_train, X_val, y_val, ks):
    """Your k comes from the round that did not help, not from the features that you return."""
    data = X_train, y_train, X_val, y_val
    tried = [feature for feature, _ in _rounds(data, ks)]
    return _searched(data, ks)[0], _tuned(data, tried, ks)[1]


def select_two_features(X_train, y_train, X_val, y_val, ks):
    """You never take more than two features. Go on for as long as the score rises."""
    return _searched((X_train, y_train, X_val, y_val), ks, most=min(2, len(X_train[0])))


def select_in_one_pass(X_train, y_train, X_val, y_val, ks):
    """You take each feature that helps as you meet it. A round tries all, and takes the best."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    for feature in range(len(X_train[0])):
        if (score := max(_accuracies(data, [*chosen, feature], ks))) > best:
            chosen, best = [*chosen, feature], score
    return _tuned(data, chosen, ks)


def select_as_arrays(train, train_labels, val, val_labels, sizes):
    features, k = _searched((train, train_labels, val, val_labels), sizes)
    return [np.array(features), np.int64(k)]


def select_by_recursion(X_train, y_train, X_val, y_val, ks, chosen=(), held=(-1, None)):
    data = X_train, y_train, X_val, y_val
    offers = {
        f: _best_pair(data, [*chosen, f], ks) for f in range(len(X_train[0])) if f not in chosen
    }
    feature = max(offers, key=lambda f: offers[f][0], default=None)
    if feature is None or offers[feature][0] <= held[0]:
        return chosen, held[1]
    step = (*chosen, feature), offers[feature]
    return select_by_recursion(X_train, y_train, X_val, y_val, ks, *step)


def _draw_search(rng):
    """A search that no tie decides, so that a tie rule is never blamed for another fault."""
    while True:
        X_train, X_val = _clear_tables(rng, 5, 4, [1.0, 10.0])
        data = X_train, rng.permutation(5) % 2, X_val, rng.permutation(4) % 2
        other_way = _searched(data, [1, 3], pick=min, direction=-1, better=np.greater_equal)
        if other_way == _searched(data, [1, 3]):
            return Example(*data, [1, 3], rule=SEARCH)


def _sized_search(rng, n, scale):
    X, y, X_val, ks = _sized_problem(rng, n, scale)
    return Example(X, y, X_val, rng.choice(y, len(X_val)), ks, rule=SEARCH)


# confusion_counts

COUNTS = "Entry [i, j] counts the rows whose true label is classes[i] and prediction classes[j]."
CLASS_ORDER = "Rows and columns follow classes, in the order given, even for an absent class."
CONFUSION_ERRORS = "Unequal lengths, or a label that is not in classes, raise ValueError."


def _tally(y_true, y_pred, classes):
    if not {*y_true, *y_pred} <= set(classes):
        raise ValueError("a label is not in classes")
    pairs = Counter(zip(y_true, y_pred, strict=True))
    return np.array([[pairs[true, predicted] for predicted in classes] for true in classes])


def confusion_transposed(y_true, y_pred, classes):
    """Your rows are the predictions. The rows should be the true labels."""
    return _tally(y_pred, y_true, classes)


def confusion_as_fractions(y_true, y_pred, classes):
    """Those are fractions of all the rows. Return the counts themselves."""
    return _tally(y_true, y_pred, classes) / len(y_true)


def confusion_counting_once(y_true, y_pred, classes):
    """No count rises above 1. With arrays of positions, `+= 1` adds only once to each entry."""
    return np.minimum(_tally(y_true, y_pred, classes), 1)


def confusion_with_shared_rows(y_true, y_pred, classes):
    """All your rows are alike. `[row] * n` holds the same list n times, not n copies."""
    return [_tally(y_true, y_pred, classes).sum(axis=0)] * len(classes)


def confusion_in_sorted_order(y_true, y_pred, classes):
    """Your rows and columns are in sorted order. Follow the order of classes."""
    return _tally(y_true, y_pred, sorted(classes))


def confusion_without_absent_classes(y_true, y_pred, classes):
    """A class that never occurs has vanished. It still needs its row and column of zeros."""
    return _tally(y_true, y_pred, [c for c in classes if c in {*y_true, *y_pred}])


def confusion_with_labels_as_positions(y_true, y_pred, classes):
    """You use each label as a row or column number. Look up its position in classes."""
    counts = np.zeros_like(_tally(y_true, y_pred, classes))
    for true, predicted in zip(y_true, y_pred, strict=True):
        counts[true, predicted] += 1
    return counts


def confusion_of_unequal_lists(y_true, y_pred, classes):
    """Lists of unequal length are accepted, since zip stops at the shorter. Compare the lengths."""
    shared = min(len(y_true), len(y_pred))
    return _tally(y_true[:shared], y_pred[:shared], classes)


def confusion_skipping_strangers(y_true, y_pred, classes):
    """A label that is not in classes is silently left out, so the counts do not add up."""
    strangers = sorted({*y_true, *y_pred} - set(classes))
    return _tally(y_true, y_pred, [*classes, *strangers])[: len(classes), : len(classes)]


def confusion_of_either_label(y_true, y_pred, classes):
    """You count a row if either of its labels fits the entry. Both must."""
    counts = _tally(y_true, y_pred, classes)
    return counts.sum(axis=1)[:, None] + counts.sum(axis=0) - counts


def confusion_by_one_hot(truth, guesses, names):
    rows, columns = (np.asarray(y)[:, None] == np.asarray(names) for y in (truth, guesses))
    if not (rows.any(axis=1).all() and columns.any(axis=1).all()):
        raise ValueError("unknown label")
    return rows.T.astype(float) @ columns


def confusion_as_frame(y_true, y_pred, classes):
    return pd.DataFrame(_tally(y_true, y_pred, classes), index=classes, columns=classes)


def confusion_by_lookup(y_true, y_pred, classes):
    if len(y_true) != len(y_pred):
        raise ValueError("the lengths differ")
    place, table = {c: i for i, c in enumerate(classes)}, [[0] * len(classes) for _ in classes]
    for true, predicted in zip(y_true, y_pred, strict=False):
        if true not in place or predicted not in place:
            raise ValueError("unknown label")
        table[place[true]][place[predicted]] += 1
    return table


def _draw_pairs(rng):
    return Example(rng.integers(0, 2, 6), rng.integers(0, 2, 6), [0, 1], rule=COUNTS)


_WIDE = np.array([[0.0, 0], [1, 300], [4, 100]])
_WIDE_QUERIES = np.array([[0.0, 90], [4, 240]])

# Why a mutant of a solution cannot be told from it.

ENTRIES = [
    Question(
        "q_hand_baseline",
        section="Baselines",
        wrong={
            0.56: "That is the commonest test label. The baseline learns from the training rows.",
            0.5: "That is the baseline's accuracy on the training rows. Score it on the test rows.",
            0.33: "That is the accuracy of guessing at random among three labels.",
            0.76: "That is the baseline's error. Give its accuracy.",
        },
        otherwise="Find the commonest training label. What share of the test rows have it?",
    ),
    Question(
        "q_hand_minkowski",
        section="When the metric and the scale matter",
        wrong={
            91: "That is the sum of the cubes. One step is left.",
            5: "That is the Euclidean distance, where p is 2.",
            7: "That is the Manhattan distance, where p is 1.",
            9.54: "You took a square root. The root must undo the power 3.",
        },
        otherwise="Cube the absolute gap in each feature, add, and take the cube root.",
    ),
    Question(
        "q_hand_standardized",
        section="When the metric and the scale matter",
        wrong={
            -0.73: "You used the sample standard deviation. Divide the squares' sum by n.",
            -0.22: "You divided by the variance, not by its root.",
            0.81: "The sign is wrong. Is the query above or below the mean?",
            0.2: "That is min-max scaling.",
            -0.71: "The query took part in your mean and spread. Use the training rows alone.",
        },
        otherwise="Subtract the five rows' mean, and divide by their standard deviation.",
    ),
    Question(
        "q_hand_regression",
        section="Weights and regression",
        wrong={
            78: "That is the sum of the three targets, not their mean.",
            20: "That is the median of the three targets, not their mean.",
            36: "You averaged all five rows, not only the nearest three.",
            21.26: "That is the weighted mean. This question asks for the plain one.",
        },
        otherwise="Rank the rows by squared distance, and average the first three targets.",
    ),
    Question(
        "q_hand_share",
        section="Weights and regression",
        wrong={
            0.33: "That is the share in a plain vote.",
            0.5: "That is the weight of A. Divide it by the sum of all three weights.",
            0.47: "That is the share of B.",
            0.71: "You weighted by the squared distances. Weights need the roots.",
            0.18: "You weighted by d, not by 1/d.",
        },
        otherwise="Find the three nearest rows and their weights 1/d. What part belongs to A?",
    ),
    Question(
        "q_hand_cosine",
        section="Hamming and cosine",
        wrong={
            10: "That is the dot product. It still depends on the two lengths.",
            0.52: "That is the cosine distance, 1 minus the similarity.",
            0.02: "You divided by the squared lengths.",
            1: "You added the two lengths. Multiply them.",
        },
        otherwise="Divide the dot product by the product of the two Euclidean lengths.",
    ),
    Question(
        "q_hand_leave_one_out",
        section="Leaving one out",
        wrong={
            0: "That is the training error. A point that is left out cannot be its own neighbour.",
            0.4: "That is the accuracy. Give the error.",
            3: "That is the number of mistakes. Give it as a fraction of the points.",
        },
        otherwise="For each point, find the nearest other point and compare their labels.",
    ),
    Question(
        "q_hand_edge",
        section="Neighbourhoods in many dimensions",
        wrong={
            0.02: "That is the small cube's volume, not its edge.",
            0.14: "You took a square root, which is right in two dimensions only.",
            1.2: "You took the root of the count. Use the fraction of all the points.",
        },
        otherwise="The edge to the power d is the volume: the fraction of the points held.",
    ),
    Question(
        "q_hand_search_cost",
        section="The cost of selection",
        wrong={
            24: "You left out the last round, which is how the search learns that it should stop.",
            511: "That is the cost of an exhaustive search.",
            45: "That is the cost if the search never stops early.",
            36: "A feature that has been taken is not tried again, so each round is shorter.",
        },
        otherwise="Count the candidates in each round, including the round that adds nothing.",
    ),
    Question(
        "q_hand_cost",
        section="The confusion matrix",
        wrong={
            195: "The costs are the wrong way round. A bad loan predicted good is the costly one.",
            55: "That is the number of mistakes. Multiply each kind by its cost.",
            285: "You charged every bad loan. Those that the model refuses cost nothing.",
        },
        otherwise="Only the two entries off the diagonal cost anything.",
    ),
    Exercise(
        "knn_for_each_k",
        section="Working in blocks",
        examples=[
            Example(_LINE, _LINE_LABELS, np.array([[1.0], [4]]), [1, 3, 5], rule=EACH_K),
            Example(_LINE, _LINE_LABELS, np.array([[7.0], [13]]), [3], rule=EACH_K),
            Example(np.array([[5.0, 0], [3, 3]]), [0, 1], np.zeros((1, 2)), [1], rule=EUCLIDEAN),
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [1], rule=EUCLIDEAN),
            Example([[1.0, 1], [4, 4]], [0, 1], [[2.0, 2], [3, 3]], [1], rule=EUCLIDEAN),
            Example([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [1], rule=FRACTIONS),
            Example(_LINE, _LINE_LABELS, np.array([[1.0]]), np.array([3, 1]), rule=KS_AS_GIVEN),
            Example(_LINE, _LINE_LABELS, np.array([[0.0]]), [5, 1, 3], rule=KS_AS_GIVEN),
            # These come first because the longest example of distance ties has vote ties too.
            Example([[0], [3]], [8, 0], [[1], [2]], [2], rule=VOTE_TIE),
            Example(
                [[0], [3]],
                [8, 1],
                [[1], [2]],
                [2],
                rule=VOTE_TIE,
                advice="Neither a set nor a Counter keeps its labels in sorted order.",
            ),
            Example([[1], [-1]], [1, 0], [[0]], [1], rule=DISTANCE_TIE),
            Example([[1], [-1]], [0, 1], [[0]], [1], rule=DISTANCE_TIE),
            Example(
                # With falling labels, each vote names the latest row that took part in it.
                [[(19 - row) // 2 % 3] for row in range(20)],
                list(range(20, 0, -1)),
                [[0], [1], [2]],
                [1, 2, 3, 5],
                rule=DISTANCE_TIE,
                advice="NumPy's default sort and argpartition do not keep tied rows in order.",
            ),
            Example([[0], [3], [9]], ["oak", "elm", "olive"], [[1], [8]], [1, 2], rule=ANY_LABELS),
            Example([[0], [3], [9]], [-1, 7, -5], [[1], [8]], [1, 3], rule=ANY_LABELS),
            Example(
                np.uint8([[16], [3], [200]]), [0, 1, 2], np.uint8([[0], [5]]), [1], rule=ANY_NUMBERS
            ),
            *(
                Example([[0], [3]], [0, 1], [[1]], ks, rule=K_LIMITS)
                for ks in ([1, 3], [3, 1], [2, 0], [-1, 1])
            ),
        ],
        draw=_draw_queries,
        draw_sized=lambda rng, n, scale: Example(*_sized_problem(rng, n, scale), rule=EACH_K),
        wrong=[
            knn_with_a_row_for_each_k,
            knn_by_farthest,
            knn_by_manhattan,
            knn_with_largest_k_throughout,
            knn_with_positions_for_k,
            knn_with_kth_label,
            knn_with_largest_label,
            knn_with_sorted_ks,
            knn_for_first_query,
            knn_skipping_the_nearest,
            knn_squeezed,
            knn_with_later_row_first,
            knn_with_label_settling_distance,
            knn_with_unstable_sort,
            knn_with_tie_to_first_seen,
            knn_with_tie_to_largest,
            knn_by_bincount,
            knn_with_class_positions,
            knn_with_wrapping_bytes,
            knn_with_any_large_k,
            knn_sorting_the_callers_ks,
        ],
        right=[knn_by_heap, knn_by_running_counts],
    ),
    Exercise(
        "predict_in_blocks",
        section="Working in blocks",
        examples=[
            Example(_rows(6), 2, rule=BLOCKS, probe=blocks_of_labels),
            Example(_rows(2), 1, rule=BLOCKS, probe=blocks_of_labels),
            Example(_rows(5), 2, rule=LAST_BLOCK, probe=blocks_of_labels),
            Example([[1, 7], [2, 8]], 5, rule=LAST_BLOCK, probe=blocks_of_labels),
            Example(_rows(4), 3, rule=ANY_RESULT, probe=blocks_of_rows),
            Example(_rows(4), 2, rule=ANY_RESULT, probe=blocks_of_rows),
            Example([[1], [2], [3]], 2, rule=ANY_RESULT, probe=blocks_of_words),
            Example(_rows(2), 0, rule=BLOCK_LIMIT, probe=blocks_of_labels),
            Example(_rows(2), -1, rule=BLOCK_LIMIT, probe=blocks_of_labels),
        ],
        draw=_draw_blocks,
        draw_sized=lambda rng, n, scale: Example(
            scale * _rows(n), int(rng.integers(1, n + 3)), rule=BLOCKS, probe=blocks_of_rows
        ),
        wrong=[
            blocks_all_at_once,
            blocks_not_joined,
            blocks_first_only,
            blocks_without_the_rest,
            blocks_with_an_empty_one,
            blocks_counted_not_sized,
            blocks_overlapping,
            blocks_with_a_fixed_end,
            blocks_only_if_full,
            blocks_flattened,
            blocks_stacked_as_rows,
            blocks_side_by_side,
            blocks_in_the_first_type,
            blocks_of_any_size,
        ],
        right=[blocks_by_split, blocks_by_iterator, blocks_then_the_rest],
    ),
    Exercise(
        "scaled_predictions",
        section="Scale, select, tune, test once",
        examples=[
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [0, 1], [1], rule=SCALED),
            Example(
                [[6.0, 1200], [9, 0], [0, 600], [15, 300]],
                [1, 1, 0, 0],
                [[13.0, 400], [13, 1300]],
                [0, 1],
                [1, 3],
                rule=SCALED,
            ),
            Example(
                [[15.0, 1200], [6, 0], [3, 1500], [9, 300]],
                [1, 1, 0, 0],
                [[7.0, 100], [13, 1300]],
                [0, 1],
                [1, 3],
                rule=SCALED,
            ),
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [1], [1], rule=FEATURES),
            Example(_WIDE, [0, 1, 2], _WIDE_QUERIES, [1, 0], [1], rule=FEATURES),
            Example(
                np.c_[[5, 7, 6], _WIDE],
                [0, 1, 2],
                np.c_[[7, 5], _WIDE_QUERIES],
                [1, 2],
                [1],
                rule=FEATURES,
            ),
            Example(
                [[0.0, 5, 0], [1, 7, 300], [4, 6, 100]],
                [0, 1, 2],
                [[0.0, 7, 90], [4, 5, 240]],
                [0, 2],
                [1],
                rule=FEATURES,
            ),
            Example([[0, 0, 9], [3, 3, 1]], [0, 1], [[0, 0, 2]], [2], [1], rule=FEATURES),
            Example(_LINE, _LINE_LABELS, np.array([[1.0]]), [0], [3, 1], rule=KS_AS_GIVEN),
            Example(
                _WIDE, [0, 1, 2], np.array([[0.0, 90], [1, 9000]]), [0, 1], [1], rule=TRAINING_ONLY
            ),
            Example([[5.0, 0], [5, 3]], [0, 1], [[5.0, 2], [7, 1]], [0, 1], [1], rule=CONSTANT),
            Example([[0], [4], [5], [20]], [0, 1, 2, 3], [[6]], [0], [1], rule=ANY_NUMBERS),
            Example(
                np.uint8([[16], [3], [200]]), [0, 1, 2], np.uint8([[0]]), [0], [1], rule=ANY_NUMBERS
            ),
            Example([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [0], [1], rule=ANY_NUMBERS),
            Example([[0.0], [3]], ["oak", "elm"], [[1.0]], [0], [1, 2], rule=VOTE_TIE),
            Example([[0.0], [3]], [4, -1], [[2.0]], [0], [1], rule=ANY_LABELS),
            Example([[0], [3]], [0, 1], [[1]], [0], [3], rule=K_LIMITS),
            Example([[0], [3]], [0, 1], [[1]], [0], [0], rule=K_LIMITS),
        ],
        draw=_draw_scaled,
        draw_sized=_sized_scaled,
        wrong=[
            scaled_not_at_all,
            scaled_with_every_column,
            scaled_by_variance,
            scaled_by_range,
            scaled_each_by_itself,
            scaled_queries_by_their_own_spread,
            scaled_by_all_rows,
            scaled_training_rows_only,
            scaled_dividing_by_zero,
            scaled_into_integers,
            scaled_in_place,
            scaled_by_the_spread_of_other_columns,
        ],
        right=[scaled_without_centering, scaled_by_pandas, scaled_before_selecting],
    ),
    Exercise(
        "select_and_tune",
        section="Scale, select, tune, test once",
        examples=[
            Example(
                np.array([[0.0, 0], [3, 9], [9, 6]]),
                np.array([0, 1, 1]),
                np.array([[7.0, 1], [1, 7]]),
                np.array([0, 1]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[15.0, 180, 9], [18, 150, 3], [6, 30, 6], [12, 90, 18], [3, 60, 0]]),
                np.array([0, 1, 1, 0, 0]),
                np.array([[1.0, 70, 1], [10, 10, 4], [19, 130, 1], [19, 160, 16]]),
                np.array([1, 1, 0, 0]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[6.0, 150, 6], [12, 60, 3], [9, 120, 9], [18, 180, 18], [15, 30, 0]]),
                np.array([0, 0, 0, 1, 1]),
                np.array([[10.0, 10, 16], [16, 160, 4], [1, 190, 1], [10, 10, 7]]),
                np.array([1, 0, 1, 0]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array(
                    [[3, 15, 90], [9, 3, 150], [15, 9, 30], [18, 0, 180], [0, 6, 60]], dtype=float
                ),
                [1, 1, 0, 0, 0],
                np.array([[13, 10, 130], [7, 16, 100], [10, 1, 100], [13, 10, 40]], dtype=float),
                [1, 0, 0, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[6, 0], [15, 12], [0, 6], [9, 3]], dtype=float),
                [1, 1, 0, 0],
                np.array([[13, 1], [16, 1], [16, 10], [1, 16]], dtype=float),
                [0, 0, 1, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                # Three rounds, of which the second skips a column that is still unused.
                [[6, 0, 6], [9, 9, 18], [0, 12, 0], [18, 6, 12], [15, 3, 9]],
                [1, 0, 1, 0, 0],
                [[10, 13, 7], [1, 13, 13], [16, 16, 7], [7, 16, 7], [19, 16, 1], [7, 4, 10]],
                [1, 0, 0, 1, 0, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                [[3, 3, 15], [12, 0, 6], [0, 15, 12], [6, 6, 0]],
                [1, 0, 1, 0],
                [[4, 4, 7], [10, 13, 10], [1, 1, 16]],
                [1, 1, 0],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                [[0, 9, 15], [6, 15, 3], [12, 0, 6], [15, 3, 0]],
                [0, 1, 1, 0],
                [[4, 10, 4], [4, 4, 13], [10, 1, 7], [7, 10, 1], [7, 7, 13], [1, 16, 7]],
                [1, 0, 0, 1, 1, 0],
                [1, 3],
                rule=SEARCH,
            ),
            Example([[0, 0], [3, 3]], [0, 1], [[1, 1]], [0], [1], rule=SEARCH_TIES),
            Example(
                [[9, 9], [15, 0], [3, 15], [0, 6]],
                [0, 1, 1, 0],
                [[16, 16], [4, 1]],
                [0, 1],
                [1, 3],
                rule=SEARCH_TIES,
            ),
            Example(
                [[9, 3], [3, 15], [15, 12], [12, 0]],
                [1, 0, 1, 0],
                [[7, 1], [7, 10]],
                [0, 1],
                [1, 3],
                rule=SEARCH_TIES,
            ),
            Example([[0], [3], [9]], [0, 0, 1], [[1]], [0], [1, 3, 2], rule=SEARCH_TIES),
            Example([[0], [3]], [0, 1], [[1]], [1], [1], rule=FIRST_FEATURE),
            Example([[2, 5]], [4], [[1, 1]], [4], [1], rule=FIRST_FEATURE),
            Example(
                [[0], [3]], ["oak", "elm"], [[1], [-2]], ["oak", "oak"], [2, 1], rule=ANY_LABELS
            ),
            Example(
                np.uint8([[3], [16]]),
                [4, -1],
                np.uint8([[0]]),
                [4],
                np.array([1, 2]),
                rule=ANY_NUMBERS,
            ),
            Example(
                [[0.5, 0.1], [0.6, 0.9]],
                [0, 1],
                [[0.4, 0.8], [0.7, 0.3]],
                [1, 0],
                [1],
                rule=ANY_NUMBERS,
            ),
            Example([[0], [3]], [0, 1], [[1]], [0], [1, 3], rule=K_LIMITS),
        ],
        draw=_draw_search,
        draw_sized=_sized_search,
        wrong=[
            select_in_sorted_order,
            select_returning_k_first,
            select_returning_position_of_k,
            select_one_feature,
            select_without_stopping,
            select_on_equal_score,
            select_highest_index,
            select_from_zero,
            select_first_tied_k,
            select_last_tied_k,
            select_on_training_rows,
            select_unscaled,
            select_by_mean_over_ks,
            select_with_first_k,
            select_tuning_on_all_columns,
            select_by_single_ranking,
            select_with_repeats,
            select_position_among_unused,
            select_beside_the_latest,
            select_one_too_many,
            select_k_of_the_failed_round,
            select_two_features,
            select_in_one_pass,
            select_with_k_settling_ties,
            select_with_larger_k_as_progress,
        ],
        right=[select_as_arrays, select_by_recursion],
    ),
    Exercise(
        "confusion_counts",
        section="The confusion matrix",
        examples=[
            Example(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), [0, 1], rule=COUNTS),
            Example(np.array([0, 1, 2, 2]), np.array([1, 1, 0, 2]), [0, 1, 2], rule=COUNTS),
            Example([0, 0, 1], [0, 1, 0], [1, 0], rule=CLASS_ORDER),
            Example([0, 2], [2, 2], np.array([0, 1, 2]), rule=CLASS_ORDER),
            Example(["bad", "good"], ["good", "good"], ["good", "bad"], rule=ANY_LABELS),
            Example(np.array([-1, 7, 7]), np.array([7, 7, -1]), [-1, 7], rule=ANY_LABELS),
            Example([0, 1], [0], [0, 1], rule=CONFUSION_ERRORS),
            Example([0], [0, 1], [0, 1], rule=CONFUSION_ERRORS),
            Example([0, 1], [0, 5], [0, 1], rule=CONFUSION_ERRORS),
            Example([0, 5], [0, 1], [0, 1], rule=CONFUSION_ERRORS),
        ],
        draw=_draw_pairs,
        draw_sized=lambda rng, n, scale: Example(
            *rng.integers(-2, 3, (2, 10 * n)), rng.permutation(7) - 3, rule=COUNTS
        ),
        wrong=[
            confusion_transposed,
            confusion_of_either_label,
            confusion_as_fractions,
            confusion_counting_once,
            confusion_with_shared_rows,
            confusion_in_sorted_order,
            confusion_without_absent_classes,
            confusion_with_labels_as_positions,
            confusion_of_unequal_lists,
            confusion_skipping_strangers,
        ],
        right=[confusion_by_one_hot, confusion_as_frame, confusion_by_lookup],
    ),
    Written("w_loan_verdict", section="Capstone: real loans"),
]
