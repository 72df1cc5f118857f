"""Why each wrong answer to a question is wrong."""

import math

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Question(
        "q_extreme_share",
        section="The edge of a neighbourhood",
        between=(0, 1),
        wrong={
            0.12: "That is the fraction of points that are not extreme in any feature.",
            0.64: "You allowed for one end of each feature. Both ends count, so the inner box "
            "has an edge of 0.9.",
            0.1: "That is the chance for one feature. A point has 20 chances.",
            2: "You added 20 chances, which counts many points several times. Work out the "
            "chance that no feature is extreme.",
            88: "That is a percentage. The question asks for a fraction between 0 and 1.",
        },
        otherwise="The points that are not extreme fill a smaller cube. Find its edge and then "
        "its volume.",
    ),
    Question(
        "q_rows_needed",
        section="More data barely helps",
        between=(0, math.inf),
        whole=True,
        wrong={
            3: "That would do on a line. The rows have to crowd in along every dimension.",
            12: "You multiplied 3 by 4. Each dimension multiplies the number of rows again.",
            16: "That many would halve the distance. The question asks for a third.",
            64: "Base and exponent are swapped. There is one factor for each dimension.",
            3**30: "You used the number of columns. It is the intrinsic dimension that counts.",
        },
        otherwise="The nearest distance is proportional to n to the power −1/d, where d is the "
        "intrinsic dimension.",
    ),
    Question(
        "q_shrink_features",
        section="Distances bunch together",
        options="abcd",
        wrong={
            "a": "The nearest distance shrinks a hundredfold, but so does the gap above it.",
            "b": "The gap shrinks a hundredfold, but so does the distance that it is divided by.",
            "c": "The neighbours are nearer only in name. They are the same rows in the same "
            "order, so they cast the same votes.",
        },
    ),
    Question(
        "q_worst_table",
        section="Intrinsic dimension",
        options="abcd",
        wrong={
            "a": "It has the most columns, but one number, the time, fixes nearly all of them.",
            "c": "Once standardised, the 300 columns are the same column. The data lies on a line.",
            "d": "Noise predicts nothing, but 2,000 points fill three dimensions well, so the "
            "nearest is much nearer than the rest.",
        },
    ),
    Written("w_noise_and_copies", section="Irrelevant features"),
]
