"""Examples, wrong answers and unusual right answers for `boundary_mask`."""

import itertools

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import ANY_LABELS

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
    """Just one side of each boundary is marked: the points that differ from the one to their right
    or below. All four neighbours should count."""
    return _differences(label_grid, _SIDES[:2]) > 0


def mask_after_a_change(label_grid):
    """Just one side of each boundary is marked: the points that differ from the one to their left
    or above. All four neighbours should count."""
    return _differences(label_grid, _SIDES[2:]) > 0


def mask_overwritten(label_grid):
    """Outside the last column, a point is marked only if it differs from the one to its right. One
    different neighbour should be enough, whatever the other three are."""
    mask = _differences(label_grid) > 0
    mask[:, :-1] = _differences(label_grid, _SIDES[:1])[:, :-1]
    return mask


def mask_along_rows_only(label_grid):
    """Changes from left to right are marked, but those from one row to the next are not. The
    neighbours above and below should count too."""
    return _differences(label_grid, _SIDES[::2]) > 0


def mask_with_diagonals(label_grid):
    """Points that differ only from a diagonal neighbour are marked too. Only the four that share a
    side should count."""
    return _differences(label_grid, list(itertools.product((-1, 0, 1), repeat=2))) > 0


def mask_of_the_interior(label_grid):
    """Your mask is the wrong way round: True should mean that a neighbour differs."""
    return _differences(label_grid) == 0


def mask_as_counts(label_grid):
    """Your entries are the numbers of differing neighbours. An entry should say only whether there
    is one."""
    return _differences(label_grid)


def mask_wrapping_around(label_grid):
    """A point on the rim is marked when it differs from the opposite rim, but the table should not
    wrap around. `roll` carries what falls off one end round to the other. An index that comes to
    `-1` means the last row or column."""
    grid = np.asarray(label_grid)
    return np.any([np.roll(grid, step, (0, 1)) != grid for step in _SIDES], axis=0)


def mask_skipping_the_rim(label_grid):
    """No point on the rim is ever marked. It should be, if one of its neighbours differs."""
    mask = _differences(label_grid) > 0
    mask[[0, -1]] = mask[:, [0, -1]] = False
    return mask


def mask_padded_with_zeros(label_grid):
    """The rim is marked as if the space outside the table held the label 0. There is no neighbour
    there. `pad` fills with zeros unless it is told otherwise."""
    return _differences(np.pad(label_grid, 1))[1:-1, 1:-1] > 0


def mask_by_subtraction(label_grid):
    """This table of strings raises an error, and labels may be strings. All that matters is whether
    two labels are equal. `diff` subtracts, which strings do not allow."""
    grid = np.asarray(label_grid)
    return _differences(grid - grid[0, 0]) > 0


def mask_written_over_the_labels(label_grid):
    """The caller's label_grid is different after the call. The marks should go in a table of their
    own. `asarray` does not copy an array."""
    mask = _differences(label_grid) > 0
    for i, row in enumerate(mask):
        label_grid[i][:] = row.tolist()
    return mask


def mask_never_looks_at_the_first_row(label_grid):
    """Here a point in the second row is unmarked, though the label above it differs. Points in the
    first row should count as neighbours too."""
    counts = _differences(label_grid)
    counts[1:2] = _differences(np.asarray(label_grid)[1:])[:1]
    return counts > 0


def mask_wrapping_backwards(label_grid):
    """A point in the first row or column is marked when it differs from the opposite rim, but the
    table should not wrap around. In Python an index of -1 is no error: it means the last row or
    column."""
    grid = np.asarray(label_grid)
    return (_differences(grid) > 0) | (np.roll(grid, 1, 0) != grid) | (np.roll(grid, 1, 1) != grid)


def mask_with_the_whole_rim(label_grid):
    """Every point on the rim is marked. The edge of the table is no boundary, so only a different
    label should count."""
    mask = _differences(label_grid) > 0
    mask[[0, -1]] = mask[:, [0, -1]] = True
    return mask


def mask_of_opposite_neighbors(label_grid):
    """A point is marked when its opposite neighbours differ from each other, so a lone point or a
    thin stripe is missed. Each neighbour should be compared with the point itself."""
    wide = np.pad(label_grid, 1, mode="edge")
    return (wide[:-2, 1:-1] != wide[2:, 1:-1]) | (wide[1:-1, :-2] != wide[1:-1, 2:])


def mask_with_empty_slices(label_grid):
    """Here a point in the first row or column is unmarked, though a neighbour differs. It should be
    judged by the neighbours that it has. In Python a slice that starts at -1
    starts at the far end."""
    grid = np.asarray(label_grid)
    mask = np.zeros(grid.shape, dtype=bool)
    for (i, j), own in np.ndenumerate(grid):
        mask[i, j] = any(grid[i - 1 : i + 2, j] != own) or any(grid[i, j - 1 : j + 2] != own)
    return mask


def mask_along_columns_only(label_grid):
    """Changes from one row to the next are marked, but those from left to right are not. The
    neighbours on each side should count too."""
    return _differences(label_grid, _SIDES[1::2]) > 0


def mask_needing_both_directions(label_grid):
    """A point is marked only if it differs from a neighbour in its row and also from one in its
    column. One different neighbour should be enough."""
    return (_differences(label_grid, _SIDES[::2]) > 0) & (
        _differences(label_grid, _SIDES[1::2]) > 0
    )


def mask_needing_every_neighbor(label_grid):
    """A point is marked only if all its neighbours differ from it. One should be enough."""
    neighbors = _differences(np.arange(np.size(label_grid)).reshape(np.shape(label_grid)))
    return _differences(label_grid) == np.maximum(neighbors, 1)


def mask_of_mixed_neighbours(label_grid):
    """A point is marked when its neighbours differ among themselves. Each should be compared with
    the point's own label."""
    grid = dict(np.ndenumerate(label_grid))
    around = ({grid.get((i + a, j + b)) for a, b in _SIDES} - {None} for i, j in grid)
    return np.reshape([len(labels) > 1 for labels in around], np.shape(label_grid))


def mask_along_whole_lines(label_grid):
    """A point is marked when any label in its row or column differs. Only those right next to it
    should count."""
    grid = np.asarray(label_grid)
    return (grid != grid[:1]).any(axis=0) | (grid != grid[:, :1]).any(axis=1, keepdims=True)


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


ENTRIES = [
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
            Example([[0, 0, 0, 1, 0]], rule="Only the labels right next to a point count."),
            Example([[100_000, 100_001]], rule=ANY_LABELS),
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
            mask_wrapping_backwards,
            mask_with_the_whole_rim,
            mask_of_opposite_neighbors,
            mask_with_empty_slices,
            mask_along_columns_only,
            mask_needing_both_directions,
            mask_needing_every_neighbor,
            mask_of_mixed_neighbours,
            mask_along_whole_lines,
        ],
        right=[mask_by_edge_padding, mask_by_dictionary, mask_by_four_tests],
    ),
]
