"""L1 against L2: what a growing penalty does to each weight."""

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize  # type: ignore[import-untyped]

from autograder.student.labs import Lab, Picture

SAMPLES, USEFUL, FEATURES = 200, 3, 15
PENALTIES = np.geomspace(0.003, 1, 16)
MARKED = 8  # the position of the penalty that the notes speak of


def draw(lab: Lab) -> Picture:
    random = np.random.default_rng(0)
    X = random.normal(size=(SAMPLES, FEATURES))
    y = (X[:, :USEFUL] @ [1.8, -1.4, 1.0] + random.logistic(size=SAMPLES) > 0).astype(np.int64)
    shapes: list[tuple[int, ...]] = [(FEATURES,), ()]

    def loss_and_gradient(parameters: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
        arguments = (X, y, parameters[:-1], float(parameters[-1]), lam)
        loss = lab.array("l2_loss", *arguments, shape=())
        return loss, np.append(*lab.arrays("l2_gradient", *arguments, shapes=shapes))

    start = np.zeros(FEATURES + 1)
    paths = {
        "L2": [
            minimize(loss_and_gradient, start, (lam,), "L-BFGS-B", jac=True).x[:-1]
            for lam in PENALTIES
        ],
        "L1": [lab.arrays("fit_l1", X, y, lam, 2.0, 60, shapes=shapes)[0] for lam in PENALTIES],
    }
    figure = Figure(figsize=(12, 4))
    left, middle, counts = figure.subplots(1, 3)
    middle.sharey(left)
    kept = {name: np.count_nonzero(path, axis=1) for name, path in paths.items()}
    for axes, (name, path), line in zip([left, middle], paths.items(), ["o-", "^--"], strict=True):
        weights = np.array(path)
        noise = axes.plot(PENALTIES, weights[:, USEFUL:], color="grey", linewidth=0.8)
        useful = axes.plot(PENALTIES, weights[:, :USEFUL], color="C2", linewidth=2)
        axes.legend([useful[0], noise[0]], ["useful", "noise"], loc="lower right")
        axes.set(title=f"{name} penalty", ylabel="weight")
        counts.plot(PENALTIES, kept[name], line, label=name)
    counts.set(title="Weights that are not exactly 0", yticks=range(0, FEATURES + 1, USEFUL))
    counts.legend()
    for axes in figure.axes:
        axes.set(xscale="log", xlabel="lam")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.axvline(PENALTIES[MARKED], color="black", linestyle=":")
    return Picture(
        figure,
        f"generated: {SAMPLES} samples with {USEFUL} useful features and {FEATURES - USEFUL} of "
        "pure noise. SciPy minimises your `l2_loss` with your `l2_gradient`; L1 is your `fit_l1`.",
        [
            "Left: L2 shrinks the weights smoothly, but none arrives at 0.",
            "Middle: L1 sets them to exactly 0, the noise first. Too strong a penalty takes the "
            "useful ones as well.",
            f"Right: at the dotted line, lam = {PENALTIES[MARKED]:.2g}, L2 keeps "
            f"{kept['L2'][MARKED]} of the {FEATURES} features, and L1 keeps {kept['L1'][MARKED]}.",
        ],
    )
