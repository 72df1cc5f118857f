"""Why each wrong answer to a question is wrong."""

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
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
        between=(0, 1),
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
