"""Model-written mistakes in `gradient`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("sum-not-mean")
def gradient(X, y, w, b):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    return X.T @ (predict_proba(X, w, b) - y), np.sum(predict_proba(X, w, b) - y)


@wrong("dw-summed")
def gradient(X, y, w, b):
    """Your dw is n times too large, while db is right. Both come from the same mean loss."""
    error = predict_proba(X, w, b) - y
    return X.T @ error, error.mean()


@wrong("db-summed")
def gradient(X, y, w, b):
    """Your db is n times too large, while dw is right. Both come from the same mean loss."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error.sum()


@wrong("uphill-sign")
def gradient(X, y, w, b):
    """Both parts have the wrong sign: you return the direction of descent. The gradient points the
    way the loss rises, and `fit` does the subtracting.
    """
    error = y - predict_proba(X, w, b)
    return X.T @ error / len(y), error.mean()


@wrong("factor-two")
def gradient(X, y, w, b):
    """Both parts are twice too large. The 2 belongs to the squared error; does the cross-entropy
    have one?
    """
    error = 2 * (predict_proba(X, w, b) - y)
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-slope-left-in")
def gradient(X, y, w, b):
    """Each sample's error carries an extra factor f(1 - f). What does that factor cancel against in
    the cross-entropy?
    """
    f = predict_proba(X, w, b)
    error = (f - y) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("squared-error-gradient")
def gradient(X, y, w, b):
    """You return the gradient of the squared error. Which loss does the docstring name?"""
    f = predict_proba(X, w, b)
    error = 2 * (f - y) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("one-plus-sigmoid")
def gradient(X, y, w, b):
    """Your result fits f(1 + f) as the sigmoid's slope, so the chain rule's factors fail to cancel.
    Derive that slope again.
    """
    f = predict_proba(X, w, b)
    error = (f - y) * (1 + f) / (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("bias-forgotten")
def gradient(X, y, w, b):
    """Your errors are those of a model with no bias. Where does b enter the logit?"""
    error = predict_proba(X, w, 0.0) - y
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-missing")
def gradient(X, y, w, b):
    """Your errors compare the logit with the label, as in linear regression. What is this model's
    prediction?
    """
    error = X @ w + b - y
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-twice")
def gradient(X, y, w, b):
    """Your errors fit a probability that went through the sigmoid again. Does the function you call
    want logits or probabilities?
    """
    error = cross_entropy_dz(predict_proba(X, w, b), y)
    return X.T @ error / len(y), error.mean()


@wrong("label-not-probability")
def gradient(X, y, w, b):
    """Your errors compare the label with the predicted class, as a perceptron does. The gradient
    needs the probability.
    """
    error = np.round(predict_proba(X, w, b)) - y
    return X.T @ error / len(y), error.mean()


@wrong("divided-by-d")
def gradient(X, y, w, b):
    """You divide by the number of features. What is the loss a mean over?"""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(w), error.sum() / len(w)


@wrong("divided-twice")
def gradient(X, y, w, b):
    """Your result is n times too small. Look for a mean that is divided by n again."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y) ** 2, error.mean() / len(y)


@wrong("db-zero")
def gradient(X, y, w, b):
    """Your db is always 0. The bias moves every logit, so the loss has a slope in it too."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), 0.0


@wrong("db-not-reduced")
def gradient(X, y, w, b):
    """Your db still holds one error a sample. There is one bias, so it has one slope."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error


@wrong("db-times-bias")
def gradient(X, y, w, b):
    """Your db is multiplied by b. How much does a logit change when b grows by 1?"""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error.mean() * b


@wrong("transpose-missing")
def gradient(X, y, w, b):
    """Your dw combines the errors with the rows of X, which fits only when n equals d. Each weight
    needs its own feature's column.
    """
    error = predict_proba(X, w, b) - y
    return X @ error / len(y), error.mean()


@wrong("dw-collapsed")
def gradient(X, y, w, b):
    """Your dw is one number, the mean over all features too. Over which axis should the mean
    run?
    """
    error = predict_proba(X, w, b) - y
    return np.mean(X * error[:, None]), error.mean()


@wrong("dw-wrong-axis")
def gradient(X, y, w, b):
    """Your dw has one entry a sample: the mean runs over the features. It should have one entry a
    weight.
    """
    error = predict_proba(X, w, b) - y
    return np.mean(X * error[:, None], axis=1), error.mean()


@wrong("means-multiplied")
def gradient(X, y, w, b):
    """Your dw is the mean feature times the mean error. Each sample's error must meet its own
    features before you average.
    """
    error = predict_proba(X, w, b) - y
    return X.mean(axis=0) * error.mean(), error.mean()


@wrong("weights-for-features")
def gradient(X, y, w, b):
    """Your dw multiplies the error by the weights. What is the slope of the logit in one weight?"""
    error = predict_proba(X, w, b) - y
    return w * error.mean(), error.mean()


@wrong("broadcast-square")
def gradient(X, y, w, b):
    """Your dw has a column for every sample, as when a column of predictions meets a row of labels.
    Print the shape of your errors.
    """
    error = predict_proba(X, w, b).reshape(-1, 1) - y
    return X.T @ error / len(y), error.mean()


@wrong("column-returned")
def gradient(X, y, w, b):
    """Your dw has the right values as a (d, 1) column. It must have the shape of w."""
    error = predict_proba(X, w, b) - y
    return X.T @ error.reshape(-1, 1) / len(y), error.mean()


@wrong("error-brackets-missing")
def gradient(X, y, w, b):
    """Your dw fits a product with the predictions alone, from which the labels are subtracted
    afterwards. Put brackets around the error.
    """
    error = predict_proba(X, w, b) - y
    return (X.T @ predict_proba(X, w, b) - y) / len(y), error.mean()


@wrong("last-sample-only")
def gradient(X, y, w, b):
    """Only the last sample counts in your result. Does your loop add to its totals, or overwrite
    them?
    """
    error = predict_proba(X, w, b) - y
    return X[-1] * error[-1] / len(y), error[-1] / len(y)


@wrong("first-sample-only")
def gradient(X, y, w, b):
    """Only the first sample counts in your result. Is the `return` inside your loop?"""
    error = predict_proba(X, w, b) - y
    return X[0] * error[0] / len(y), error[0] / len(y)


@wrong("step-returned")
def gradient(X, y, w, b):
    """You return the parameters after a step. Only the gradient is asked for here."""
    error = predict_proba(X, w, b) - y
    return w - X.T @ error / len(y), b - error.mean()


@wrong("outputs-swapped")
def gradient(X, y, w, b):
    """The values are right but out of order: dw comes first."""
    error = predict_proba(X, w, b) - y
    return error.mean(), X.T @ error / len(y)


@wrong("fixed-size")
def gradient(X, y, w, b):
    """It is right only for two features. Read each size from the arguments."""
    error = predict_proba(X, w, b) - y
    return np.array([X[:, 0] @ error, X[:, 1] @ error]) / len(y), error.mean()


@fragile("nan-far-out")
def gradient(X, y, w, b):
    """Extreme logits give you NaN, as when you divide by p or 1 - p after it has been rounded to 0.
    Simplify on paper first: what cancels?
    """
    f = predict_proba(X, w, b)
    error = ((1 - y) / (1 - f) - y / f) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@fragile("integer-arrays")
def gradient(X, y, w, b):
    """Integer input gives you a dw without fractions. An array made in the image of an integer one
    cannot hold them.
    """
    error = predict_proba(X, w, b) - y
    dw = np.zeros_like(w)
    dw[:] = X.T @ error / len(y)
    return dw, error.mean()


@fragile("edits-argument")
def gradient(X, y, w, b):
    """You change the caller's X. Work on a copy."""
    error = predict_proba(X, w, b) - y
    X = np.asarray(X, dtype=float)
    X *= error[:, None]
    return X.mean(axis=0), error.mean()
