"""Draws the lessons' figures into `assignments/`. Run `python solutions/figures.py`."""

from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

ASSIGNMENTS = Path(__file__).parent.parent / "assignments"
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#666666"  # told apart with any colour vision
LABELS = [(0, BLUE, "o"), (1, ORANGE, "^")]


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def blank(width: float = 7.5, height: float = 2.9) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def model() -> Figure:
    figure = blank()
    curve, plane = figure.subplots(1, 2)
    z = np.linspace(-6, 6, 200)
    curve.plot(z, sigmoid(z), color="black")
    for at in np.array([0.0, 2.0]):
        curve.plot(at, sigmoid(at), "o", color=ORANGE)
        curve.text(at + 0.4, sigmoid(at) - 0.07, f"σ({at:g}) = {sigmoid(at):.3g}")
    curve.set(xlabel="logit z", ylabel="f = σ(z)", title="The sigmoid")

    random = np.random.default_rng(1)
    for label, colour, marker in LABELS:
        points = random.normal(2 * label - 1, 0.65, (25, 2))
        plane.scatter(*points.T, s=16, color=colour, marker=marker, label=f"y = {label}")
    plane.axline((0, 0), slope=-1, color="black", label="z = 0")
    plane.text(2.6, 2.4, "f > 0.5")
    plane.text(-4.2, 0.5, "f < 0.5")
    plane.set(xlim=(-4.5, 4.5), ylim=(-3, 3), xlabel="$x_1$", ylabel="$x_2$")
    plane.set_title("The decision boundary")
    plane.legend(loc="center right", handlelength=1)
    return figure


def losses() -> Figure:
    figure = blank(6)
    axes = figure.subplots()
    z = np.linspace(-6, 5, 200)
    axes.plot(z, -np.log(sigmoid(z)), color=BLUE, label="cross-entropy")
    axes.plot(z, (sigmoid(z) - 1) ** 2, "--", color=ORANGE, label="squared error")
    f = 0.02
    at = np.log(f / (1 - f))
    for loss, slope, colour in [
        (-np.log(f), f - 1, BLUE),
        ((f - 1) ** 2, 2 * (f - 1) * f * (1 - f), ORANGE),
    ]:
        axes.plot(at, loss, "o", color=colour)
        axes.text(at + 0.15, loss + 0.2, f"slope −{-slope:.2g}", color=colour)
    axes.axvline(at, color=GREY, linestyle=":")
    axes.text(at + 0.15, 5.6, f"f = {f}", color=GREY)
    axes.set(xlabel="logit z", ylabel="loss for y = 1")
    axes.legend()
    return figure


def softmax() -> Figure:
    figure = blank(height=2.5)
    z = np.array([3.0, 1.0, -3.0])
    classes = ["class 0", "class 1", "class 2"]
    logits, *others = figure.subplots(1, 3)
    logits.bar_label(logits.bar(classes, z, color=GREY), padding=2)
    logits.axhline(0, color="black", linewidth=0.8)
    logits.set(title="Logits", ylim=(-4, 4))
    outputs = [("Softmax", np.exp(z) / np.exp(z).sum(), BLUE), ("Sigmoids", sigmoid(z), ORANGE)]
    for axes, (name, values, colour) in zip(others, outputs, strict=True):
        axes.bar_label(axes.bar(classes, values, color=colour), fmt="%.3f")
        axes.set(title=f"{name}: total {values.sum():.4g}", ylim=(0, 1.1))
    return figure


def gaussians() -> Figure:
    figure = blank(6, 3.4)
    bells, posterior = figure.subplots(2, 1, sharex=True)
    x = np.linspace(-4, 12, 300)
    densities = [np.exp(-((x - mean) ** 2) / 4) / np.sqrt(4 * np.pi) for mean in (1, 7)]
    bells.plot(x, densities[0], "--", color=BLUE, label="label 0")
    bells.plot(x, densities[1], color=ORANGE, label="label 1")
    bells.set_ylabel("P(x | label)")
    bells.legend(loc="upper right")
    posterior.plot(x, densities[1] / sum(densities), color="black")
    posterior.text(5, 0.5, "σ(3x − 12)")
    posterior.set(xlabel="x", ylabel="P(1 | x)")
    for axes in (bells, posterior):
        axes.axvline(4, color=GREY, linestyle=":")
    return figure


def remedies() -> Figure:
    """No separating line is drawn: finding one is the exercise."""
    figure = blank(height=2.4)
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    distances = np.linalg.norm(X[:, None] - X[[0, 3]], axis=2)
    hidden = sigmoid(X @ np.array([[-2, 2], [2, -2]]) - 1)
    views = [
        ("As given", X, "$x_1$", "$x_2$"),
        ("As distances", distances, "to (0, 0)", "to (1, 1)"),
        ("As hidden values", hidden, "unit 1", "unit 2"),
    ]
    for axes, (title, points, across, up) in zip(figure.subplots(1, 3), views, strict=True):
        for label, colour, marker in LABELS:
            axes.scatter(*points[y == label].T, s=70, color=colour, marker=marker)
        axes.set(title=title, xlabel=across, ylabel=up, aspect="equal")
        axes.margins(0.2)
    figure.legend(figure.axes[0].collections, ["y = 0", "y = 1"], loc="outside right center")
    return figure


def shrinking() -> Figure:
    figure = blank(5, 3)
    axes = figure.subplots()
    w, t = np.linspace(-2, 2, 201), 0.5
    axes.plot(w, w, ":", color=GREY, label="no penalty")
    axes.plot(w, (1 - t) * w, "--", color=BLUE, label="L2")
    axes.plot(w, w - np.clip(w, -t, t), color=ORANGE, label="L1")
    axes.set(xlabel="weight before", ylabel="weight after", title=f"One step with ηλ = {t}")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


FIGURES = {
    "logistic": [model, losses],
    "softmax": [softmax],
    "generative": [gaussians],
    "xor": [remedies],
    "practice": [shrinking],
}

if __name__ == "__main__":
    matplotlib.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    for assignment, drawings in FIGURES.items():
        for draw in drawings:
            draw().savefig(ASSIGNMENTS / assignment / f"{draw.__name__}.png", dpi=90)
