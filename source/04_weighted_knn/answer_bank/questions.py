"""Why each wrong answer to a question is wrong."""

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Question(
        "q_share_by_hand",
        section="Vote shares as confidence",
        between=(0, 1),
        wrong={
            0.6: "That is B's share of a plain vote, or A's total of 1/d.",
            0.7: "That is B's total of 1/d. A share is a part of everyone's total.",
            0.52: "That weights each neighbour by its distance. Weight by the inverse.",
            0.388: "That weights by 1/d². This course uses 1/d.",
            0.462: "That is A's share.",
            53.8: "That is a percentage. The question asks for a fraction from 0 to 1.",
        },
        otherwise="Add up 1/d over B's neighbours, and compare it with the sum over all five.",
    ),
    Question(
        "q_sign_form",
        section="The sign form for two classes",
        options="abcd",
        wrong={
            "a": "That needs the labels -1 and +1. A label of 0 cannot pull the sum down.",
            "b": "The sum need only be above 0. It does not have to reach 1.",
            "d": "Every neighbour has a weight above 0, not only the nearest.",
        },
    ),
    Question(
        "q_perfect_training_score",
        section="Distance zero",
        options="abcd",
        wrong={
            "b": "Overlap plays no part here. Ask how far each query is from its nearest row.",
            "c": "Any k would score the same. Ask who votes when the query is a training row.",
            "d": "Only held-out rows can show that. Here each query finds itself at distance 0.",
        },
    ),
    Question(
        "q_denser_data",
        section="Voting within a radius",
        options="abcd",
        wrong={
            "a": "KNN has k voters, however many rows there are.",
            "b": "New rows cannot push the nearest ones away, or take any out of the ball.",
            "c": "It is KNN that fixes the number of voters. The radius vote fixes their reach.",
        },
    ),
    Written("w_radius_regions", section="Voting within a radius"),
]
