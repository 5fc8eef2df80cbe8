"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

from autograder.kit import wrong


@wrong("one-plus-sigmoid")
def sigmoid_derivative():
    """One of your lines equals f(1 + f). Can that be right where the curve goes flat, near f =
    1?
    """
    return ["exp(-z) / (1 + exp(-z))^2", "f * (1 + f)"]


@wrong("inner-minus-lost")
def sigmoid_derivative():
    """One of your lines is the slope with the wrong sign, yet the sigmoid rises. Two minus signs
    arise: from the power, and from the exponent.
    """
    return ["-exp(-z) / (1 + exp(-z))^2", "f * (f - 1)"]


@wrong("inner-derivative-missing")
def sigmoid_derivative():
    """One of your lines equals -f^2, the outer derivative alone. The chain rule also needs the
    slope of the denominator.
    """
    return ["-1 / (1 + exp(-z))^2", "-f^2"]


@wrong("exponential-lost")
def sigmoid_derivative():
    """One of your lines equals f^2. What is the slope of the denominator, and where did it go?"""
    return ["1 / (1 + exp(-z))^2", "f^2"]


@wrong("square-lost")
def sigmoid_derivative():
    """One of your lines equals 1 - f, which is the slope of ln f. What power does the denominator
    get when you differentiate a reciprocal?
    """
    return ["exp(-z) / (1 + exp(-z))", "1 - f"]


@wrong("exponent-sign-lost")
def sigmoid_derivative():
    """One of your lines has e^z above the bar and e^-z below. Differentiating an exponential leaves
    its exponent as it is.
    """
    return ["exp(z) / (1 + exp(-z))^2"]


@wrong("slope-of-logit")
def sigmoid_derivative():
    """One of your lines equals z(1 - z). Do you mix up the sigmoid's input with its output?"""
    return ["z * (1 - z)"]


@wrong("tanh-slope")
def sigmoid_derivative():
    """One of your lines equals 1 - f^2. That rule belongs to tanh."""
    return ["1 - f^2"]


@wrong("brackets-missing")
def sigmoid_derivative():
    """One of your lines is 0 everywhere. Has a pair of brackets gone missing?"""
    return ["f * 1 - f"]


@wrong("missing-times")
def sigmoid_derivative():
    """A `*` is missing."""
    return ["f(1-f)"]


@wrong("symbol-left")
def sigmoid_derivative():
    """The last line still uses z."""
    return ["exp(-z) / (1 + exp(-z))^2"]


@wrong("equals-sign")
def sigmoid_derivative():
    """Write only the right-hand side."""
    return ["f = f * (1 - f)"]


@wrong("minus-missing")
def negative_log_likelihood():
    """One of your lines is the log-likelihood, which is negative. The loss is its opposite."""
    return ["y * ln(f) + (1 - y) * ln(1 - f)"]


@wrong("minus-on-first-term")
def negative_log_likelihood():
    """In one of your lines the minus sign reaches only the label 1 term. It stands before the whole
    logarithm.
    """
    return ["-(ln(f^y) + ln((1 - f)^(1 - y)))", "-y * ln(f) + (1 - y) * ln(1 - f)"]


@wrong("negatives-ignored")
def negative_log_likelihood():
    """One of your lines charges nothing for label 0. The likelihood has two factors, and each
    leaves a term.
    """
    return ["-y * ln(f)"]


@wrong("labels-flipped")
def negative_log_likelihood():
    """One of your lines pairs each logarithm with the other label. Which exponent stands on f?"""
    return ["-(1 - y) * ln(f) - y * ln(1 - f)"]


@wrong("logs-multiplied")
def negative_log_likelihood():
    """One of your lines multiplies the two logarithms. What does the logarithm make of a
    product?
    """
    return ["-y * ln(f) * (1 - y) * ln(1 - f)"]


@wrong("one-minus-log")
def negative_log_likelihood():
    """One of your lines has 1 - ln f. A logarithm cannot be split across a difference."""
    return ["-y * ln(f) - (1 - y) * (1 - ln(f))"]


@wrong("log-of-difference")
def negative_log_likelihood():
    """One of your lines treats ln(1 - f) as ln 1 - ln f. A logarithm cannot be split across a
    difference.
    """
    return ["-y * ln(f) - (1 - y) * (ln(1) - ln(f))"]


@wrong("label-brackets-missing")
def negative_log_likelihood():
    """One of your lines has 1 - y without its brackets. What is multiplied first?"""
    return ["-(y * ln(f) + 1 - y * ln(1 - f))"]


@wrong("whole-labels-only")
def negative_log_likelihood():
    """One of your lines is right for y = 0 and y = 1, but not between them. Use the logarithm's
    rules for products and powers.
    """
    return ["-ln(y * f + (1 - y) * (1 - f))"]


@wrong("exponent-left")
def negative_log_likelihood():
    """The last line has a symbol in an exponent."""
    return ["-ln(f^y) - ln((1 - f)^(1 - y))"]


@wrong("uphill-sign")
def cross_entropy_slope():
    """One of your lines is the slope of the log-likelihood. The loss has a minus sign in front."""
    return ["y * (1 - f) - (1 - y) * f", "y - f"]


@wrong("slope-in-f")
def cross_entropy_slope():
    """One of your lines is the slope in f. One more link of the chain rule leads to z."""
    return ["-y / f + (1 - y) / (1 - f)"]


@wrong("inner-minus-lost")
def cross_entropy_slope():
    """In one of your lines the label 0 term has the wrong sign. What is the inner derivative of
    ln(1 - f)?
    """
    return ["(-y / f - (1 - y) / (1 - f)) * f * (1 - f)", "2 * f * y - f - y"]


@wrong("sigmoid-slope-left-in")
def cross_entropy_slope():
    """One of your lines has a factor f(1 - f) too many. What does it cancel against?"""
    return ["(f - y) * f * (1 - f)"]


@wrong("negatives-ignored")
def cross_entropy_slope():
    """One of your lines has no slope for label 0. The loss has a term for each label."""
    return ["-y * (1 - f)"]


@wrong("one-plus-sigmoid")
def cross_entropy_slope():
    """One of your lines uses f(1 + f) as the sigmoid's slope. Derive that slope again."""
    return ["(-y / f + (1 - y) / (1 - f)) * f * (1 + f)"]


@wrong("slope-in-w")
def cross_entropy_slope():
    """One of your lines is the slope in w. Here the chain stops at z."""
    return ["(f - y) * x"]


@wrong("expansion-sign")
def cross_entropy_slope():
    """One of your lines has the two f y terms adding up. Multiply the brackets out again, watching
    each sign.
    """
    return ["-y * (1 - f) + (1 - y) * f", "-y - y * f + f - y * f"]


@wrong("not-simplified")
def cross_entropy_slope():
    """The last line can be simplified."""
    return ["(-y / f + (1 - y) / (1 - f)) * f * (1 - f)"]


@wrong("uphill-sign")
def cross_entropy_weight_slope():
    """One of your lines is the slope of the log-likelihood. The loss has a minus sign in front."""
    return ["(y - f) * x"]


@wrong("feature-missing")
def cross_entropy_weight_slope():
    """One of your lines is the slope in z. How much does z change when w grows by 1?"""
    return ["f - y"]


@wrong("weight-for-feature")
def cross_entropy_weight_slope():
    """One of your lines is the slope in x. Which symbol is the variable here, and which the
    constant?
    """
    return ["(f - y) * w"]


@wrong("brackets-missing")
def cross_entropy_weight_slope():
    """In one of your lines x multiplies only the label. Check your brackets."""
    return ["f - y * x"]


@wrong("sigmoid-slope-left-in")
def cross_entropy_weight_slope():
    """One of your lines has a factor f(1 - f) too many. What does it cancel against?"""
    return ["(f - y) * f * (1 - f) * x"]


@wrong("bias-kept")
def cross_entropy_weight_slope():
    """One of your lines keeps b in the slope of z. What is the derivative of a constant?"""
    return ["(f - y) * (x + b)"]


@wrong("sigmoid-missing")
def cross_entropy_weight_slope():
    """One of your lines compares the logit with the label, as in linear regression. What is this
    model's prediction?
    """
    return ["(w * x + b - y) * x"]


@wrong("missing-times")
def cross_entropy_weight_slope():
    """A `*` is missing."""
    return ["(f - y)x"]


@wrong("unknown-symbol")
def cross_entropy_weight_slope():
    """A symbol is not one of the problem's."""
    return ["(p - y) * x"]


@wrong("half-on-the-loss")
def squared_error_slope():
    """One of your lines is half the slope. Many books put a factor 1/2 on the squared error, but
    this loss has none.
    """
    return ["(f - y) * f * (1 - f)"]


@wrong("chain-rule-missing")
def squared_error_slope():
    """One of your lines is the slope in f. What does the chain rule add for the sigmoid?"""
    return ["2 * (f - y)"]


@wrong("uphill-sign")
def squared_error_slope():
    """One of your lines has the wrong sign. If you square y - f, what is the inner derivative?"""
    return ["2 * (y - f) * f * (1 - f)"]


@wrong("one-plus-sigmoid")
def squared_error_slope():
    """One of your lines uses f(1 + f) as the sigmoid's slope. Derive that slope again."""
    return ["2 * (f - y) * f * (1 + f)"]


@wrong("square-kept")
def squared_error_slope():
    """The error is still squared in one of your lines. What does differentiating do to a square?"""
    return ["2 * (f - y)^2 * f * (1 - f)"]


@wrong("slope-in-w")
def squared_error_slope():
    """One of your lines is the slope in w. Here the chain stops at z."""
    return ["2 * (f - y) * f * (1 - f) * x"]


@wrong("cross-entropy-slope")
def squared_error_slope():
    """One of your lines is the cross-entropy's slope. For the squared error, nothing cancels the
    sigmoid's own slope.
    """
    return ["f - y"]


@wrong("factor-f-missing")
def squared_error_slope():
    """One of your lines lacks a factor f, so it does not vanish near f = 0. The sigmoid is flat at
    both ends.
    """
    return ["2 * (f - y) * (1 - f)"]


@wrong("for-label-zero")
def two_class_logit():
    """One of your lines is the logit of class 0. Which logit should raise P(class 1)?"""
    return ["z0 - z1"]


@wrong("class-one-alone")
def two_class_logit():
    """One of your lines is class 1's own logit. Its probability depends on class 0's too."""
    return ["z1"]


@wrong("logits-added")
def two_class_logit():
    """One of your lines adds the logits. Raising both alike must change nothing."""
    return ["z1 + z0"]


@wrong("logits-divided")
def two_class_logit():
    """One of your lines divides the logits. What does a ratio of exponentials do to their
    exponents?
    """
    return ["ln(exp(z1) / exp(z0))", "z1 / z0"]


@wrong("probability-returned")
def two_class_logit():
    """One of your lines is P(class 1) itself. Every line must equal the z that goes into the
    sigmoid.
    """
    return ["exp(z1) / (exp(z0) + exp(z1))", "z1 - z0"]


@wrong("odds-returned")
def two_class_logit():
    """One of your lines is the odds of class 1. How does a logit follow from the odds?"""
    return ["exp(z1) / exp(z0)"]


@wrong("log-probability")
def two_class_logit():
    """One of your lines is ln P(class 1). A logit compares that with the other class."""
    return ["z1 - ln(exp(z0) + exp(z1))"]


@wrong("for-label-zero")
def gaussian_weight():
    """One of your lines is the weight for class 0. If m1 is the larger mean, should a larger x
    favour class 1?
    """
    return ["(m0 - m1) / v"]


@wrong("variance-squared")
def gaussian_weight():
    """One of your lines divides by v squared. Here v is the variance already."""
    return ["(m1 - m0) / v^2"]


@wrong("standard-deviation")
def gaussian_weight():
    """One of your lines divides by the standard deviation. What stands under the square in a
    Gaussian's exponent?
    """
    return ["(m1 - m0) / sqrt(v)"]


@wrong("half-kept")
def gaussian_weight():
    """One of your lines is half the weight. What factor does the cross term of a square carry?"""
    return ["(m1 - m0) / (2 * v)"]


@wrong("half-missing")
def gaussian_weight():
    """One of your lines is twice the weight. Check the denominator of a Gaussian's exponent."""
    return ["2 * (m1 - m0) / v"]


@wrong("inverse-missing")
def gaussian_weight():
    """One of your lines multiplies by the variance. Should more spread make x more telling, or
    less?
    """
    return ["(m1 - m0) * v"]


@wrong("brackets-missing")
def gaussian_weight():
    """In one of your lines only m0 is divided by v. Check your brackets."""
    return ["m1 - m0 / v"]


@wrong("feature-kept")
def gaussian_weight():
    """One of your lines is w times x. Only the factor in front of x is asked for."""
    return ["(m1 - m0) * x / v"]


@wrong("means-added")
def gaussian_weight():
    """One of your lines adds the means. If they are equal, x tells you nothing: what must w be
    then?
    """
    return ["(m1 + m0) / v"]


@wrong("for-label-zero")
def gaussian_bias():
    """One of your lines is the bias for class 0. Which class belongs on top in the odds?"""
    return ["(m1^2 - m0^2) / (2 * v) + ln((1 - q) / q)"]


@wrong("prior-left-out")
def gaussian_bias():
    """One of your lines treats both classes as equally common. Where does q enter Bayes' rule?"""
    return ["(m0^2 - m1^2) / (2 * v)"]


@wrong("priors-swapped")
def gaussian_bias():
    """One of your lines has the two priors in each other's places. A larger q should raise the
    bias.
    """
    return ["(m0^2 - m1^2) / (2 * v) + ln((1 - q) / q)"]


@wrong("one-prior-only")
def gaussian_bias():
    """One of your lines holds class 1's prior alone. Odds compare it with class 0's."""
    return ["(m0^2 - m1^2) / (2 * v) + ln(q)"]


@wrong("prior-not-logged")
def gaussian_bias():
    """One of your lines holds the ratio of the priors itself. Everything in the log-odds is a
    logarithm.
    """
    return ["(m0^2 - m1^2) / (2 * v) + q / (1 - q)"]


@wrong("quadratic-signs-swapped")
def gaussian_bias():
    """The means' part has the wrong sign in one of your lines. Mind the minus in a Gaussian's
    exponent.
    """
    return ["(m1^2 - m0^2) / (2 * v) + ln(q / (1 - q))"]


@wrong("halves-missing")
def gaussian_bias():
    """The means' part is twice too large in one of your lines. Check the denominator of a
    Gaussian's exponent.
    """
    return ["(m0^2 - m1^2) / v + ln(q / (1 - q))"]


@wrong("denominator-brackets-missing")
def gaussian_bias():
    """One of your lines multiplies by v. How is `/ 2 * v` read, without brackets?"""
    return ["(m0^2 - m1^2) / 2 * v + ln(q / (1 - q))"]


@wrong("square-of-difference")
def gaussian_bias():
    """One of your lines has the square of the gap between the means. A difference of squares is
    something else.
    """
    return ["-(m1 - m0)^2 / (2 * v) + ln(q / (1 - q))"]


@wrong("variance-squared")
def gaussian_bias():
    """One of your lines divides by v squared. Here v is the variance already."""
    return ["(m0^2 - m1^2) / (2 * v^2) + ln(q / (1 - q))"]


@wrong("whole-logit")
def gaussian_bias():
    """One of your lines is the whole logit, w x + b. Every line must equal the part without x."""
    return ["((x - m0)^2 - (x - m1)^2) / (2 * v) + ln(q / (1 - q))"]


@wrong("it-is-a-regression")
def question_task():
    """The name misleads you. Look at the values that y takes in the training data: is it a quantity
    like a price?
    """
    return "A"


@wrong("needs-no-labels")
def question_task():
    """Look at what the loss compares each prediction with. Could you work it out for samples that
    have no y?
    """
    return "B"


@wrong("growth-curve")
def question_task():
    """A growth curve has the same S shape, but here the horizontal axis is not time and the height
    is not a count. What does the height stand for?
    """
    return "D"


@wrong("not-a-letter")
def question_task():
    """The answer must be one letter."""
    return "Classifying"


@wrong("output-is-a-class")
def question_output():
    """The labels are 0 and 1, and 0.7 is neither. Think of what `predict` still has to do."""
    return "B"


@wrong("output-is-accuracy")
def question_output():
    """Accuracy is one number for a whole data set, and needs the labels. This number changes from
    sample to sample, and needs none.
    """
    return "C"


@wrong("output-is-a-distance")
def question_output():
    """A distance has no upper limit and is 0 on the boundary. What is f on the boundary, and how
    large can it get?
    """
    return "D"


@wrong("one-unit-is-deep")
def question_depth():
    """Depth counts layers, not bends. How many weighted sums lie between the features and the
    output?
    """
    return "A"


@wrong("features-are-units")
def question_depth():
    """A feature is an input with a weight; it computes nothing itself. Count the sigmoids in the
    model.
    """
    return "B"


@wrong("unrelated-to-networks")
def question_depth():
    """Write down what one neuron computes from its inputs, and compare it with `predict_proba`."""
    return "C"


@wrong("losses-push-alike")
def question_squared_error():
    """Sharing a minimum says nothing of the slopes far from it. Work out both slopes in z at this
    point.
    """
    return "A"


@wrong("square-pushes-harder")
def question_squared_error():
    """The error is large, but the chain rule multiplies it by the sigmoid's slope. How large is
    that at f = 0.02?
    """
    return "C"


@wrong("both-saturate")
def question_squared_error():
    """The sigmoid is flat there, but a loss can be steep enough in f to make up for that. Work out
    both slopes in z.
    """
    return "D"


@wrong("one-plus-sigmoid")
def question_derivative():
    """That value comes from f(1 + f). Derive the slope again, and watch the sign."""
    return "A"


@wrong("steepest-far-out")
def question_derivative():
    """For large z the sigmoid levels off below 1. Can a curve that levels off be steep there?"""
    return "C"


@wrong("value-for-slope")
def question_derivative():
    """That is the sigmoid's height at z = 0. Its slope is another quantity."""
    return "D"


@wrong("sigmoids-equal-softmax")
def question_many_classes():
    """Try the logits 3, 1 and -3 both ways. Does one class's sigmoid notice the other logits?"""
    return "A"


@wrong("balance-mends-sigmoids")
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


@wrong("likelihood-minimised")
def question_likelihood():
    """Mind the minus sign in the loss. If the model gives the true labels more probability, which
    way does the loss move?
    """
    return "B"


@wrong("likelihood-unrelated")
def question_likelihood():
    """Write down the probability of all the labels under the model, and take its logarithm. Compare
    that with the loss.
    """
    return "C"


@wrong("likelihood-needs-gaussians")
def question_likelihood():
    """This likelihood is of the labels, given the features. Does it assume anything about how the
    features are spread?
    """
    return "D"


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


@wrong("penalty-lowers-training-loss")
def question_regularising():
    """A penalty pulls the weights away from those that fit the training set best. It is a remedy
    for overfitting: is that the trouble here?
    """
    return "A"


@wrong("stopping-lowers-training-loss")
def question_regularising():
    """Each step of descent lowers the training loss, so stopping early leaves it higher. That is a
    remedy for overfitting.
    """
    return "C"


@wrong("test-set-affects-training")
def question_regularising():
    """The test set takes no part in training. Can its size change the training loss?"""
    return "D"


@wrong("squared-error-is-bernoulli")
def question_noise():
    """Take minus the logarithm of a Bernoulli likelihood. Which loss do you get?"""
    return "A"


@wrong("any-noise-will-do")
def question_noise():
    """Each model of the labels has its own likelihood, and more samples do not change its form.
    Which density has a square in its logarithm?
    """
    return "B"


@wrong("squared-error-is-uniform")
def question_noise():
    """A uniform density is flat, so it cannot prefer a small error to a larger one. Which density
    has a square in its logarithm?
    """
    return "C"


@wrong("local-minimum")
def question_ring():
    """This loss is convex, so descent has no local minimum to be caught in. Would even the best w
    and b do the job?
    """
    return "B"


@wrong("ring-is-imbalance")
def question_ring():
    """The fit fails with equally many samples in both classes too. Draw the data, and try to place
    the model's boundary.
    """
    return "C"


@wrong("threshold-bends-boundary")
def question_ring():
    """Any threshold picks the points where w . x + b equals some constant. What shape is that
    set?
    """
    return "D"


@wrong("biases-add-to-one")
def question_softmax_bias():
    """It is the probabilities that add up to 1, and softmax sees to that for any biases at all."""
    return "A"


@wrong("last-class-has-no-gradient")
def question_softmax_bias():
    """The gradient treats all classes alike: each bias gets its class's mean error. Can two
    different sets of biases give the same predictions?
    """
    return "B"


@wrong("more-data-settles-biases")
def question_softmax_bias():
    """Data can only tell apart parameters that predict differently. Can two different sets of
    biases give the same predictions?
    """
    return "D"
