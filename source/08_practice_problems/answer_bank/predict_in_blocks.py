"""Examples, wrong answers and unusual right answers for `predict_in_blocks`."""

import itertools

import numpy as np

from knn_helpers.checking.probes.practice import blocks_of_labels, blocks_of_rows, blocks_of_words
from knn_helpers.instructor.bank import Example, Exercise

BLOCKS = "predict gets each block of block_size rows once, in order, and the results are joined."
LAST_BLOCK = "Every block but the last is full. The last holds what is left, and is never empty."
ANY_RESULT = "predict gives a label or a row of labels for each query; labels may be strings."
BLOCK_LIMIT = "A block_size below 1 raises ValueError."


def _cut(X_query, block_size):
    if block_size < 1:
        raise ValueError("block_size must be at least 1")
    return [X_query[start : start + block_size] for start in range(0, len(X_query), block_size)]


def _joined(predict, blocks):
    return [entry for block in blocks for entry in predict(block)]


def blocks_all_at_once(predict, X_query, block_size):
    """Every query goes to predict in one call, which is what blocks are meant to avoid."""
    return predict(np.concatenate(_cut(X_query, block_size)))


def blocks_not_joined(predict, X_query, block_size):
    """You return one result for each block. They should be joined, with one entry for each
    query."""
    return [predict(block) for block in _cut(X_query, block_size)]


def blocks_first_only(predict, X_query, block_size):
    """Only the first block is predicted. Every block needs its call to predict."""
    return predict(_cut(X_query, block_size)[0])


def blocks_without_the_rest(predict, X_query, block_size):
    """The rows after the last full block are never predicted. They should form a last, shorter
    block."""
    return _joined(predict, [b for b in _cut(X_query, block_size) if len(b) == block_size])


def blocks_with_an_empty_one(predict, X_query, block_size):
    """When the rows divide evenly, you call predict once more, with no rows at all. No block should
    be empty."""
    blocks = _cut(X_query, block_size)
    return _joined(predict, blocks + [X_query[:0]] * (len(blocks[-1]) == block_size))


def blocks_counted_not_sized(predict, X_query, block_size):
    """The rows are cut into block_size blocks. That should be the number of rows in a block, not
    the number of blocks. Given a number, `array_split` makes that many parts."""
    return _joined(predict, np.array_split(X_query, block_size))


def blocks_overlapping(predict, X_query, block_size):
    """Each block starts one row after the one before. The start should move by a whole block."""
    count = len(_cut(X_query, block_size))
    return _joined(predict, [X_query[i : i + block_size] for i in range(count)])


def blocks_flattened(predict, X_query, block_size):
    """Rows of labels have been flattened into one long vector. Each query should keep its row.
    `np.append` flattens its inputs unless it is given an axis."""
    return np.ravel(_joined(predict, _cut(X_query, block_size)))


def blocks_stacked_as_rows(predict, X_query, block_size):
    """With one label for each query, your result is not one flat sequence. The blocks' labels
    should be joined end to end. `vstack` makes each flat array a row of its own."""
    return np.vstack([predict(block) for block in _cut(X_query, block_size)])


def blocks_side_by_side(predict, X_query, block_size):
    """When predict gives rows of labels, your blocks end up side by side, or raise an error. Each
    block's rows should go below the last block's. `hstack` sets tables side by side."""
    return np.hstack([predict(block) for block in _cut(X_query, block_size)])


def blocks_in_the_first_type(predict, X_query, block_size):
    """Here a longer string is cut short, and each entry should stay as predict gave it. An array of
    strings has a fixed width, so a `dtype` taken from one block may be too narrow for the next."""
    results = [np.asarray(predict(block)) for block in _cut(X_query, block_size)]
    return np.concatenate(results).astype(results[0].dtype)


def blocks_of_any_size(predict, X_query, block_size):
    """A negative block_size gives an empty result, and should raise ValueError. Asked to count up
    in negative steps, `range` simply gives nothing."""
    starts = range(0, len(X_query), block_size)
    return _joined(predict, [X_query[start : start + block_size] for start in starts])


def blocks_with_a_fixed_end(predict, X_query, block_size):
    """Only the first block holds any rows. Both the start and the end of a block should move on
    each time."""
    first, *others = _cut(X_query, block_size)
    return _joined(predict, [first, *(block[:0] for block in others)])


def blocks_only_if_full(predict, X_query, block_size):
    """The rows after the last full block are never predicted. They should form a last, shorter
    block."""
    return np.concatenate([predict(b) for b in _cut(X_query, block_size) if len(b) == block_size])


def blocks_evened_out(predict, X_query, block_size):
    """The rows are shared evenly among your blocks. Each but the last should hold exactly
    block_size. `array_split` makes its parts as equal as it can."""
    return _joined(predict, np.array_split(X_query, len(_cut(X_query, block_size))))


def blocks_with_the_rest_attached(predict, X_query, block_size):
    """The leftover rows have joined the last full block, which is then too large. They should form
    a block of their own."""
    blocks = _cut(X_query, block_size)
    if len(blocks) > 1 and len(blocks[-1]) < block_size:
        blocks[-2:] = [np.concatenate(blocks[-2:])]
    return _joined(predict, blocks)


def blocks_of_single_rows(predict, X_query, block_size):
    """predict gets one row at a time. It should get a whole block in each call."""
    return _joined(predict, _cut(X_query, min(block_size, 1)))


def blocks_then_everything_again(predict, X_query, block_size):
    """When the rows divide evenly, predict then gets the whole table once more. Each row should go
    to it once. A slice that starts at minus 0, as `[-` can, starts at the first row."""
    full = [block for block in _cut(X_query, block_size) if len(block) == block_size]
    return _joined(predict, [*full, X_query[-(len(X_query) % block_size) :]])


def blocks_padded(predict, X_query, block_size):
    """Your last block is filled up with copies of the last row. It should hold only the rows that
    are left, even if they are fewer."""
    *blocks, last = _cut(X_query, block_size)
    last = [*last, *[last[-1]] * (block_size - len(last))]
    return _joined(predict, [*blocks, last])[: len(X_query)]


def blocks_last_result_only(predict, X_query, block_size):
    """Every block is predicted, but you return only the last one's result. All of them should be
    joined."""
    return [predict(block) for block in _cut(X_query, block_size)][-1]


def blocks_one_row_short(predict, X_query, block_size):
    """Each full block lacks its last row, which is never predicted. A block should hold block_size
    rows. A slice already stops one short of its end."""
    return _joined(predict, [block[: block_size - 1] for block in _cut(X_query, block_size)])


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


ENTRIES = [
    Exercise(
        "predict_in_blocks",
        section="Working in blocks",
        examples=[
            Example(_rows(6), 2, rule=BLOCKS, probe=blocks_of_labels),
            Example(_rows(2), 1, rule=BLOCKS, probe=blocks_of_labels),
            Example(_rows(5), 2, rule=LAST_BLOCK, probe=blocks_of_labels),
            Example(_rows(4), 3, rule=LAST_BLOCK, probe=blocks_of_labels),
            Example([[1, 7], [2, 8]], 5, rule=LAST_BLOCK, probe=blocks_of_labels),
            Example(_rows(3), 2, rule=ANY_RESULT, probe=blocks_of_rows),
            Example(_rows(4), 2, rule=ANY_RESULT, probe=blocks_of_rows),
            Example([[1], [2], [3]], 2, rule=ANY_RESULT, probe=blocks_of_words),
            Example(_rows(2), 0, rule=BLOCK_LIMIT, probe=blocks_of_labels),
            Example(_rows(2), -1, rule=BLOCK_LIMIT, probe=blocks_of_labels),
            Example(_rows(1), 2, rule=ANY_RESULT, probe=blocks_of_rows),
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
            blocks_evened_out,
            blocks_with_the_rest_attached,
            blocks_of_single_rows,
            blocks_then_everything_again,
            blocks_padded,
            blocks_last_result_only,
            blocks_one_row_short,
        ],
        right=[blocks_by_split, blocks_by_iterator, blocks_then_the_rest],
    ),
]
