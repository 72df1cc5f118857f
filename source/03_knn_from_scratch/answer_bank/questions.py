"""Why each wrong answer to a question is wrong."""

import math

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Question(
        "q_vote_ties",
        section="Ties",
        options="abcd",
        wrong={
            "a": "Five votes among three classes can fall 2, 2 and 1.",
            "b": "Six votes between two classes can fall 3 and 3.",
            "c": "Seven votes among three classes can fall 3, 3 and 1.",
        },
    ),
    Question(
        "q_prediction_time",
        section="What it costs",
        between=(0, math.inf),
        whole=True,
        wrong={
            3: "Nothing was worked out in advance, so more rows and more queries both take time.",
            12: "That allows for the extra queries, but each query also meets more training rows.",
            15: "That allows for the extra training rows, but there are more queries too.",
            20: "That is how many times longer it takes. The question asks for seconds.",
            27: "You added the two factors, but every extra query meets every extra row.",
        },
        otherwise="Count the calls of the metric before and after: each query meets each row.",
    ),
    Question(
        "q_sharing_a_model",
        section="Where is the model?",
        options="abcd",
        wrong={
            "a": "KNN never computes class means. Its neighbours are individual rows.",
            "c": "Each query has its own five neighbours, and they need not be typical of a class.",
            "d": "Non-parametric means that the model's size is not fixed, not that it is empty.",
        },
    ),
    Question(
        "q_everyone_votes",
        section="How many neighbours?",
        between=(0, 1),
        wrong={
            0.5: "That is a largest class's share of its own set. The training rows decide what "
            "is predicted, and the test rows how often that is right.",
            0.33: "The model does not guess at random. Work out how the vote of all rows falls.",
            8: "That is a count of test rows. Accuracy is a fraction of them.",
            0.8: "That is the error rate. Accuracy counts the right predictions.",
        },
        otherwise="Every training row votes on every query. Who wins, and how often is that right?",
    ),
    Written("w_regression_curves", section="Predicting a number"),
]
