"""The same training on raw and on standardised columns."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from autograder.student.labs import Lab, Overflowed, Picture

STEPS = range(1, 26)
RATE = 0.1


def draw(lab: Lab) -> Picture:
    X, labels = load_breast_cancer(return_X_y=True)
    train, test, y, truth = train_test_split(X, labels, train_size=300, random_state=0)
    scaled = lab.arrays("standardize", train, test, shapes=[train.shape, test.shape])

    def accuracy(seen: np.ndarray, unseen: np.ndarray, steps: int) -> float:
        w, b = lab.arrays("fit_l1", seen, y, 0.0, RATE, steps, shapes=[(X.shape[1],), ()])
        return float(100 * np.mean((unseen @ w + b > 0) == truth))

    good = [accuracy(scaled[0], scaled[1], steps) for steps in STEPS]
    notes = [
        f"Left: the widest raw column spreads {train.std(0).max() / train.std(0).min():,.0f} times "
        "as far as the narrowest. After your `standardize`, every spread is 1.",
        f"Right: on standardised columns, your `fit_l1` (with no penalty) gets {good[0]:.0f}% "
        f"right after one step, and {good[-1]:.0f}% after {STEPS[-1]}.",
    ]
    try:
        raw = [accuracy(train, test, steps) for steps in STEPS]
        notes.append(
            f"On the raw columns the same learning rate leaps between {min(raw):.0f}% and "
            f"{max(raw):.0f}%: each step overshoots in the widest columns."
        )
    except Overflowed:
        raw = [np.nan] * len(STEPS)
        notes.append("On the raw columns it overflowed, so that curve is missing.")

    figure = Figure(figsize=(11, 4.2))
    spreads, training = figure.subplots(1, 2)
    for name, columns, accuracies, marker in [
        ("standardised", scaled[0], good, "o"),
        ("raw", train, raw, "^"),
    ]:
        spreads.semilogy(columns.std(axis=0), marker, label=name)
        training.plot(STEPS, accuracies, marker=marker, label=name)
    spreads.set(title="The columns' spreads", xlabel="column", ylabel="standard deviation")
    spreads.yaxis.set_major_formatter("{x:g}")
    training.set(title=f"Training with lr = {RATE}", xlabel="steps", ylabel="test accuracy (%)")
    training.set_ylim(0, 100)
    training.legend(loc="lower right")
    return Picture(
        figure,
        "the Wisconsin breast cancer measurements that scikit-learn ships (Wolberg, Street and "
        f"Mangasarian, UCI): {len(train)} samples for training and {len(test)} for testing.",
        notes,
    )
