"""Other right answers, all model-written. Each must score full marks."""

from autograder.kit import right


@right("lone-line")
def sigmoid_derivative():
    return ["f*(1-f)"]


@right("multiplied-out")
def sigmoid_derivative():
    return ["e^(-z) * (1 + e^(-z))^(-2)", "f - f**2"]


@right("from-slides")
def sigmoid_derivative():
    return ["σ(z) · (1 − σ(z))", "(1 − f) × f"]


@right("completed-square")
def sigmoid_derivative():
    return ["1/4 - (f - 0.5)^2"]


@right("one-bracket")
def negative_log_likelihood():
    return ["-(y*log(f) + (1-y)*log(1-f))"]


@right("square-brackets")
def negative_log_likelihood():
    return ["-ln(f**y * (1-f)**(1-y))", "-[y*ln(f) + (1-y)*ln(1-f)]"]


@right("by-log-odds")
def negative_log_likelihood():
    return ["ln(1 + exp(z)) - y*z", "-ln(1 - f) - y * ln(f / (1 - f))"]


@right("signs-inside")
def negative_log_likelihood():
    return ["(y - 1) * ln(1 - f) + y * ln(1 / f)"]


@right("lone-line")
def cross_entropy_slope():
    return ["f-y"]


@right("lecture-form")
def cross_entropy_slope():
    return ["-(y * (1 - f) - (1 - y) * f)", "-(y - f)"]


@right("from-logits")
def cross_entropy_slope():
    return ["exp(z) / (1 + exp(z)) - y", "sigmoid(w*x + b) - y", "-y + f"]


@right("multiplied-out")
def cross_entropy_weight_slope():
    return ["f*x - y*x"]


@right("lecture-form")
def cross_entropy_weight_slope():
    return ["-(y * (1 - f) * x - (1 - y) * f * x)", "-(y - f) * x"]


@right("whole-chain")
def cross_entropy_weight_slope():
    return ["(f - y) / (f * (1 - f)) * f * (1 - f) * x", "x * (f - y)"]


@right("reordered")
def squared_error_slope():
    return ["2*f*(1-f)*(f-y)"]


@right("partly-multiplied")
def squared_error_slope():
    return ["2 * (sigmoid(z) - y) * sigmoid(z) * sigmoid(-z)", "(2*f - 2*y) * (f - f²)"]


@right("label-first")
def squared_error_slope():
    return ["-2 * (y - f) * f * (1 - f)"]


@right("lone-line")
def two_class_logit():
    return ["z1-z0"]


@right("negated")
def two_class_logit():
    return ["-log(e^z0 / e^z1)", "-(z0 - z1)"]


@right("from-the-odds")
def two_class_logit():
    return ["ln((exp(z1) / (exp(z0) + exp(z1))) / (exp(z0) / (exp(z0) + exp(z1))))", "-z0 + z1"]


@right("two-fractions")
def gaussian_weight():
    return ["m1/v - m0/v"]


@right("inverse-first")
def gaussian_weight():
    return ["v**-1 * (m1 - m0)"]


@right("from-the-exponents")
def gaussian_weight():
    return ["((x - m0)^2 - (x - m1)^2 - m0^2 + m1^2) / (2 * v * x)", "-(m0 - m1) / v"]


@right("one-fraction")
def gaussian_bias():
    return ["(m0**2 - m1**2) / (2*v) + log(q) - log(1 - q)"]


@right("midpoint")
def gaussian_bias():
    return ["ln(q / (1 - q)) - (m1 - m0) / v * (m0 + m1) / 2"]


@right("decimals")
def gaussian_bias():
    return ["-0.5*m1*m1/v + 0.5*m0*m0/v - ln(1/q - 1)"]


@right("from-the-densities")
def gaussian_bias():
    return [
        "ln(q * exp(-m1^2/(2*v)) / sqrt(2*pi*v)) - ln((1-q) * exp(-m0^2/(2*v)) / sqrt(2*pi*v))",
        "ln(q) - m1^2/(2*v) - ln(1 - q) + m0^2/(2*v)",
    ]


@right("lower-case")
def question_task():
    return "c"


@right("with-full-stop")
def question_output():
    return "A."


@right("in-brackets")
def question_depth():
    return "(d)"


@right("lower-case")
def question_squared_error():
    return "b"


@right("with-spaces")
def question_derivative():
    return " B "


@right("lower-case")
def question_many_classes():
    return "d"


@right("with-bracket")
def question_likelihood():
    return "a)"


@right("lower-case")
def question_two_routes():
    return "c"


@right("with-full-stop")
def question_regularising():
    return "b."


@right("lower-case")
def question_noise():
    return "d"


@right("lower-case")
def question_ring():
    return "a"


@right("in-brackets")
def question_softmax_bias():
    return "(C)"
