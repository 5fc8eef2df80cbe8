"""Model-written mistakes in `distance_features`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("squared-distance")
def distance_features(X):
    """You return squared distances. With those the four XOR points fall on one line, and no
    boundary can split them.
    """
    return np.column_stack([(X**2).sum(axis=1), ((X - 1) ** 2).sum(axis=1)])


@wrong("manhattan-distance")
def distance_features(X):
    """You return Manhattan distances, walked along the axes. With those the four XOR points fall on
    one line; the straight-line distance is asked for.
    """
    return np.column_stack([np.linalg.norm(X, ord=1, axis=1), np.linalg.norm(X - 1, ord=1, axis=1)])


@wrong("largest-coordinate")
def distance_features(X):
    """You return the larger of the two coordinate gaps. The straight-line distance uses both."""
    return np.column_stack(
        [np.linalg.norm(X, ord=np.inf, axis=1), np.linalg.norm(X - 1, ord=np.inf, axis=1)]
    )


@wrong("columns-swapped")
def distance_features(X):
    """Your first column is the distance to (1, 1). Check the order in the docstring."""
    return np.column_stack([np.linalg.norm(X - 1, axis=1), np.linalg.norm(X, axis=1)])


@wrong("points-as-columns")
def distance_features(X):
    """Your result is (2, n). Each point should be a row."""
    return np.array([np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)])


@wrong("columns-joined")
def distance_features(X):
    """Your two sets of distances stand end to end in one vector. They should be two columns."""
    return np.hstack([np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)])


@wrong("wrong-corner")
def distance_features(X):
    """Your second column is the distance to (-1, -1). How do you get the gap between two points?"""
    return np.column_stack([np.linalg.norm(X, axis=1), np.linalg.norm(X + 1, axis=1)])


@wrong("wrong-axis")
def distance_features(X):
    """Your sums run down the points, so you get one row a coordinate. Which axis holds one point's
    coordinates?
    """
    return np.column_stack([np.linalg.norm(X, axis=0), np.linalg.norm(X - 1, axis=0)])


@wrong("no-axis")
def distance_features(X):
    """You return one pair of numbers for all the points together. Each point needs its own."""
    return np.array([np.linalg.norm(X), np.linalg.norm(X - 1)])


@wrong("square-of-sum")
def distance_features(X):
    """You add the two coordinate gaps before squaring, so they can cancel. In which order do
    Pythagoras' steps come?
    """
    return np.sqrt(np.column_stack([X.sum(axis=1) ** 2, (X - 1).sum(axis=1) ** 2]))


@wrong("one-subtracted-afterwards")
def distance_features(X):
    """Your second column is the first, less 1. The subtraction belongs to the coordinates, before
    the length is taken.
    """
    return np.column_stack([np.linalg.norm(X, axis=1), np.linalg.norm(X, axis=1) - 1])


@wrong("squares-averaged")
def distance_features(X):
    """Your distances are too small by a factor of root 2. Are the two squares added, or
    averaged?
    """
    return np.sqrt(np.column_stack([(X**2).mean(axis=1), ((X - 1) ** 2).mean(axis=1)]))


@wrong("root-as-half")
def distance_features(X):
    """You return half the squared distance. In `** 1 / 2`, which operation does Python do first?"""
    return np.column_stack([(X**2).sum(axis=1), ((X - 1) ** 2).sum(axis=1)]) ** 1 / 2


@wrong("xor-points-only")
def distance_features(X):
    """You always return the four XOR points' distances. X may hold any points."""
    return np.sqrt([[0, 2], [1, 1], [1, 1], [2, 0]])


@wrong("caret-for-power")
def distance_features(X):
    """In Python `^` is not a power."""
    return np.sqrt(np.column_stack([(X ^ 2).sum(axis=1), ((X - 1) ^ 2).sum(axis=1)]))


@fragile("integer-arrays")
def distance_features(X):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    out = np.zeros_like(X)
    out[:, 0], out[:, 1] = np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)
    return out


@fragile("edits-argument")
def distance_features(X):
    """You change the caller's X. Work on a copy."""
    first = np.linalg.norm(X, axis=1)
    X -= 1
    return np.column_stack([first, np.linalg.norm(X, axis=1)])
