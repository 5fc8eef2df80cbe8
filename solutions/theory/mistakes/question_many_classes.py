"""Model-written mistakes in `question_many_classes`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("sigmoids-equal-softmax")
def question_many_classes():
    """Try the logits 3, 1 and -3 both ways. Does one class's sigmoid notice the other logits?"""
    return "A"


@wrong("balance-fixes-sigmoids")
def question_many_classes():
    """How common the classes are does not enter either formula. Try the logits 3, 1 and -3 both
    ways.
    """
    return "B"


@wrong("sigmoid-needs-positive")
def question_many_classes():
    """The sigmoid takes any real number: work out its value at -3. Then look at the K outputs
    together.
    """
    return "C"
