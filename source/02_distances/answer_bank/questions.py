"""Why each wrong answer to a question is wrong."""

import math

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Question(
        "q_triangle",
        section="What makes a metric",
        between=(0, math.inf),
        wrong={
            13: "That is the largest that the distance can be, with c directly beyond b.",
            10: "c may lie on the query's side of b, and is then nearer than b is.",
            3: "That is the distance from b to c. With c so near the query, going by way of c "
            "would be a short cut to b.",
            0: "If c were at the query, it would be 10 away from b, not 3.",
            9.54: "That assumes a right angle at c. The three points may lie in a line.",
        },
        otherwise="Going from the query to b by way of c cannot be shorter than going directly.",
    ),
    Question(
        "q_squared_axiom",
        section="What makes a metric",
        options="abcd",
        wrong={
            "a": "The order of the neighbours survives squaring, but one axiom is about sums of "
            "distances, and those do not.",
            "b": "A sum of squares is 0 only when every difference is 0, so that axiom holds.",
            "d": "A difference and its negative have the same square, so that axiom holds.",
        },
    ),
    Question(
        "q_listeners",
        section="Choosing a distance",
        options="abcd",
        wrong={
            "b": "A heavy and a light listener with the same taste would be far apart, like the "
            "long and the short note on one topic.",
            "c": "Hamming asks only whether two counts are equal, so 99 plays against 100 is as "
            "bad as 0 against 100.",
            "d": "That evens out the artists, which are the columns. The difference in volume is "
            "between the listeners, which are the rows, and it remains.",
        },
    ),
    Question(
        "q_outlier_range",
        section="Outliers",
        between=(0, math.inf),
        wrong={
            1: "That is their distance without the typo. The scaler takes it for the maximum.",
            0.15: "You divided by the maximum. The range is the maximum minus the minimum.",
            30: "That is their distance before scaling.",
        },
        otherwise="Find the range of all four values, scale 50 and 80 by it, and subtract.",
    ),
    Written("w_scaled_wines", section="Scaling"),
]
