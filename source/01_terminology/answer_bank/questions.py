"""Why each wrong answer to a question is wrong."""

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Written("w_learning_curve", section="Why a test set works"),
    Question(
        "q_learning_task",
        section="Features and labels",
        options="abcd",
        wrong={
            "a": "Nothing here chooses actions and learns from their results. The company has a "
            "fixed record, with the answer beside each journey.",
            "b": "The route is known beforehand, so it is a feature. The kind of task depends on "
            "the thing to be predicted.",
            "d": "New instances never have labels. What counts is whether the past ones do.",
        },
    ),
    Question(
        "q_word_counts",
        section="Features and labels",
        options="abcd",
        wrong={
            "b": "A column must mean the same in every row, so each word of the vocabulary has "
            "one, whether or not this email uses it.",
            "c": "That table is on its side: X has a row for each instance.",
            "d": "Dense means that few entries are zero. An email of 80 words leaves nearly all "
            "of its counts at zero.",
        },
    ),
    Question(
        "q_candidate_spacing",
        section="Overfitting",
        options="abcd",
        wrong={
            "a": "Training sets a parameter, and you set a hyperparameter beforehand. Which of "
            "the two does best_threshold find?",
            "b": "The finest spacing contains the other two hypothesis classes, so it cannot lose "
            "on the training rows, even if it overfits.",
            "c": "Rows that help to make a choice no longer give a fair estimate of the risk. "
            "The test set is used once, after all tuning.",
        },
    ),
    Question(
        "q_free_lunch",
        section="No free lunch",
        options="abcd",
        wrong={
            "a": "Risk belongs to one population. A test set of loans says nothing of heartbeats.",
            "c": "Learners are equal only on average over all possible problems. On any one "
            "problem, some really are better.",
            "d": "Every learner makes assumptions. Without them it could say nothing about "
            "instances that it has not seen.",
        },
    ),
]
