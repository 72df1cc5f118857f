"""Why each wrong answer to a question is wrong."""

import math

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Question(
        "q_hand_baseline",
        section="Baselines",
        between=(0, 1),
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
        between=(0, math.inf),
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
        between=(0, 1),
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
        between=(-1, 1),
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
        between=(0, 1),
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
        between=(0, math.inf),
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
        between=(0, math.inf),
        whole=True,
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
        between=(0, math.inf),
        wrong={
            195: "The costs are the wrong way round. A bad loan predicted good is the costly one.",
            55: "That is the number of mistakes. Multiply each kind by its cost.",
            285: "You charged every bad loan. Those that the model refuses cost nothing.",
        },
        otherwise="Only the two entries off the diagonal cost anything.",
    ),
    Written("w_loan_verdict", section="Capstone: real loans"),
]
