"""A decision boundary as it trains, and a ring that no line splits."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import make_blobs

from autograder.student.labs import Lab, Picture

STEPS = {1: ":", 10: "-.", 40: "--", 400: "-"}  # and the line that shows each


def draw(lab: Lab) -> Picture:
    figure = Figure(figsize=(10, 5.4))
    left, right = figure.subplots(1, 2)
    X, y = make_blobs(120, centers=[(0.8, 1.0), (2.2, 3.0)], cluster_std=0.55, random_state=3)
    first, *_, last = train(lab, left, X, y, STEPS)
    left.set_title("Two clouds")
    (ring,) = train(lab, right, *disc_and_ring(), {400: "-"})
    right.set_title("A disc inside a ring")
    return Picture(
        figure,
        "generated: two sets of 120 points with two features.",
        [
            "Left: each line is where your model gives 0.5, after that many steps of your `fit`. "
            f"It moves into the gap between the clouds, and goes from {first:.0%} right to "
            f"{last:.0%}.",
            f"Right: the same training gets {ring:.0%} right, and a coin gets 50%. Try to draw a "
            "line with the disc on one side and the ring on the other. More steps cannot help; "
            "the xor assignment shows what does.",
        ],
    )


def disc_and_ring() -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    y = np.repeat([0, 1], 60)
    radius = np.where(y == 1, np.sqrt(random.random(120)), random.uniform(1.7, 2.2, 120))
    angle = np.linspace(0, 4 * np.pi, 120)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def train(lab: Lab, axes: Axes, X: np.ndarray, y: np.ndarray, lines: dict[int, str]) -> list[float]:
    """Draw the points and the boundary after each number of steps; return the accuracies."""
    for label, marker in enumerate("o^"):
        axes.scatter(X[y == label, 0], X[y == label, 1], s=20, marker=marker, label=f"y = {label}")
    low, high = X.min() - 0.4, X.max() + 0.4
    x1 = np.linspace(low, high, 50)
    accuracies = []
    for steps, line in lines.items():
        w, b = lab.arrays("fit", X, y, 0.5, steps, shapes=[(2,), ()])
        if w[1] == 0:
            raise lab.fault("fit", "left the second weight at 0")
        accuracy = float(np.mean(lab.array("predict", X, w, b, 0.5, shape=y.shape) == y))
        x2 = lab.array("decision_boundary", w, b, x1, shape=x1.shape)
        axes.plot(x1, x2, line, color="black", label=f"step {steps}: {accuracy:.0%} right")
        accuracies.append(accuracy)
    axes.set(xlim=(low, high), ylim=(low, high), xlabel="x1", ylabel="x2", aspect="equal")
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.12), ncols=3, fontsize="small")
    return accuracies
