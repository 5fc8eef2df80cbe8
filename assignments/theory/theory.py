"""Derivations and concept questions.

A derivation returns a list of strings, one expression a line, with no "=" sign. Every line
must equal the quantity asked for, for every y from 0 to 1; the check points at the first
that does not. The last line uses only the symbols listed for it, and is simplified: at most
3 operations more than the textbook form. The lines before it are there to help you, and may
be left out. They may use any symbol of the problem: in the first five, f = sigmoid(z) and
z = w x + b, with the label y.

Write + - * / and ** or ^, the constants e and pi, and exp, sqrt, sigmoid, and log or ln.
Spell out every product. For example, d/dz of (z + 1)^2 could be:

    return ["2 * (z + 1) * 1", "2*z + 2"]

A question returns one letter, such as "A". The self-check sees only that it is a letter on
offer; whether it is the right one shows in your grade.
"""


def sigmoid_derivative() -> list[str]:
    """Derive df/dz, where f = sigmoid(z).

    Last line, simplified, in: f.
    """
    raise NotImplementedError


def negative_log_likelihood() -> list[str]:
    """Expand one sample's loss, -ln(f^y (1 - f)^(1 - y)), until no exponent holds a symbol.

    Last line, simplified, in: f, y.
    """
    raise NotImplementedError


def cross_entropy_slope() -> list[str]:
    """Derive d/dz of that loss, where f = sigmoid(z).

    Last line, simplified, in: f, y.
    """
    raise NotImplementedError


def cross_entropy_weight_slope() -> list[str]:
    """Derive d/dw of that loss, where f = sigmoid(z) and z = w x + b.

    Last line, simplified, in: f, y, x.
    """
    raise NotImplementedError


def squared_error_slope() -> list[str]:
    """Derive d/dz of (f - y)^2, where f = sigmoid(z). The loss has no factor 1/2.

    Last line, simplified, in: f, y.
    """
    raise NotImplementedError


def two_class_logit() -> list[str]:
    """Derive the z for which sigmoid(z) is P(class 1) under softmax(z0, z1).

    Last line, simplified, in: z0, z1.
    """
    raise NotImplementedError


def gaussian_weight() -> list[str]:
    """Derive the w in P(class 1 | x) = sigmoid(w x + b) for two Gaussian classes.

    They have the means m0 and m1 and the same variance v, and P(class 1) = q.

    Last line, simplified, in: m0, m1, v, q.
    """
    raise NotImplementedError


def gaussian_bias() -> list[str]:
    """Derive the b in P(class 1 | x) = sigmoid(w x + b) for the same two classes.

    Last line, simplified, in: m0, m1, v, q.
    """
    raise NotImplementedError


def question_task() -> str:
    """What is logistic regression for?

    A. Predicting a real-valued target, such as a price.
    B. Grouping samples that have no labels.
    C. Classifying, by modelling the probability of a label.
    D. Fitting an S-shaped curve to counts over time.
    """
    raise NotImplementedError


def question_output() -> str:
    """For one sample the model gives f = 0.7. What is that number?

    A. The estimated probability of label 1; a threshold then picks the class.
    B. The class itself, with no further step.
    C. The share of the training set that the model gets right.
    D. The sample's distance from the decision boundary.
    """
    raise NotImplementedError


def question_depth() -> str:
    """How does logistic regression relate to neural networks?

    A. It is a deep network, since the sigmoid is not linear.
    B. It has one hidden unit for each feature.
    C. It shares no part with them.
    D. It is a single unit, with no hidden layer.
    """
    raise NotImplementedError


def question_squared_error() -> str:
    """A sample has y = 1 and f = 0.02. How hard does each loss push on its logit?

    A. About equally, since both are smallest at f = y.
    B. Cross-entropy pushes hard, and squared error barely at all.
    C. Squared error pushes harder, since it squares a large error.
    D. Neither pushes, since the sigmoid is flat there.
    """
    raise NotImplementedError


def question_derivative() -> str:
    """Where is the sigmoid steepest, and what is its slope there?

    A. At z = 0, with slope 0.75.
    B. At z = 0, with slope 0.25.
    C. At large z, where the slope nears 2.
    D. At z = 0, with slope 0.5.
    """
    raise NotImplementedError


def question_many_classes() -> str:
    """Each sample is in exactly one of K classes. Can K separate sigmoids replace softmax?

    A. Yes: they give the same probabilities.
    B. Yes, so long as the classes are equally common.
    C. No: a sigmoid cannot take a negative logit.
    D. No: their outputs need not add up to 1.
    """
    raise NotImplementedError


def question_likelihood() -> str:
    """What does minimising the cross-entropy do to the likelihood of the labels?

    A. It maximises it.
    B. It minimises it.
    C. Nothing in general: the two are unrelated.
    D. It maximises it only if the features are Gaussian.
    """
    raise NotImplementedError


def question_two_routes() -> str:
    """Fit two Gaussians with one covariance, and logistic regression, to the same data.

    How do the two formulas for P(class 1 | x) compare?

    A. The Gaussians give a curved boundary, and logistic regression a straight one.
    B. They have the same form and always the same w and b.
    C. They have the same form, but in general different w and b.
    D. Only logistic regression gives a probability at all.
    """
    raise NotImplementedError


def question_regularising() -> str:
    """Training has converged, and the training loss is still high. What can lower it?

    A. A stronger L2 penalty.
    B. Better features, or a more flexible model.
    C. Stopping the training earlier.
    D. A larger test set.
    """
    raise NotImplementedError


def question_noise() -> str:
    """Minimising squared error is maximum likelihood under which model of the labels?

    A. Bernoulli draws, which is what 0/1 labels are.
    B. Any model, given enough samples.
    C. Uniform noise between 0 and 1.
    D. Gaussian noise around the prediction, which 0/1 labels do not have.
    """
    raise NotImplementedError


def question_ring() -> str:
    """One class is a disc and the other a ring around it. Why does a fit on (x1, x2) fail?

    A. Its boundary is a line, and no line has the disc on one side and the ring on the other.
    B. Gradient descent stops in a local minimum.
    C. The ring has more samples than the disc.
    D. The threshold 0.5 is wrong; another would give a circle.
    """
    raise NotImplementedError


def question_softmax_bias() -> str:
    """Why can the data not determine all K biases of a softmax model?

    A. The biases must add up to 1.
    B. The last class gets no gradient.
    C. Adding one constant to all of them changes no probability.
    D. There are too few samples; more would settle them.
    """
    raise NotImplementedError
