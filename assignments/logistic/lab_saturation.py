"""Why cross-entropy trains where squared error stalls."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from autograder.student.labs import Lab, Picture

BADLY_WRONG = 0.02


def draw(lab: Lab) -> Picture:
    figure = Figure(figsize=(12, 4.2))
    strong, weak = draw_slopes(lab, figure.add_subplot(1, 3, 1))

    x = np.concatenate([np.linspace(-1.5, 0.4, 12), np.linspace(-0.4, 1.5, 12)])
    y = np.repeat([0, 1], 12)
    # Logits stay within 12, so that a loss which is not yet robust can be drawn too.
    W, B = np.meshgrid(np.linspace(-6, 6, 25), np.linspace(-3, 3, 19))
    logits = [w * x + b for w, b in zip(W.flat, B.flat, strict=True)]
    surfaces = {
        "Cross-entropy": [lab.array("cross_entropy_from_logits", z, y, shape=()) for z in logits],
        "Squared error": [
            np.mean((lab.array("sigmoid", z, shape=z.shape) - y) ** 2) for z in logits
        ],
    }
    top = np.max(list(surfaces.values()))
    for place, (name, losses) in enumerate(surfaces.items(), start=2):
        axes = figure.add_subplot(1, 3, place, projection="3d")
        axes.plot_surface(W, B, np.reshape(losses, W.shape), cmap="viridis")
        axes.set(title=f"{name} for every w and b", xlabel="w", ylabel="b")
        axes.set(zlim=(0, top), yticks=[-3, 0, 3])
        axes.view_init(elev=16, azim=-68)
        axes.set_box_aspect(None, zoom=1)
    return Picture(
        figure,
        "generated: 24 samples with one feature, and labels that overlap a little.",
        [
            f"Left: at f = {BADLY_WRONG} the model is badly wrong. Your slopes there have the "
            f"sizes {strong:.2g} for cross-entropy and {weak:.2g} for squared error.",
            "The squared error's slope fades at both ends, so a tiny slope does not tell you "
            "whether you are nearly right or far off.",
            "Middle and right, on one scale: a negative w gets most samples wrong. There the "
            "cross-entropy is a steep hillside, and the squared error a plateau on which gradient "
            "descent barely moves.",
        ],
    )


def draw_slopes(lab: Lab, axes: Axes) -> list[float]:
    f = np.arange(1, 200) / 200
    z, y = np.log(f / (1 - f)), np.ones(len(f), dtype=np.int64)
    marked = []
    for name, label, line in [
        ("cross_entropy_dz", "cross-entropy", "-"),
        ("squared_error_dz", "squared error", "--"),
    ]:
        sizes = np.abs(lab.array(name, z, y, shape=z.shape))
        axes.plot(f, sizes, line, label=label)
        size = float(np.interp(BADLY_WRONG, f, sizes))
        axes.plot(BADLY_WRONG, size, "o", color="black")
        axes.annotate(f"{size:.2g}", (BADLY_WRONG, size), (12, -2), textcoords="offset points")
        marked.append(size)
    axes.set(title="How hard each loss pushes when y = 1", xlabel="prediction f")
    axes.set_ylabel("size of the slope in z")
    axes.legend()
    return marked
