"""Learning curves: generative classifiers against logistic regression."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

from autograder.student.labs import Lab, Picture

SIZES = [14, 20, 40, 80, 160, 320, 640]
REPEATS = 25

Sampler = Callable[[np.random.Generator, np.ndarray], np.ndarray]
Learner = Callable[[Lab, np.ndarray, np.ndarray], list[np.ndarray]]


def echoes(random: np.random.Generator, y: np.ndarray) -> np.ndarray:
    """20 independent 0/1 features, and four copies of the first."""
    X = random.random((len(y), 20)) < np.where(y == 1, 0.68, 0.32)[:, None]
    return np.hstack([X, X[:, [0] * 4]]).astype(np.int64)


def bells(random: np.random.Generator, y: np.ndarray) -> np.ndarray:
    return random.normal(size=(len(y), 6)) + 1.1 * y[:, None]


def lopsided(random: np.random.Generator, y: np.ndarray) -> np.ndarray:
    """Some of label 1 lie far out on their own side: easy to classify, but no Gaussian."""
    far = y * (random.random(len(y)) < 0.15)
    return bells(random, y) + 6 * far[:, None]


def naive_bayes(lab: Lab, X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    d = X.shape[1]
    fitted = lab.arrays("fit_naive_bayes", X, y, 1.0, shapes=[(2,), (2, d)])
    return lab.arrays("naive_bayes_to_linear", *fitted, shapes=[(d,), ()])


def gaussians(lab: Lab, X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    d = X.shape[1]
    fitted = lab.arrays("fit_gaussian", X, y, shapes=[(2,), (2, d), (d, d)])
    return lab.arrays("gaussian_to_linear", *fitted, shapes=[(d,), ()])


def learning_curves(lab: Lab, sample: Sampler, learn: Learner) -> np.ndarray:
    """(2, sizes): the mean test accuracy of the student's model and of logistic regression."""
    random = np.random.default_rng(0)
    truth = np.arange(4000) % 2
    test = sample(random, truth)
    accuracies = np.zeros((2, len(SIZES), REPEATS))
    for place, repeat in np.ndindex(len(SIZES), REPEATS):
        y = truth[: SIZES[place]]
        X = sample(random, y)
        w, b = learn(lab, X, y)
        guesses = [test @ w + b > 0, LogisticRegression(C=np.inf).fit(X, y).predict(test)]
        accuracies[:, place, repeat] = [np.mean(guess == truth) for guess in guesses]
    return accuracies.mean(axis=2)


def draw(lab: Lab) -> Picture:
    figure = Figure(figsize=(12, 4))
    panels = [
        ("0/1 features, not all independent", echoes, "your naive Bayes", naive_bayes),
        ("The classes really are Gaussian", bells, "your Gaussians", gaussians),
        ("One class has far outliers", lopsided, "your Gaussians", gaussians),
    ]
    curves = []
    for axes, (title, sample, name, learn) in zip(
        figure.subplots(1, 3, sharey=True), panels, strict=True
    ):
        curves.append(learning_curves(lab, sample, learn))
        axes.semilogx(SIZES, 100 * curves[-1][0], "o-", label=name)
        axes.semilogx(SIZES, 100 * curves[-1][1], "^--", label="logistic regression")
        axes.set(title=title, xlabel="training samples", xticks=SIZES, xticklabels=SIZES)
        axes.minorticks_off()
        axes.legend(loc="lower right")
    figure.axes[0].set_ylabel("test accuracy (%)")

    def scores(panel: int, size: int) -> str:
        yours, theirs = curves[panel][:, SIZES.index(size)]
        return f"{yours:.0%} against {theirs:.0%} at {size} samples"

    return Picture(
        figure,
        f"generated. Each point is the mean over {REPEATS} training sets, tested on 4,000 fresh "
        "samples. The logistic regression is scikit-learn's, with no penalty.",
        [
            f"Left: with little data naive Bayes leads ({scores(0, 20)}). But it counts a repeated "
            f"feature five times, so it levels off and is overtaken ({scores(0, 640)}).",
            "Middle: when its assumptions are true, the generative model is a little ahead at "
            f"moderate sizes ({scores(1, 40)}), and both end in the same place.",
            "Right: outliers drag the Gaussians' mean and covariance about, and more data does "
            f"not close the gap ({scores(2, 640)}). Logistic regression hardly feels points that "
            "are far on the correct side.",
        ],
    )
