"""XOR before and after each remedy."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from autograder.student.labs import Lab, Picture

POINTS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
LABELS = np.array([0, 1, 1, 0])
TICKS = np.linspace(-0.5, 1.7, 111)
GRID = np.stack(np.meshgrid(TICKS, TICKS), axis=-1).reshape(-1, 2)


def draw(lab: Lab) -> Picture:
    def distances(X: np.ndarray) -> np.ndarray:
        return lab.array("distance_features", X, shape=X.shape)

    moved = distances(POINTS)
    w, b = lab.arrays("separate_xor", shapes=[(2,), ()])
    network = lab.arrays("xor_network", shapes=[(2, -1), (-1,), (-1,), ()])
    W1, b1, w2, _ = network
    if not W1.shape[1] == len(b1) == len(w2):
        raise lab.fault("xor_network", "returned parts for different numbers of hidden units")

    def margin(X: np.ndarray) -> np.ndarray:
        return lab.array("cascade", X, *network, shape=(len(X),)) - 0.5

    figure = Figure(figsize=(8.5, 8.5))
    before, features, bent, hidden = figure.subplots(2, 2).flat
    shade(before, "Before: one line", POINTS, GRID.sum(axis=1) - 0.5, POINTS.sum(axis=1) - 0.5)
    by_hand = shade(features, "Remedy 1: your distances", moved, GRID @ w + b, moved @ w + b)
    features.set(xlabel="distance to (0, 0)", ylabel="distance to (1, 1)")
    shade(bent, "Remedy 1, in the first plane", POINTS, distances(GRID) @ w + b, moved @ w + b)
    by_units = shade(hidden, "Remedy 2: your network", POINTS, margin(GRID), margin(POINTS))
    for logits in (GRID @ W1 + b1).T:
        hidden.contour(TICKS, TICKS, as_image(logits), [0], colors="grey", linestyles="dashed")
    figure.legend(*before.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return Picture(
        figure,
        "the four XOR points.",
        [
            "The shading is the label that each model gives. Top left: no straight line does "
            "better than this one's 3 of 4.",
            "Top right: your distances put both points of label 1 in one place, and your line "
            f"gets {by_hand} of 4 right.",
            "Bottom left: the same model, drawn over the original x1 and x2. A straight line in "
            "the new features is a curve in the old ones.",
            f"Bottom right: your network gets {by_units} of 4 right. Each hidden unit still draws "
            "only a straight line (dashed, where it gives 0.5); the last unit combines them.",
        ],
    )


def as_image(values: np.ndarray) -> np.ndarray:
    return values.reshape(len(TICKS), len(TICKS))


def shade(axes: Axes, title: str, points: np.ndarray, plane: np.ndarray, scores: np.ndarray) -> int:
    """Colour the plane by the sign of its scores; return how many of the points are right."""
    axes.contourf(
        TICKS, TICKS, as_image(plane), [-np.inf, 0, np.inf], colors=["C0", "C1"], alpha=0.2
    )
    axes.contour(TICKS, TICKS, as_image(plane), [0], colors="black")
    for label, marker in enumerate("o^"):
        across, up = points[label == LABELS].T
        axes.scatter(across, up, s=110, marker=marker, label=f"y = {label}")
    right = int(np.sum(np.sign(scores) == 2 * LABELS - 1))
    axes.set(title=f"{title} ({right} of 4 right)", xlabel="x1", ylabel="x2", aspect="equal")
    return right
