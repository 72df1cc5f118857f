"""Examples, wrong answers and unusual right answers for assignment 5."""

import itertools
import math
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise, Question, Written

UNCHANGED = "Inputs are left unchanged."
ANY_LABELS = "Labels are strings or any integers, negative ones included."

# make_grid

GRID = "The n * n points are evenly spaced, include both ends, and have x changing fastest."
INTEGER_ENDS = "The ends may be integers of any type, even when the values between them are not."
SMALL_N = "An n below 2 raises ValueError."


def _ticks(ends, n, endpoint=True):
    if n < 2:
        raise ValueError("n must be at least 2")
    return np.linspace(ends[0], ends[1], n, endpoint=endpoint)


def _crossed(xs, ys):
    return np.array([[x, y] for y in ys for x in xs])


def grid_with_y_fastest(x_range, y_range, n):
    """The points are right, but y changes fastest. Look at the order of your loops or axes."""
    return [[x, y] for x in _ticks(x_range, n) for y in _ticks(y_range, n)]


def grid_with_columns_swapped(x_range, y_range, n):
    """Each of your points is (y, x). The first column should hold x."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n))[:, ::-1]


def grid_without_far_end(x_range, y_range, n):
    """Your values stop one step short of the high end. Between n values there are n - 1 steps."""
    return _crossed(_ticks(x_range, n, False), _ticks(y_range, n, False))


def grid_of_the_diagonal(x_range, y_range, n):
    """You paired each x with one y, which gives only the diagonal. Each x must meet every y."""
    return np.column_stack([_ticks(x_range, n), _ticks(y_range, n)])


def grid_as_two_tables(x_range, y_range, n):
    """That is a table of x and a table of y. They still need to become one point to a row."""
    return np.meshgrid(_ticks(x_range, n), _ticks(y_range, n))


def grid_as_two_rows(x_range, y_range, n):
    """You have one row of x values and one of y values. They should be the two columns."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n)).T


def grid_with_x_range_twice(x_range, y_range, n):
    """Your y values run over x_range. Look at which range each axis is given."""
    return _crossed(_ticks(x_range, n), _ticks(x_range, n))


def grid_of_integers(x_range, y_range, n):
    """Your values have lost their fractions. Are they stored in an array of integers?"""
    points = _crossed(_ticks(x_range, n), _ticks(y_range, n))
    return points.astype(np.asarray([x_range, y_range]).dtype)


def grid_of_any_size(x_range, y_range, n):
    """You accept an n below 2, but one value cannot be at both ends. Check n first."""
    return _crossed(np.linspace(*x_range, n), np.linspace(*y_range, n))


def grid_refusing_two(x_range, y_range, n):
    """You refuse n = 2, but two values do reach both ends. Look at your comparison."""
    if n == 2:
        raise ValueError("n is too small")
    return _crossed(_ticks(x_range, n), _ticks(y_range, n))


def grid_by_product(across, up, count):
    return [(x, y) for y, x in itertools.product(_ticks(up, count), _ticks(across, count))]


def grid_by_tile_and_repeat(x_range, y_range, n):
    xs, ys = np.tile(_ticks(x_range, n), n), np.repeat(_ticks(y_range, n), n)
    return pd.DataFrame({"x": xs, "y": ys}, dtype=np.float32)


def grid_by_steps(x_range, y_range, n):
    if n <= 1:
        raise ValueError("n must be at least 2")
    (left, right), (low, high) = map(float, x_range), map(float, y_range)
    dx, dy = (right - left) / (n - 1), (high - low) / (n - 1)
    return [[left + j * dx, low + i * dy] for i in range(n) for j in range(n)]


def _draw_grid(rng):
    x, y, width, height = (int(v) for v in rng.integers([-5, -5, 1, 1], [5, 5, 4, 4]))
    return Example((x, x + 2 * width), (y, y + 2 * height), int(rng.integers(2, 4)), rule=GRID)


# boundary_mask

MASK = "An entry is True if a label directly above, below, left or right of it is different."
RIM = "A point on the rim is judged by the neighbours it has; the table does not wrap around."
ANY_SHAPE = "The table need not be square, and may have a single row or column."
_SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def _differences(label_grid, steps=_SIDES):
    grid = np.asarray(label_grid)
    counts = np.zeros(grid.shape, dtype=int)
    for (i, j), label in np.ndenumerate(grid):
        for down, right in steps:
            if 0 <= i + down < grid.shape[0] and 0 <= j + right < grid.shape[1]:
                counts[i, j] += grid[i + down, j + right] != label
    return counts


def mask_before_a_change(label_grid):
    """You compare only with the right and below, so just one side of each boundary is marked."""
    return _differences(label_grid, _SIDES[:2]) > 0


def mask_after_a_change(label_grid):
    """You compare only with the left and above, so just one side of each boundary is marked."""
    return _differences(label_grid, _SIDES[2:]) > 0


def mask_overwritten(label_grid):
    """A later comparison wipes out the marks of an earlier one. Combine them with `|`."""
    mask = _differences(label_grid) > 0
    mask[:, :-1] = _differences(label_grid, _SIDES[:1])[:, :-1]
    return mask


def mask_along_rows_only(label_grid):
    """You find changes from left to right, but those from one row to the next are lost."""
    return _differences(label_grid, _SIDES[::2]) > 0


def mask_with_diagonals(label_grid):
    """You count diagonal neighbours too. Only the four that share a side matter."""
    return _differences(label_grid, list(itertools.product((-1, 0, 1), repeat=2))) > 0


def mask_of_the_interior(label_grid):
    """Your mask is the wrong way round: True should mean that a neighbour differs."""
    return _differences(label_grid) == 0


def mask_as_counts(label_grid):
    """You count the differing neighbours. An entry should say only whether there is one."""
    return _differences(label_grid)


def mask_wrapping_around(label_grid):
    """Opposite rims are being compared. Both np.roll and an index of -1 wrap around."""
    grid = np.asarray(label_grid)
    return np.any([np.roll(grid, step, (0, 1)) != grid for step in _SIDES], axis=0)


def mask_skipping_the_rim(label_grid):
    """You never mark a point on the rim, but it can have a different neighbour too."""
    mask = _differences(label_grid) > 0
    mask[[0, -1]] = mask[:, [0, -1]] = False
    return mask


def mask_padded_with_zeros(label_grid):
    """You treat the space outside the table as the label 0. The rim has no neighbour there."""
    return _differences(np.pad(label_grid, 1))[1:-1, 1:-1] > 0


def mask_by_subtraction(label_grid):
    """You do arithmetic on the labels, which fails for strings. Compare them instead."""
    grid = np.asarray(label_grid)
    return _differences(grid - grid[0, 0]) > 0


def mask_written_over_the_labels(label_grid):
    """You wrote the marks into label_grid itself. Start from a new table of False."""
    mask = _differences(label_grid) > 0
    for i, row in enumerate(mask):
        label_grid[i][:] = row.tolist()
    return mask


def mask_never_looks_at_the_first_row(label_grid):
    """Points in the second row are never compared with the row above. Row 0 is a row too, so
    check the bounds in your test for a neighbour."""
    counts = _differences(label_grid)
    counts[1:2] = _differences(np.asarray(label_grid)[1:])[:1]
    return counts > 0


def mask_by_edge_padding(table):
    wide = np.pad(table, 1, mode="edge")
    shifted = [wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]]
    return np.any([other != np.asarray(table) for other in shifted], axis=0).astype(int)


def mask_by_dictionary(label_grid):
    cells = {(i, j): label for i, row in enumerate(label_grid) for j, label in enumerate(row)}
    return [
        [any(cells.get((i + a, j + b), own) != own for a, b in _SIDES) for j, own in enumerate(row)]
        for i, row in enumerate(label_grid)
    ]


def mask_by_four_tests(label_grid):
    height, width = len(label_grid), len(label_grid[0])
    mask = np.zeros((height, width), dtype=bool)
    for i, j in np.ndindex(height, width):
        own = label_grid[i][j]
        above = i > 0 and label_grid[i - 1][j] != own
        below = i < height - 1 and label_grid[i + 1][j] != own
        left = j > 0 and label_grid[i][j - 1] != own
        right = j < width - 1 and label_grid[i][j + 1] != own
        mask[i, j] = above or below or left or right
    return mask


def _draw_labels(rng):
    return Example(rng.choice(3, (3, 3), p=[0.7, 0.2, 0.1]), rule=RIM)


# kfold_indices

FOLDS = "Consecutive folds hold every row once. Sizes differ by at most 1, the larger first."
LARGER_FIRST = "Rows left over by the division go one each to the first folds."
FOLD_LIMITS = "n_folds may be anything from 2 to n. Any other value raises ValueError."


def _sizes(n, n_folds):
    if not 2 <= n_folds <= n:
        raise ValueError("n_folds must be from 2 to n")
    return [n // n_folds + (fold < n % n_folds) for fold in range(n_folds)]


def _runs(sizes, first=0):
    rows = itertools.count(first)
    return [[next(rows) for _ in range(size)] for size in sizes]


def folds_dropping_leftovers(n, n_folds):
    """The rows left over by the division are in no fold, so they would never be validated."""
    return _runs([min(_sizes(n, n_folds))] * n_folds)


def folds_with_leftovers_last(n, n_folds):
    """All the leftover rows went into the last fold. Share them out, one each, from the first."""
    small = min(_sizes(n, n_folds))
    return _runs([small] * (n_folds - 1) + [small + n % n_folds])


def folds_rounded_up(n, n_folds):
    """You round every fold's size up, which leaves too few rows for the last ones."""
    large = max(_sizes(n, n_folds))
    return [list(range(i * large, min(n, (i + 1) * large))) for i in range(n_folds)]


def folds_with_larger_last(n, n_folds):
    """Your sizes are right, but a smaller fold comes before a larger one."""
    return _runs(_sizes(n, n_folds)[::-1])


def folds_dealt_like_cards(n, n_folds):
    """You deal the rows out in turn. Each fold should be one unbroken run of rows."""
    return [list(range(i, n, n_folds)) for i in range(len(_sizes(n, n_folds)))]


def folds_counting_from_one(n, n_folds):
    """Your row numbers start at 1. Python's start at 0."""
    return _runs(_sizes(n, n_folds), 1)


def folds_with_training_rows(n, n_folds):
    """You return the training rows beside each fold. Only the validation rows are wanted."""
    return [(np.delete(np.arange(n), fold), fold) for fold in _runs(_sizes(n, n_folds))]


def folds_of_any_number(n, n_folds):
    """n_folds is not checked. One fold leaves nothing to train on, and more than n are empty."""
    return np.array_split(np.arange(n), n_folds)


def folds_cut_at_even_marks(n, n_folds):
    """Rounding evenly spaced cuts scatters the larger folds. They should all come first."""
    _sizes(n, n_folds)
    return _runs(np.diff(np.arange(n_folds + 1) * n // n_folds))


def folds_only_if_equal(n, n_folds):
    """You refuse an n that does not divide evenly, as np.split does. Folds may differ by 1."""
    return np.split(np.arange(n), len(_sizes(n, n_folds)))


def folds_without_leave_one_out(n, n_folds):
    """You refuse n_folds = n. That is leave-one-out, and it is allowed."""
    if n_folds == n:
        raise ValueError("too many folds")
    return _runs(_sizes(n, n_folds))


def folds_as_ranges(rows, parts):
    ends = list(itertools.accumulate(_sizes(rows, parts), initial=0))
    return tuple(range(start, stop) for start, stop in itertools.pairwise(ends))


def folds_by_owner(n, n_folds):
    owner = np.repeat(np.arange(n_folds), _sizes(n, n_folds))
    return [np.flatnonzero(owner == fold) for fold in range(n_folds)]


def folds_by_running_start(n, n_folds):
    if n_folds < 2 or n_folds > n:
        raise ValueError("n_folds is out of range")
    (size, extra), start, folds = divmod(n, n_folds), 0, []
    for i in range(n_folds):
        stop = start + size + (1 if i < extra else 0)
        folds.append(list(range(start, stop)))
        start = stop
    return folds


def _draw_folds(rng):
    return Example(int(rng.integers(6, 15)), int(rng.integers(2, 6)), rule=FOLDS)


# cross_val_error

HELD_OUT = "Each fold is predicted by KNN on all the other rows; the error rates are averaged."
RAW_EUCLIDEAN = "Use Euclidean distance on X as it is, with no scaling."
EQUAL_FOLDS = "Every fold counts equally in the mean, whatever its size."
AS_GIVEN = "Folds need not be consecutive, and a row that is in no fold is always a training row."
VOTE_TIE = "A vote tie goes to the smallest label."
ANY_NUMBERS = "X may be a list or an array of any numeric type."
K_LIMITS = "A k below 1, or above the number of training rows in any round, raises ValueError."
_LINE = np.array([[0.0], [1], [4], [9], [15], [22], [32], [34]])  # no two gaps are equal


def _plurality(labels):
    counts = Counter(labels)
    return min(counts, key=lambda label: (-counts[label], label))


def _others(n, fold):
    return [row for row in range(n) if row not in fold]


def _mistakes(X, y, k, fold, train=None, measure=math.dist, vote=_plurality):
    train = _others(len(X), fold) if train is None else train
    if not 1 <= k <= len(_others(len(X), fold)):
        raise ValueError("k is out of range")
    ranked = [sorted(train, key=lambda row: measure(X[row], X[query])) for query in fold]
    return [vote([y[r] for r in rows[:k]]) != y[q] for q, rows in zip(fold, ranked, strict=True)]


def _rates(X, y, k, folds, **changes):
    return [np.mean(_mistakes(X, y, k, fold, **changes)) for fold in folds]


def cv_trained_on_everything(X, y, k, folds):
    """The held-out rows are still among the training rows, so each is its own neighbour."""
    return np.mean(_rates(X, y, k, folds, train=range(len(X))))


def cv_accuracy(X, y, k, folds):
    """That is the accuracy. The error is the fraction that is wrong."""
    return 1 - np.mean(_rates(X, y, k, folds))


def cv_summed(X, y, k, folds):
    """You add up the folds' error rates, but do not divide by the number of folds."""
    return sum(_rates(X, y, k, folds))


def cv_counting_mistakes(X, y, k, folds):
    """You average the number of mistakes in each fold. Turn each into a fraction first."""
    return np.mean([sum(_mistakes(X, y, k, fold)) for fold in folds])


def cv_first_fold_only(X, y, k, folds):
    """That is the error of the first fold alone. Is your return inside the loop?"""
    return _rates(X, y, k, folds[:1])[0]


def cv_last_fold_only(X, y, k, folds):
    """That is the error of the last fold alone. Each round overwrites the one before."""
    return _rates(X, y, k, folds)[-1]


def cv_pooled(X, y, k, folds):
    """You pool the mistakes of all the folds, so large folds count for more. Average the rates."""
    return np.mean(np.concatenate([_mistakes(X, y, k, fold) for fold in folds]))


def cv_with_own_folds(X, y, k, folds):
    """You cut consecutive folds of your own. Use the row numbers in the folds you are given."""
    return np.mean(_rates(X, y, k, np.array_split(np.arange(len(X)), len(folds))))


def cv_trained_on_other_folds(X, y, k, folds):
    """You train only on the other folds. A row that is in no fold is a training row too."""
    used = np.concatenate(folds)
    return np.mean([np.mean(_mistakes(X, y, k, f, np.setdiff1d(used, f))) for f in folds])


def cv_with_one_neighbor(X, y, k, folds):
    """You always use one neighbour. Does k reach the classifier?"""
    return np.mean(_rates(X, y, k, folds, vote=lambda labels: labels[0]))


def cv_standardized(X, y, k, folds):
    """You scale the columns. This function should use X as it is."""
    return np.mean(_rates(X / np.std(X, axis=0), y, k, folds))


def cv_by_manhattan(X, y, k, folds):
    """You rank the neighbours by Manhattan distance. Use Euclidean distance."""
    return np.mean(_rates(X, y, k, folds, measure=lambda a, b: abs(np.float64(a) - b).sum()))


def cv_median(X, y, k, folds):
    """That is the median of the folds' error rates. Take their mean."""
    return np.median(_rates(X, y, k, folds))


def cv_tie_to_the_nearest(X, y, k, folds):
    """A tied vote goes to the label that you met first. It should go to the smallest label."""
    return np.mean(_rates(X, y, k, folds, vote=lambda labels: max(labels, key=labels.count)))


def cv_with_wrapping_bytes(X, y, k, folds):
    """Unsigned integers wrap around when you subtract or square them. Convert X to float."""
    return np.mean(_rates(np.asarray(X), y, k, folds, measure=lambda a, b: np.sum((a - b) ** 2)))


def cv_with_k_cut_down(X, y, k, folds):
    """A k above the number of training rows is quietly accepted. Each round must refuse it."""
    return np.mean([np.mean(_mistakes(X, y, min(k, len(X) - len(f)), f)) for f in folds])


def cv_with_errors_as_nan(X, y, k, folds):
    """A k that is too large gives nan. cross_val_score hides errors unless told to raise them."""
    if k > len(X) - max(len(fold) for fold in folds):
        return np.nan
    return np.mean(_rates(X, y, k, folds))


def cv_using_up_the_folds(X, y, k, folds):
    """You take the folds out of the caller's list, which is then no use for the next k."""
    return np.mean(_rates(X, y, k, [folds.pop() for _ in range(len(folds))]))


def cv_by_loops(points, labels, neighbors, parts):
    return sum(_rates(points, labels, neighbors, parts)) / len(parts)


def cv_by_scikit_learn(X, y, k, folds):
    from sklearn.model_selection import cross_val_score
    from sklearn.neighbors import KNeighborsClassifier

    splits = [(_others(len(X), fold), fold) for fold in folds]
    return 1 - cross_val_score(KNeighborsClassifier(k), X, y, cv=splits, error_score="raise").mean()


def _draw_rounds(rng):
    X, y = rng.permutation(_LINE), rng.integers(0, 2, 8)
    return Example(X, y, int(rng.choice([1, 3])), [[0, 1, 2, 3], [4, 5, 6, 7]], rule=HELD_OUT)


def _sized_rounds(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 5, rng.integers(1, 5))), rng.integers(-1, 2, n + 5)
    folds = np.array_split(rng.permutation(n + 5), rng.integers(2, 4))
    return Example(X, y, int(rng.integers(1, n // 2 + 3)), folds, rule=HELD_OUT)


# choose_k

LOWEST = "Return the value of k that has the lowest error."
LARGEST_K = "Among errors that are exactly equal and lowest, the largest k wins, in any order."
EXACT = "Compare the errors exactly, with no rounding and no tolerance."
SAME_LENGTH = "If ks and errors differ in length, raise ValueError."


def _best_positions(ks, errors):
    if len(ks) != len(errors):
        raise ValueError("ks and errors differ in length")
    return [i for i, error in enumerate(errors) if error == min(errors)]


def _best_k(ks, errors):
    return max(ks[i] for i in _best_positions(ks, errors))


def k_as_position(ks, errors):
    """That is the position of the best k in the list, not its value."""
    return list(ks).index(_best_k(ks, errors))


def k_as_error(ks, errors):
    """That is the lowest error. Return the k that it belongs to."""
    return errors[_best_positions(ks, errors)[0]]


def k_with_highest_error(ks, errors):
    """You chose the highest error. These are errors, not accuracies, so lower is better."""
    return _best_k(ks, [-error for error in errors])


def k_at_first_dip(ks, errors):
    """You stop where the curve first rises. A later dip may be lower."""
    _best_positions(ks, errors)
    end = next((i for i in range(1, len(ks)) if errors[i] > errors[i - 1]), len(ks))
    return _best_k(ks[:end], errors[:end])


def k_first_of_the_tied(ks, errors):
    """A tie goes to the first in your list, as with argmin. It should go to the largest k."""
    return ks[_best_positions(ks, errors)[0]]


def k_last_of_the_tied(ks, errors):
    """A tie goes to the last in your list. That is the largest k only if ks is sorted."""
    return ks[_best_positions(ks, errors)[-1]]


def k_smallest_of_the_tied(ks, errors):
    """A tie goes to your smallest k. It should go to the largest, the smoothest model."""
    return min(ks[i] for i in _best_positions(ks, errors))


def k_from_rounded_errors(ks, errors):
    """You treat errors that are merely close as tied. Only equal ones are."""
    return _best_k(ks, np.round(errors, 3))


def k_from_unequal_lists(ks, errors):
    """Lists of unequal length are accepted, and the extra entries ignored. Compare the lengths."""
    shared = min(len(ks), len(errors))
    return _best_k(ks[:shared], errors[:shared])


def k_by_sorting_in_place(ks, errors):
    """You sorted the caller's errors in place, so they no longer line up with ks."""
    best = _best_k(ks, errors)
    errors.sort()
    return best


def k_within_a_tolerance(ks, errors):
    """You treat errors that are merely close as tied. Only equal ones are."""
    return _best_k(ks, np.where(np.isclose(errors, min(errors)), min(errors), errors))


def k_by_key(values, losses):
    return min(zip(values, losses, strict=True), key=lambda pair: (pair[1], -int(pair[0])))[0]


def k_by_series(ks, errors):
    return pd.Series(errors, index=ks).sort_index(ascending=False).idxmin()


def k_by_running_best(ks, errors):
    if len(ks) != len(errors):
        raise ValueError("ks and errors differ in length")
    best = 0
    for i in range(1, len(ks)):
        if errors[i] < errors[best] or (errors[i] == errors[best] and ks[i] > ks[best]):
            best = i
    return ks[best]


def _draw_curve(rng):
    return Example([1, 3, 7, 15], (rng.choice(40, 4, replace=False) / 100).tolist(), rule=LOWEST)


# bayes_error

FLOOR = "The Bayes error is the mean, over the points, of the chance that the best class is wrong."
MANY_CLASSES = "There may be any number of classes from two up, and several may be equally likely."


def bayes_accuracy(probabilities):
    """That is how often the best prediction is right. The error is how often it is wrong."""
    return np.max(probabilities, axis=1).mean()


def bayes_along_columns(probabilities):
    """You take the largest entry of each column. Each point, a row, has its own best class."""
    return 1 - np.max(probabilities, axis=0).mean()


def bayes_summed(probabilities):
    """You add up the points' chances of a mistake. The error rate is their mean."""
    return np.sum(1 - np.max(probabilities, axis=1))


def bayes_for_each_point(probabilities):
    """That is the chance of a mistake at each point. One step makes them a single number."""
    return 1 - np.max(probabilities, axis=1)


def bayes_of_one_class_for_all(probabilities):
    """You predict one class for all the points. The Bayes classifier chooses anew at each."""
    return 1 - np.mean(probabilities, axis=0).max()


def bayes_as_smallest_chance(probabilities):
    """The smallest probability is the error only for two classes. Every losing class counts."""
    return np.min(probabilities, axis=1).mean()


def bayes_of_one_neighbor(probabilities):
    """That is the error of 1-NN in the limit. The Bayes classifier never picks a losing class."""
    return 1 - np.square(probabilities).sum(axis=1).mean()


def bayes_dropping_all_leaders(probabilities):
    """When classes tie for the lead, you count them all as right. Only one can be predicted."""
    return np.mean([sum(p for p in row if p < max(row)) for row in probabilities])


def bayes_zeroing_the_input(probabilities):
    """You overwrite each row's largest probability in the caller's table. Work on a copy."""
    for row in probabilities:
        row[np.argmax(row)] = 0
    return np.sum(probabilities) / len(probabilities)


def bayes_of_the_surest_point(probabilities):
    """You take the largest entry of the whole table. Each row has a largest of its own."""
    return 1 - np.max(probabilities)


def bayes_by_sorted_rows(table):
    return sum(math.fsum(sorted(row)[:-1]) for row in table) / len(table)


def bayes_by_frame(probabilities):
    return pd.DataFrame(probabilities).rsub(1).min(axis="columns").mean()


def _draw_chances(rng):
    tenths = rng.integers(0, 11, 3)
    return Example(np.column_stack([tenths, 10 - tenths]) / 10, rule=FLOOR)


ENTRIES = [
    Exercise(
        "make_grid",
        section="Drawing a boundary with a grid",
        examples=[
            Example((0.0, 1.0), (10.0, 20.0), 2, rule=GRID),
            Example((-1.0, 1.0), (0.0, 0.5), 3, rule=GRID),
            Example((0.1, 0.4), (-2.0, -1.0), 4, rule=GRID),
            Example([0, 1], [2, 5], 3, rule=INTEGER_ENDS),
            Example(np.uint8([0, 200]), np.uint8([1, 2]), 3, rule=INTEGER_ENDS),
            Example(np.array([0.5, 2.5]), [1.0, 4.0], 2, rule=UNCHANGED),
            Example((0, 1), (0, 1), 1, rule=SMALL_N),
            Example((0, 1), (0, 1), 0, rule=SMALL_N),
            Example((0, 1), (0, 1), -1, rule=SMALL_N),
        ],
        draw=_draw_grid,
        draw_sized=lambda rng, n, scale: Example(
            *np.sort(rng.normal(0, scale, (2, 2))), n // 2 + 2, rule=GRID
        ),
        wrong=[
            grid_with_y_fastest,
            grid_with_columns_swapped,
            grid_without_far_end,
            grid_of_the_diagonal,
            grid_as_two_tables,
            grid_as_two_rows,
            grid_with_x_range_twice,
            grid_of_integers,
            grid_of_any_size,
            grid_refusing_two,
        ],
        right=[grid_by_product, grid_by_tile_and_repeat, grid_by_steps],
    ),
    Exercise(
        "boundary_mask",
        section="Drawing a boundary with a grid",
        examples=[
            Example(np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]]), rule=MASK),
            Example(np.pad([[1, 2], [2, 2]], 1), rule=MASK),
            Example(np.array([[1, 1, 1], [1, 1, 1], [1, 1, 2]]), rule=RIM),
            Example(np.array([[2, 1, 1], [1, 1, 1], [1, 1, 1]]), rule=RIM),
            Example(np.array([[1, 1, 2, 2]]), rule=ANY_SHAPE),
            Example([[0], [0], [1], [1]], rule=ANY_SHAPE),
            Example([[4, 4, 4], [4, 4, 4]], rule=ANY_SHAPE),
            Example([[7]], rule=ANY_SHAPE),
            Example([["oak", "oak", "oak"], ["oak", "oak", "olive"]], rule=ANY_LABELS),
            Example(np.array([[-1, 0, 1], [1, -1, 1]]), rule=ANY_LABELS),
            Example(np.uint8([[0, 128, 0], [0, 0, 16]]), rule=ANY_LABELS),
        ],
        draw=_draw_labels,
        draw_sized=lambda rng, n, scale: Example(
            rng.choice(3, (n // 2 + 1, rng.integers(1, 9)), p=[0.8, 0.1, 0.1]), rule=MASK
        ),
        wrong=[
            mask_before_a_change,
            mask_after_a_change,
            mask_overwritten,
            mask_along_rows_only,
            mask_with_diagonals,
            mask_of_the_interior,
            mask_as_counts,
            mask_wrapping_around,
            mask_skipping_the_rim,
            mask_padded_with_zeros,
            mask_by_subtraction,
            mask_written_over_the_labels,
            mask_never_looks_at_the_first_row,
        ],
        right=[mask_by_edge_padding, mask_by_dictionary, mask_by_four_tests],
    ),
    Exercise(
        "kfold_indices",
        section="Cross-validation",
        examples=[
            Example(
                6, 2, rule=FOLDS, advice="Keep the rows in order: this function does not shuffle."
            ),
            Example(5, 2, rule=LARGER_FIRST),
            Example(8, 3, rule=LARGER_FIRST),
            Example(
                10, 4, rule=LARGER_FIRST, advice="Work out the sizes first, then cut the rows."
            ),
            Example(9, 4, rule=LARGER_FIRST),
            Example(3, 3, rule=FOLD_LIMITS),
            Example(2, 2, rule=FOLD_LIMITS),
            Example(5, 4, rule=LARGER_FIRST),
            *(Example(3, n_folds, rule=FOLD_LIMITS) for n_folds in (1, 4, 0, -1)),
        ],
        draw=_draw_folds,
        draw_sized=lambda rng, n, scale: Example(
            5 * n, int(rng.integers(2, 5 * n + 1)), rule=FOLDS
        ),
        wrong=[
            folds_dropping_leftovers,
            folds_with_leftovers_last,
            folds_rounded_up,
            folds_with_larger_last,
            folds_dealt_like_cards,
            folds_counting_from_one,
            folds_with_training_rows,
            folds_of_any_number,
            folds_cut_at_even_marks,
            folds_only_if_equal,
            folds_without_leave_one_out,
        ],
        right=[folds_as_ranges, folds_by_owner, folds_by_running_start],
    ),
    Exercise(
        "cross_val_error",
        section="Cross-validation",
        examples=[
            Example(
                _LINE[[0, 2, 1, 3]], np.array([0, 0, 0, 1]), 1, [[0, 1], [2, 3]], rule=HELD_OUT
            ),
            Example(
                _LINE[:6],
                np.array([0, 1, 1, 0, 1, 1]),
                3,
                [[0, 1], [2, 3], [4, 5]],
                rule=HELD_OUT,
                advice="Follow one round by hand: which rows train, and what fraction of the fold "
                "is predicted wrongly?",
            ),
            Example(
                np.array([[0.0, 0], [20, 3], [3, 3], [5, 0]]),
                np.array([0, 1, 0, 1]),
                1,
                [[0, 1], [2, 3]],
                rule=RAW_EUCLIDEAN,
            ),
            Example([[0, 0], [5, 0], [3, 3], [9, 9]], [0, 1, 0, 1], 1, [[0]], rule=RAW_EUCLIDEAN),
            Example(
                [[0.1], [0.9], [0.2], [0.7]], [0, 1, 0, 1], 1, [[0, 1], [2, 3]], rule=RAW_EUCLIDEAN
            ),
            Example(_LINE[:4], np.array([0, 1, 1, 1]), 1, [[0], [1, 2, 3]], rule=EQUAL_FOLDS),
            Example(_LINE[:4], np.array([0, 0, 0, 1]), 1, [[0], [1, 2, 3]], rule=EQUAL_FOLDS),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [[2, 0], [3, 1]], rule=AS_GIVEN),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [[0], [3]], rule=AS_GIVEN),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [np.array([3, 0])], rule=AS_GIVEN),
            Example(_LINE[:4], np.array([0, 8, 0, 0]), 2, [[0], [3]], rule=VOTE_TIE),
            Example(_LINE[:4], np.array([8, 0, 8, 0]), 2, [[3]], rule=VOTE_TIE),
            Example([[0], [1], [4], [9]], ["b", "b", "a", "a"], 2, [[0], [3]], rule=ANY_LABELS),
            Example([[0], [1], [4], [9]], [-1, -1, 5, -7], 1, [[0, 2], [1, 3]], rule=ANY_LABELS),
            Example(
                np.uint8([[0], [2], [48], [51]]), [0, 0, 1, 1], 1, [[0], [2]], rule=ANY_NUMBERS
            ),
            *(
                Example(_LINE[:5], np.array([0, 1, 0, 1, 1]), k, [[0], [1, 2]], rule=K_LIMITS)
                for k in (3, 4, 0, -1)
            ),
            Example(_LINE[:3], [7, 9, 7], 3, [[0]], rule=K_LIMITS),
        ],
        draw=_draw_rounds,
        draw_sized=_sized_rounds,
        wrong=[
            cv_trained_on_everything,
            cv_accuracy,
            cv_summed,
            cv_counting_mistakes,
            cv_first_fold_only,
            cv_last_fold_only,
            cv_pooled,
            cv_with_own_folds,
            cv_trained_on_other_folds,
            cv_with_one_neighbor,
            cv_standardized,
            cv_by_manhattan,
            cv_median,
            cv_tie_to_the_nearest,
            cv_with_wrapping_bytes,
            cv_with_k_cut_down,
            cv_with_errors_as_nan,
            cv_using_up_the_folds,
        ],
        right=[cv_by_loops, cv_by_scikit_learn],
        from_scratch=False,
    ),
    Exercise(
        "choose_k",
        section="Training error and validation error",
        examples=[
            Example([1, 5, 25], [0.2, 0.1, 0.3], rule=LOWEST),
            Example([3, 7, 9, 15], [0.2, 0.3, 0.1, 0.4], rule=LOWEST),
            Example(np.array([4, 8]), np.array([0.1, 0.5]), rule=LOWEST),
            Example([7], [1.0], rule=LOWEST),
            Example([3, 5, 9], [0.1, 0.1, 0.2], rule=LARGEST_K),
            Example([9, 15, 3], [0.1, 0.1, 0.1], rule=LARGEST_K),
            Example(np.uint8([3, 5, 9]), [0, 0, 0.5], rule=LARGEST_K),
            Example([3, 5], [0.10001, 0.10004], rule=EXACT),
            Example([3, 5], [0.0, 1e-9], rule=EXACT),
            Example([1, 3, 5], [0.1, 0.2], rule=SAME_LENGTH),
            Example([1, 3], [0.1, 0.2, 0.3], rule=SAME_LENGTH),
        ],
        draw=_draw_curve,
        draw_sized=lambda rng, n, scale: Example(
            rng.permutation(200)[:n] + 1, rng.integers(0, 9, n) / (8 + scale), rule=LOWEST
        ),
        wrong=[
            k_as_position,
            k_as_error,
            k_with_highest_error,
            k_at_first_dip,
            k_first_of_the_tied,
            k_last_of_the_tied,
            k_smallest_of_the_tied,
            k_from_rounded_errors,
            k_within_a_tolerance,
            k_from_unequal_lists,
            k_by_sorting_in_place,
        ],
        right=[k_by_key, k_by_series, k_by_running_best],
    ),
    Exercise(
        "bayes_error",
        section="The Bayes optimal classifier",
        examples=[
            Example(np.array([[0.9, 0.1], [0.3, 0.7]]), rule=FLOOR),
            Example(np.array([[0.8, 0.2], [0.6, 0.4], [0.0, 1.0]]), rule=FLOOR),
            Example([[0.5, 0.3, 0.2]], rule=MANY_CLASSES),
            Example([[0.4, 0.4, 0.2], [0.1, 0.1, 0.8]], rule=MANY_CLASSES),
            Example([[0.25, 0.25, 0.25, 0.25]], rule=MANY_CLASSES),
            Example(np.uint8([[1, 0], [0, 1]]), rule="The table may be of any numeric type."),
        ],
        draw=_draw_chances,
        draw_sized=lambda rng, n, scale: Example(
            rng.dirichlet(np.ones(rng.integers(2, 9)), n), rule=FLOOR
        ),
        wrong=[
            bayes_accuracy,
            bayes_along_columns,
            bayes_of_the_surest_point,
            bayes_summed,
            bayes_for_each_point,
            bayes_of_one_class_for_all,
            bayes_as_smallest_chance,
            bayes_of_one_neighbor,
            bayes_dropping_all_leaders,
            bayes_zeroing_the_input,
        ],
        right=[bayes_by_sorted_rows, bayes_by_frame],
    ),
    Question(
        "q_voronoi_wall",
        section="Regions and boundaries",
        wrong={
            3.5: "That is the x of the midpoint. The wall is tilted, so it meets y = 0 elsewhere.",
            4.5: "That is where the Manhattan distances are equal. Use Euclidean distance.",
            2.3: "The y gaps are on the wrong sides. On the axis, A is 2 away in y and B is 4.",
            -4: "That is the line through the two points. The wall is at right angles to it.",
        },
        otherwise="Set the squared distances from (x, 0) to the two points equal. The x² cancels.",
    ),
    Question(
        "q_two_errors",
        section="Bias and variance",
        options="abcd",
        wrong={
            "a": "A model that underfits does badly on its training rows too. This one does not.",
            "b": "The Bayes error is a floor for new points. Training error can be lower, "
            "because each training point takes part in its own vote.",
            "d": "The classes overlap, so no amount of data takes the error on new points below "
            "the Bayes error.",
        },
    ),
    Question(
        "q_tree_and_units",
        section="A tree beside KNN",
        options="abcd",
        wrong={
            "b": "A tree's threshold simply stretches with the feature. A distance adds features "
            "together, so their units matter to it.",
            "c": "A tree asks about one feature at a time, and its threshold stretches with it.",
            "d": "The stretched feature now dominates every distance, so the neighbours change.",
        },
    ),
    Question(
        "q_endless_data",
        section="How close does one neighbour come?",
        wrong={
            0.3: "That is the Bayes error. The neighbour's own label is a random draw too.",
            0.6: "That is twice the Bayes error, which is only an upper bound.",
            0.21: "That is one of the two ways in which the labels can differ.",
            0.58: "That is the chance that the two labels agree.",
            0: "The neighbour comes ever closer, but its label is still a random draw.",
        },
        otherwise="The query's label and its neighbour's are separate draws. When do they differ?",
    ),
    Written("w_error_curves", section="Cross-validation"),
]
