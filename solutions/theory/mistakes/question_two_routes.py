"""Model-written mistakes in `question_two_routes`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("routes-differ-in-form")
def question_two_routes():
    """With one shared covariance, look at what happens to the terms in x squared when you take the
    log-odds.
    """
    return "A"


@wrong("routes-always-agree")
def question_two_routes():
    """One route works from class means and a covariance, and the other descends a loss. Must they
    meet when the data are not Gaussian?
    """
    return "B"


@wrong("gaussians-give-no-probability")
def question_two_routes():
    """The Gaussians give P(x given the class). What does Bayes' rule make of that and the
    priors?
    """
    return "D"
