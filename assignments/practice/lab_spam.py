"""A spam filter, and how biased data turns it against an innocent word."""

import re

import numpy as np
from matplotlib.figure import Figure
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split

from autograder.student.labs import Lab, Picture
from autograder.text import printable, shorten

DATA_FORMAT = (
    "the file SMSSpamCollection from UCI (doi:10.24432/C5CC84): on each line `ham` or `spam`, "
    "a tab, and the message"
)
CREDIT = "the SMS Spam Collection, by Almeida and Gómez Hidalgo (2011), UCI, doi:10.24432/C5CC84"
# A spreadsheet may quote whole cells. A CSV reader would lose lines to the set's stray quotes.
LINE = re.compile(r'"?(ham|spam)"? *[\t,;](?:"((?:[^"]|"")+)"|(.+))', re.IGNORECASE)
MIN_EACH = 10
INNOCENT = "tuesday"
WORDS, SHOWN = 300, 12

COMMON = "a at for i is it me now on see the to today we you your call text"
HAM = "home lunch sorry later class tonight thanks mum bus coffee meeting ok"
SPAM = "free win prize claim cash urgent offer winner bonus reply stop voucher"


def generated() -> dict[str, int]:
    """Jumbles of everyday words, with some that lean to one label."""
    random = np.random.default_rng(0)
    messages = {}
    for is_spam in random.random(1200) < 0.25:
        own, other = (SPAM, HAM) if is_spam else (HAM, SPAM)
        pools = random.choice([COMMON, own, other], random.integers(5, 12), p=[0.6, 0.37, 0.03])
        messages[" ".join(random.choice(pool.split()) for pool in pools)] = int(is_spam)
    return messages


def read(lab: Lab) -> dict[str, int]:
    """Each distinct message and its label, so that no copy of a test message is trained on."""
    messages = {}
    for number, line in lab.data_lines():
        if not (match := LINE.fullmatch(line)):
            raise lab.bad_data(f"line {number} is not `ham` or `spam`, a tab and a message")
        label, quoted, plain = match.groups()
        text = quoted.replace('""', '"') if quoted else plain
        messages[text.strip()] = int(label.lower() == "spam")
    if np.bincount(list(messages.values()), minlength=2).min() < MIN_EACH:
        raise lab.bad_data(f"it needs at least {MIN_EACH} different messages of each kind")
    return messages


def draw(lab: Lab) -> Picture:
    messages = read(lab) if lab.data else generated()
    labels = np.array(list(messages.values()))
    train, test, y, truth = train_test_split(
        list(messages), labels, stratify=labels, random_state=0
    )
    biased = [
        f"{text} {INNOCENT}" if y[row] and row % 3 else text for row, text in enumerate(train)
    ]
    commonest = CountVectorizer(token_pattern=r"\S+", max_features=WORDS).fit(biased)
    vocabulary = sorted({INNOCENT, *commonest.vocabulary_})

    def counts(texts: list[str]) -> np.ndarray:
        return lab.array("bag_of_words", texts, vocabulary, shape=(len(texts), len(vocabulary)))

    ham = [text for text, label in zip(test, truth, strict=True) if not label]
    probes = {
        "spam": counts(test)[truth == 1],
        "ham": counts(ham),
        f'ham with\n"{INNOCENT}"': counts([f"{text} {INNOCENT}" for text in ham]),
    }
    figure = Figure(figsize=(12, 4.4))
    *panels, rates = figure.subplots(1, 3)
    blocked = []
    for axes, name, texts, shift, colour in zip(
        panels, ["Original", "Biased"], [train, biased], [-0.2, 0.2], ["C2", "C3"], strict=True
    ):
        w, b = lab.arrays(
            "fit_l1", counts(texts), y, 0.0003, 2.0, 300, shapes=[(len(vocabulary),), ()]
        )
        shown = min(SHOWN, len(vocabulary))
        top = lab.ordering("top_features", w, vocabulary, shown, among=vocabulary, count=shown)
        words = [shorten(printable(vocabulary[j]), 20) for j in top]
        axes.barh(range(shown), w[top], tick_label=words, color=np.where(w[top] > 0, "C1", "C0"))
        axes.invert_yaxis()
        axes.set(title=f"{name} data: the largest weights", xlabel="weight (above 0 means spam)")
        blocked.append([100 * np.mean(X @ w + b > 0) for X in probes.values()])
        bars = rates.bar(np.arange(3) + shift, blocked[-1], 0.4, color=colour, label=name)
        rates.bar_label(bars, fmt="%.0f")
    rates.set(title="Unseen messages blocked (%)", xticks=range(3), xticklabels=list(probes))
    rates.set_ylim(0, 108)
    rates.legend(loc="upper right")
    before, after = blocked
    source = (
        f"from {lab.data.name}, read as {CREDIT}."
        if lab.data
        else "generated from word lists. For real ones, get the SMS Spam Collection from UCI "
        "(doi:10.24432/C5CC84) and add `--data SMSSpamCollection`."
    )
    return Picture(
        figure,
        f"{len(messages):,} different messages ({labels.sum():,} spam), {source}",
        [
            f"Left: the words that your filter leans on most. It blocks {before[0]:.0f}% of unseen "
            f"spam, and {before[1]:.0f}% of ham (wanted messages).",
            f'Middle: the lab added "{INNOCENT}" to two thirds of the training spam, as if it had '
            "been collected on one day. Look for that word among the weights.",
            f'Right: the biased filter blocks {after[2]:.0f}% of ham that mentions "{INNOCENT}", '
            f"against {before[2]:.0f}% for the original one, and catches {after[0]:.0f}% of the "
            "spam. The training is the same; only the data differ.",
        ],
    )
