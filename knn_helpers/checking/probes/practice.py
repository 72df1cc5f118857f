"""How `check` watches `predict_in_blocks` at work."""

from typing import Any

import numpy as np

from knn_helpers.testing import WrongForm, plain


def _watched(answer: Any, rule: Any, X_query: Any, block_size: int) -> dict[str, Any]:
    blocks = []

    def predict(block: Any) -> Any:
        rows = plain(block)
        if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
            raise WrongForm("predict takes a table of rows. Give it a slice of X_query.")
        blocks.append(rows)
        return np.array([rule(row[0]) for row in rows])

    result = plain(answer(predict, X_query, block_size))
    return {"blocks given to predict": blocks, "result": result}


def blocks_of_labels(answer: Any, X_query: Any, block_size: int) -> dict[str, Any]:
    """predict_in_blocks(lambda block: 10 * np.array(block)[:, 0], {X_query}, {block_size})"""
    return _watched(answer, lambda x: 10 * x, X_query, block_size)


def blocks_of_rows(answer: Any, X_query: Any, block_size: int) -> dict[str, Any]:
    """predict_in_blocks(lambda block: np.array(block)[:, :1] * [10, 20],
    {X_query}, {block_size})
    """
    return _watched(answer, lambda x: [10 * x, 20 * x], X_query, block_size)


def blocks_of_words(answer: Any, X_query: Any, block_size: int) -> dict[str, Any]:
    """predict_in_blocks(lambda block: np.array(["low" if row[0] < 3 else "higher"
    for row in block]), {X_query}, {block_size})
    """
    return _watched(answer, lambda x: "low" if x < 3 else "higher", X_query, block_size)
