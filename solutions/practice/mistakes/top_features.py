"""Model-written mistakes in `top_features`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("abs-missing")
def top_features(w, names, k):
    """You rank by the signed weights, so strong negative ones come last. A large weight matters
    whichever way it points.
    """
    return [names[j] for j in np.argsort(-w)[:k]]


@wrong("smallest-first")
def top_features(w, names, k):
    """You return the names with the smallest weights. In which direction does a sort run?"""
    return [names[j] for j in np.argsort(np.abs(w))[:k]]


@wrong("most-negative-first")
def top_features(w, names, k):
    """You rank from the most negative weight upwards. It is the size that counts, largest first."""
    return [names[j] for j in np.argsort(w)[:k]]


@wrong("right-names-reversed")
def top_features(w, names, k):
    """You pick the right names, but the largest comes last. Check the order."""
    return [names[j] for j in np.argsort(np.abs(w))[-k:]]


@wrong("original-order")
def top_features(w, names, k):
    """You pick the right names, but leave them in their original order. The largest should come
    first.
    """
    return [names[j] for j in sorted(np.argsort(-np.abs(w))[:k])]


@wrong("cut-before-reversing")
def top_features(w, names, k):
    """You keep the k smallest and then reverse them. Which should come first, the cut or the
    reversal?
    """
    return [names[j] for j in np.argsort(np.abs(w))[:k][::-1]]


@wrong("indices-returned")
def top_features(w, names, k):
    """You return positions. The names at those positions are asked for."""
    return np.argsort(-np.abs(w))[:k]


@wrong("weights-returned")
def top_features(w, names, k):
    """You return the weights. Their names are asked for."""
    return [w[j] for j in np.argsort(-np.abs(w))[:k]]


@wrong("k-ignored")
def top_features(w, names, k):
    """You return all the names. Only the first k are asked for."""
    return [names[j] for j in np.argsort(-np.abs(w))]


@wrong("one-name-short")
def top_features(w, names, k):
    """You return one name too few. Where does a slice end?"""
    return [names[j] for j in np.argsort(-np.abs(w))[: k - 1]]


@wrong("one-name-extra")
def top_features(w, names, k):
    """You return one name too many. Where does a slice end?"""
    return [names[j] for j in np.argsort(-np.abs(w))[: k + 1]]


@wrong("largest-skipped")
def top_features(w, names, k):
    """The name with the largest weight is missing from your list. At which index does a list
    start?
    """
    return [names[j] for j in np.argsort(-np.abs(w))[1 : k + 1]]


@wrong("names-sorted")
def top_features(w, names, k):
    """Your names are in reverse alphabetical order. When pairs are sorted, which member decides?"""
    return [name for name, _ in sorted(zip(names, abs(w), strict=True), reverse=True)[:k]]


@wrong("first-k-names")
def top_features(w, names, k):
    """You return the first k names as they stand. Do the names move when the weights are sorted?"""
    return names[:k]


@fragile("edits-argument")
def top_features(w, names, k):
    """You change the caller's w. Work on a copy."""
    top = []
    for _ in range(k):
        j = np.argmax(np.abs(w))
        top.append(names[j])
        w[j] = 0
    return top
