"""For each notebook, the figures that its text quotes, and where it shows them."""

from quotes import Quote

QUOTES = {}

QUOTES["notebooks/01_terminology.ipynb"] = [
    Quote("The loss is {a}, the training error", "400,000 is wrong about {a} of 4"),
    Quote(
        "Every threshold from {a} up to, but not including, {b} has a loss of 0",
        "about 1 of ... about 0 of ... about 0 of ... about 1 of",
        "[moved('wealth_threshold', threshold=t // 1000)"
        " for t in ({a} - 10_000, {a}, {b} - 10_000, {b})]",
    ),
    Quote("Lending to everybody is right {a} of the time", "validation accuracy: {a}"),
    Quote(
        "falls from {a} to almost nothing, while the validation error rises from {b}",
        "Depth 1: training error {a}, validation error {b}",
    ),
    Quote(
        "to depth {d} the training error ... to about {a}.",
        "training error 0... validation error {a}",
        "moved('tree_depth', depth={d})",
    ),
    Quote("right about {a} of the test rows, against {b}", "test accuracy: {a} baseline: {b}"),
    Quote("The risk is {a}.", "close in on the risk, {a}"),
    Quote("Our test error of {a} missed", "{a}", "1 - model.score(test[money], test['repaid'])"),
    Quote("is {a} percentage points for {n} rows", "standard error with {n} test rows: {a}%"),
    Quote("It is always {a}, however", "mean accuracy: {a}"),
    Quote(
        "with a standard error of {a} points, 200 rows are too few to crown a winner",
        "True",
        "np.ptp(percentages(output_of('model_families'))) < 2 * {a}",
    ),
]

QUOTES["notebooks/02_distances.ipynb"] = [
    Quote("moves a classifier from {a} right to {b}", "raw {a} standardised {b}"),
    Quote(r"\approx {a} blocks. ... café B is 2 + 5 = {b}", "B {b} {a}"),
    Quote("three different nearest cafés", "'Manhattan': 'A', 'Euclidean': 'B', 'Chebyshev': 'C'"),
    Quote("At p = 0.5 the direct route costs {a} and the detour {b}", "0.5 direct {a} detour {b}"),
    Quote(
        "gets {a} of the nine right ... Cosine gets {b}.",
        "[{a}, {b}]",
        "[sum(notes[f'nearest by {how}'] == notes['topic']) for how in ('euclidean', 'cosine')]",
    ),
    Quote(
        "(or one, if a {n}-way tie falls luckily)",
        "[{n}]",
        "[len(near) for row, topic in zip(distance.cdist(counts, counts), notes['topic'])"
        " if topic in (near := list(notes['topic'][row == row[row > 0].min()]))]",
    ),
    Quote(
        "a detour of {a} beats a direct route of {b}",
        "directly: {b} the same, by way of (1, 1): {a}",
    ),
    Quote("From about {a} to {b}.", "raw {a} standardised {b}"),
    Quote("It loses: {a} falls to {b}", "raw {a} standardised {b}"),
    Quote("into a tenth of their range", "MinMaxScaler() the others span 1.00 before and 0.10"),
]

QUOTES["notebooks/03_knn_from_scratch.ipynb"] = [
    Quote(
        "the nearest three, C, F and E. They vote two to one for virginica",
        "distance C 5.0 1.7 versicolor 0.100 F ... virginica ... E ... virginica ... A",
    ),
    Quote(r"\sqrt{0.16 + 0.09} = {a}", "A 4.7 1.4 versicolor {a}"),
    Quote(
        "at k = 3 they do so for {a} wines",
        "{a}",
        "output_of('three classes').loc['three classes', 'k = 3']",
    ),
    Quote("It names {a} of the {n} correctly", "{a} {n}", "sum(predicted == y_test), len(y_test)"),
    Quote("correctly, an accuracy of {a}", "accuracy: {a}"),
    Quote(
        "only about {n} flowers, though, so once k is about twice that, ... accuracy collapses",
        "True",
        "accuracies[ks.index(2 * {n} - 11)] > 0.9 > 0.5 > accuracies[ks.index(2 * {n} + 9)]",
    ),
    Quote(
        "With plain votes, ... all {n} are called virginica",
        "uniform: predicts {'virginica': {n}}",
    ),
    Quote("the same 100 voters score {a}", "distance: predicts ... accuracy {a}"),
    Quote(
        r"The prediction is ({a} + {b} + {c}) / 3 \approx {m}",
        "prediction: [{m}] ... 39.1 {a} ... 38.3 {b} ... 38.2 {c}",
    ),
    Quote(
        "turned the prediction from virginica to versicolor",
        "six flowers: virginica ... seven flowers: versicolor",
    ),
    Quote(
        "It gets {a} on the first task and {b} on the second",
        "at least 500? accuracy {a} even? accuracy {b}",
    ),
]

QUOTES["notebooks/04_weighted_knn.ipynb"] = [
    Quote("now say Yes, by {a} to {b}", "Yes {a}, No {b}"),
    Quote(
        "It wins at {a} and loses at {b}",
        "says Yes. ... says No.",
        "moved('one_against_two', nearest={a}), moved('one_against_two', nearest={b})",
    ),
    Quote("pulls the prediction from {a} down to {b}", "plain mean: {a} weighted mean: {b}"),
    Quote(
        "the plain vote scores {a} and the weighted vote {b}",
        "'weighted vote': '{b} at k = 100', 'plain vote': '{a} at k = 100'",
    ),
    Quote(
        "At k = {k} weighting cuts the error from {a} to {b}",
        "plain {a} weighted {b}",
        "errors['k = {k}'].round(1)",
    ),
    Quote(
        "at k = {k} it is slightly worse, {b} against {a}",
        "plain {a} weighted {b}",
        "errors['k = {k}'].round(1)",
    ),
    Quote("The applicant's Yes had {a}", "Yes has {a} of the vote"),
    Quote("Unanimous votes are right {a} of the time", "unanimous: {a}"),
    Quote(
        "with under 60% of the vote only about {a} times in ten",
        "{a}",
        "10 * correct[confidence < 0.6].mean()",
    ),
    Quote(
        "By looking at {a} of the images, that person would see {b} of the {c} mistakes",
        "all images: {c} mistakes share under 80%: {a} of the images, {b} mistakes",
    ),
    Quote("At 0.25 cm, {a} of the 50 flowers get no answer", "0.25 cm: ... voters, {a} empty"),
    Quote(
        "At 0.95 cm they all get one, but one rests on a single voter and another on {a}",
        "0.95 cm: 1 to {a} voters, 0 empty",
    ),
]

QUOTES["notebooks/05_decision_boundaries.ipynb"] = [
    Quote("Training error picks k = {k}, with no mistakes", "training 0.0% at k = {k};"),
    Quote("The same model gets {a} of new points wrong", "Validation error: k=1: {a}"),
    Quote("reaches a minimum of {a} at k = {k}", "; validation {a} at k = {k}"),
    Quote(
        "minimum of {a} at k = {k}, ... The widget, which tries every k, has the same lowest",
        "({a}, {k})",
        "min((round(percentages(moved('boundary_explorer', k=k))[1] / 100, 3), k)"
        " for k in range(1, 301))",
    ),
    Quote("at about k = 3, with an error of {a}", "k=3: {a}"),
    Quote(
        "cross-validation picks k = {k}, with an error of {a}, rather than {v}",
        "cross-validated {a} at k = {k}; validation ... at k = {v}",
    ),
    Quote("Of the {a} percentage points of error", "; validation {a}% at"),
    Quote("about {a} cannot be avoided", "Bayes error: about {a}%"),
    Quote("the cross-validated {a} was luck indeed", "cross-validated {a} at"),
    Quote("the cross-validated {a} was ... below the floor", "True", "{a} < bayes"),
    Quote("1-NN settles at about {a}", "At n = 30,000 the error is {a} with k = 1 and"),
    Quote("settles at about {a}, close to the prediction", "predicts that 1-NN settles at {a}"),
]

QUOTES["notebooks/06_curse_of_dimensionality.ipynb"] = [
    Quote(
        "At d = 10 the box spans {a} ... d = 100 it spans {b}, and at d = 1000, {c}",
        "10: {a}, 100: {b}, 1000: {c}",
    ),
    Quote("of 500 points is typically {a} away", "formula: {a}"),
    Quote("is typically {a} away, more than halfway", "simulation: {a}"),
    Quote("The hump moves right, from {a} to {b}", "d = 3 mean {a} ... d = 25 mean {b}"),
    Quote("its width stays near {a}", "d = 8 mean ... standard deviation {a}"),
    Quote("at about {a} of the typical distance", "with d = 2. ... on average {a} as far"),
    Quote("At d = {d} it is at {a}", "on average {a} as far", "moved('distance_bunching', d={d})"),
    Quote("by about {a} at d = 25", "d = 25 ... a fall of {a}"),
    Quote(
        "The rule predicts {a} at d = 3 and {b} at d = 25",
        "d = 3 predicted fall {a}, ... d = 25 predicted fall {b}",
    ),
    Quote("They start level at {a}", "With Euclidean distance it goes from {a}"),
    Quote("start level at {a}.", "With Manhattan distance it goes from {a}"),
    Quote(
        "With {n} noise columns Euclidean is down to {a} and Manhattan to {b}",
        "Euclidean {a} Manhattan {b}",
        "accuracy.loc[{n}]",
    ),
    Quote("with {n} both are below {a}", "True", "accuracy.loc[{n}].max() < {a}"),
    Quote(
        "in about {a} dimensions. ... raises that to {b}. ...(the noise scores {c}",
        "real digits ... d = {a} shuffled pixels ... d = {b} uniform noise ... d = {c}",
    ),
]

QUOTES["notebooks/07_forward_selection.ipynb"] = [
    Quote("the wait is {a} days", "d = 30: ... subsets, {a} days"),
    Quote("Alcohol and magnesium tie at {a}", "flavanoids + alcohol {a}"),
    Quote("magnesium tie at {a}", "flavanoids + magnesium {a}"),
    Quote("Their correlation is {a}", "total_phenols {a} flavanoids 1.00"),
    Quote(
        "Round {r} adds magnesium, the worst feature on its own, and reaches {a}",
        "add magnesium, for {a}",
        "moved('subset_lattice(wine_score', step={r})",
    ),
    Quote("the score drops to {a}, and the search stops", "all four {a}"),
    Quote(
        "It returns [3, 0, 1], in the order chosen, having scored {a} subsets",
        "ends with flavanoids, alcohol, magnesium, having scored {a} of",
        "moved('subset_lattice(wine_score', step=4)",
    ),
    Quote("that is {a} scores in place of a billion", "and {a} (forward selection, at most)"),
    Quote(
        "Three measurements score {a}, against {b} for all 13", "3 features: {a} 13 features: {b}"
    ),
    Quote(
        "The search takes hint, then noise, ... and stops",
        "The search ends with hint, noise, having",
        "moved('subset_lattice(xor_score', step=3)",
    ),
    Quote("a and b together score {a}", "a and b together: {a}"),
    Quote("The winner gets {a} of the validation rows", "The winner scores {a} on the validation"),
    Quote(
        "is no better than a coin on the test rows",
        "True",
        "45 < percentages(output_of('selection_optimism'))[1] < 53",
    ),
    Quote("An error of {a}, from nothing but noise", "cross-validated error: {a}"),
    Quote(
        "Now the estimate is close to {a}",
        "True",
        "abs(1 - np.mean(accuracies) - {a}) < 0.05",
    ),
]

QUOTES["notebooks/08_practice_problems.ipynb"] = [
    Quote(
        r"\sqrt{14} = {a}, \sqrt{21} = {b} and \sqrt{26} = {c}",
        "0 {a} 14.0 ... 0 {b} 21.0 ... 0 {c} 26.0",
    ),
    Quote(
        "unfit at k = 1, 3 and 5, and fit at k = 7",
        "k = 1: fit = 0 k = 3: fit = 0 k = 5: fit = 0 k = 7: fit = 1",
    ),
    Quote("Unfit gets ... = {a} and fit gets ... = {b} (adding", "by label: {0: {a}, 1: {b}}"),
    Quote("+ 1/5.099} = {a}", "Weighted pulse: {a}"),
    Quote("standard deviations are {a}, {b} and {c}", "Standard deviations: [{a} {b} {c}]"),
    Quote(
        "| Euclidean | ... = {a} | ... = {b} | fit | | Manhattan | ... = {c} | ... = {d} | unfit "
        "| | Standardised | ... = {e} | ... = {f} | unfit",
        "Euclidean: [[{a} {b}]] Manhattan: [[{c}. {d}.]] Standardised: [[{e} {f}]]",
    ),
    Quote("Its accuracy is 35/50 = {a}. ... 20/50 = {b}", "4. {a} against {b}"),
    Quote("the similarity is 11/15 = {a}", "5. ... and {a}"),
    Quote("the error is 1/5 = {a}", "6. {a} 7."),
    Quote("That gives {a} for d = 3 and {b} for d = 30", "7. {a} and {b}"),
    Quote("should stop: {a} subsets. ... 2^6 - 1 = {b}", "8. {a} against {b}"),
    Quote("how far above {a} will we get", "{a} of the working rows are good"),
    Quote("here about {a} points", "on 250 rows: {a}%"),
    Quote(
        "refusing everyone beats our model",
        "True",
        "np.sum(y_test == 'good') < np.sum(counts * [[0, 5], [1, 0]])",
    ),
    Quote("we should get the same numbers", "course rules: 11 of 11 match"),
    Quote("That is {a} GB", "1797 queries at once: {a} GB"),
    Quote("Blocks of 20 need {a} GB", "20 queries at once: {a} GB"),
]

QUOTES["source/07_forward_selection/07_forward_selection.ipynb"] = [
    Quote("it scatters round {a} by chance", "Procedure A averages 9... and procedure B {a}"),
]

QUOTES["source/08_practice_problems/08_practice_problems.ipynb"] = [
    Quote(
        "test accuracy was {a} against a baseline of {b}, with {c} bad loans granted and {d} good",
        "{c} bad predicted good, {d} good predicted bad, ... {a} on test, ... everyone scores {b}",
    ),
    Quote(
        "It scored {a} on the test loans against {b}",
        "{a} on test, where lending to everyone scores {b}",
    ),
]
