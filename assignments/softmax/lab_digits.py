"""Softmax regression on handwritten digits: its weights and its mistakes."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from autograder.student.labs import Lab, Picture

CLASSES, SIDE = 10, 8


def draw(lab: Lab) -> Picture:
    pixels, digits = load_digits(return_X_y=True)
    train, test, labels, truth = train_test_split(
        pixels / 16, digits, train_size=800, stratify=digits, random_state=0
    )
    shapes: list[tuple[int, ...]] = [(SIDE * SIDE, CLASSES), (CLASSES,)]
    W, b = lab.arrays("fit_softmax", train, labels, CLASSES, 1.0, 100, shapes=shapes)
    P = lab.array("softmax", test @ W + b, shape=(len(test), CLASSES))
    guesses = P.argmax(axis=1)
    worst = np.argsort(P[np.arange(len(test)), truth])[:CLASSES]

    figure = Figure(figsize=(11, 5))
    weights, mistakes = figure.subfigures(2, 1, squeeze=False, height_ratios=[1, 1.8]).flat
    weights.suptitle("Each digit's column of W, as an image (red speaks for it, blue against)")
    limit = np.abs(W).max()
    for digit, axes in enumerate(weights.subplots(1, CLASSES)):
        axes.imshow(W[:, digit].reshape(SIDE, SIDE), cmap="RdBu_r", vmin=-limit, vmax=limit)
        axes.set_title(str(digit))
        axes.set_axis_off()
    mistakes.suptitle("The worst mistakes on unseen images, and your softmax for each")
    images, bars = mistakes.subplots(2, CLASSES, sharey="row")
    for row, image, bar in zip(worst, images, bars, strict=True):
        image.imshow(test[row].reshape(SIDE, SIDE), cmap="gray_r")
        image.set_title(f"{truth[row]}, read as {guesses[row]}")
        image.set_axis_off()
        colours = ["C2" if digit == truth[row] else "grey" for digit in range(CLASSES)]
        bar.bar(range(CLASSES), P[row], color=colours)
        bar.set(ylim=(0, 1), xticks=range(CLASSES))
        bar.tick_params(labelsize="x-small")
    return Picture(
        figure,
        "the 1,797 handwritten digits of 8 by 8 pixels that scikit-learn ships (Alpaydin and "
        f"Kaynak, UCI): {len(train)} for training and {len(test)} for testing.",
        [
            f"Your classifier reads {np.mean(guesses == truth):.1%} of the unseen images "
            "correctly. Guessing would get 10%.",
            "Top: a class's weights are a template. Ink in the middle speaks against a 0, and "
            "ink on the ring around it speaks for one.",
            "Bottom: the ten probabilities share a total of 1, so what a wrong digit wins is "
            "lost to the true one (green). Would you have read these images correctly?",
        ],
    )
