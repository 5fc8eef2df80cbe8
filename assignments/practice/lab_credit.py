"""Credit default: why scaling matters, and why one loan is refused."""

import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split

from autograder.student.labs import Lab, Overflowed, Picture
from autograder.text import shorten

DATA_FORMAT = (
    "the file SouthGermanCredit.asc from UCI (doi:10.24432/C5X89F): a line of column names, then "
    "a line of whole numbers for each loan, with spaces between them"
)
CREDIT = "South German Credit, by Grömping (2019), UCI, doi:10.24432/C5X89F"
CELL = re.compile(r'[^\s,;"]+')  # also as a spreadsheet saves it
MIN_EACH = 10
# Only quantities and ordered codes can be used as numbers. Sex, age and nationality stay out.
COLUMNS = {
    "hoehe": "amount",
    "laufzeit": "duration",
    "laufkont": "account standing",
    "moral": "credit history",
    "sparkont": "savings",
    "beszeit": "time in job",
}
REPAID = "kredit"
NAMES = list(COLUMNS.values())


def generated() -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    amount = random.lognormal(7.8, 0.7, 1000).round()
    X = np.column_stack([amount, random.integers(6, 49, 1000), random.integers(1, 5, (1000, 4))])
    risk = X @ [0.00015, 0.04, -0.7, -0.45, -0.3, -0.1] + 1.2
    return X, (risk + random.logistic(size=1000) > 0).astype(np.int64)


def read(lab: Lab) -> tuple[np.ndarray, np.ndarray]:
    """The columns, and 1 for a default: the file itself has 1 for a loan that was repaid."""
    lines = lab.data_lines()
    header = CELL.findall(lines[0][1].lower()) if lines else []
    wanted = [*COLUMNS, REPAID]
    if missing := [name for name in wanted if name not in header]:
        raise lab.bad_data(f"its first line does not name the column `{missing[0]}`")
    rows = []
    for number, line in lines[1:]:
        cells = CELL.findall(line)
        if len(cells) != len(header):
            raise lab.bad_data(f"line {number} has {len(cells)} values for {len(header)} columns")
        row = [cells[header.index(name)] for name in wanted]
        for name, cell in zip(wanted, row, strict=True):
            if not re.fullmatch("[01]" if name == REPAID else "[0-9]{1,9}", cell):
                raise lab.bad_data(f"line {number} has {shorten(cell, 20)!r} for `{name}`")
        rows.append([int(cell) for cell in row])
    table = np.array(rows, dtype=np.int64).reshape(-1, len(wanted))
    if np.bincount(table[:, -1], minlength=2).min() < MIN_EACH:
        raise lab.bad_data(f"it needs at least {MIN_EACH} good loans and {MIN_EACH} bad ones")
    return table[:, :-1].astype(float), 1 - table[:, -1]


def draw(lab: Lab) -> Picture:
    X, defaults = read(lab) if lab.data else generated()
    train, test, y, truth = train_test_split(X, defaults, stratify=defaults, random_state=0)
    scaled, unseen = lab.arrays("standardize", train, test, shapes=[train.shape, test.shape])
    figure = Figure(figsize=(13, 4.2))
    ranking, weights, refusal = figure.subplots(1, 3)

    def train_on(columns: np.ndarray) -> list[np.ndarray]:
        return lab.arrays("fit_l1", columns, y, 0.001, 0.5, 200, shapes=[(len(NAMES),), ()])

    def rank(name: str, logits: np.ndarray, line: str) -> str:
        good, bad, _ = roc_curve(truth, logits)
        ranking.plot(100 * good, 100 * bad, line, label=name)
        return f"{roc_auc_score(truth, logits):.0%}"

    w, b = train_on(scaled)
    logits = unseen @ w + b
    with_scaling = rank("standardised", logits, "-")
    try:
        raw_w, raw_b = train_on(train)
        without = f"in {rank('raw', test @ raw_w + raw_b, '--')}"
    except Overflowed:
        without = "the training overflowed"
    ranking.plot([0, 100], [0, 100], ":", color="grey", label="guessing")
    ranking.set(xlabel="good loans refused (%)", ylabel="bad loans refused (%)")
    ranking.set_title("Unseen loans, for every threshold")
    ranking.legend(loc="lower right")

    order = lab.ordering("top_features", w, NAMES, len(NAMES), among=NAMES, count=len(NAMES))
    bars(weights, [NAMES[j] for j in order], w[order])
    weights.set(title="Weights, largest first", xlabel="log-odds per standard deviation")
    riskiest = logits.argmax()
    terms = w * unseen[riskiest]
    bars(refusal, [f"{NAMES[j]} = {test[riskiest, j]:,.0f}" for j in order], terms[order])
    refusal.set(title="The riskiest unseen applicant", xlabel="added to the log-odds of default")
    source = (
        f"from {lab.data.name}, read as {CREDIT}. That set oversamples bad loans, so its "
        "probabilities are too high. Sex, age and nationality are left out."
        if lab.data
        else "generated. For real ones, get South German Credit from UCI (doi:10.24432/C5X89F) "
        "and add `--data SouthGermanCredit.asc`."
    )
    return Picture(
        figure,
        f"{len(X):,} loans ({defaults.sum():,} bad), {source}",
        [
            "Left: the higher a curve, the better. On standardised columns your model calls the "
            f"bad loan riskier in {with_scaling} of all pairs of a bad and a good one; on raw "
            f"columns, {without}. Guessing gets 50%. The raw amount, up to {X[:, 0].max():,.0f}, "
            "drowns the other columns.",
            "Middle: orange raises the risk as the column grows, and blue lowers it. All but "
            "amount and duration are ordered codes, where higher means more or better.",
            f"Right: weight times standardised value for one applicant. The bias {b:.2f} and these "
            f"terms add up to log-odds of {logits[riskiest]:.2f}. The strongest reason to refuse "
            f"is {NAMES[terms.argmax()]}.",
        ],
    )


def bars(axes: Axes, names: list[str], values: np.ndarray) -> None:
    axes.barh(range(len(names)), values, tick_label=names, color=np.where(values > 0, "C1", "C0"))
    axes.axvline(0, color="black", linewidth=0.8)
    axes.invert_yaxis()
