"""Model-written mistakes in `bag_of_words`. Each docstring is advice for students."""

import re

import numpy as np

from autograder.kit import fragile, wrong


@wrong("case-kept")
def bag_of_words(messages, vocabulary):
    """Words with capitals are not counted. Is each message lower-cased, and is that result kept?"""
    split = [message.split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("presence-only")
def bag_of_words(messages, vocabulary):
    """You record whether a word occurs. How often it occurs is asked for."""
    split = [message.lower().split() for message in messages]
    return np.array([[int(word in words) for word in vocabulary] for words in split])


@wrong("substrings-counted")
def bag_of_words(messages, vocabulary):
    """You also count a word where it is part of a longer one. Split the message first, and compare
    whole words.
    """
    split = [message.lower() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("substring-presence")
def bag_of_words(messages, vocabulary):
    """You record whether the letters occur anywhere in the message. Whole words are asked for, and
    how often.
    """
    split = [message.lower() for message in messages]
    return np.array([[int(word in words) for word in vocabulary] for words in split])


@wrong("split-on-spaces-only")
def bag_of_words(messages, vocabulary):
    """Words beside a tab or a line break are missed. White space of any kind separates words."""
    split = [message.lower().split(" ") for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("punctuation-stripped")
def bag_of_words(messages, vocabulary):
    """You separate words from their punctuation. Here it stays part of its word."""
    split = [re.findall(r"\w+", message.lower()) for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("characters-counted")
def bag_of_words(messages, vocabulary):
    """You count single characters. What does a loop over a string give you, if it has not been
    split?
    """
    split = [list(message.lower()) for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("vocabulary-sorted")
def bag_of_words(messages, vocabulary):
    """Your columns are in alphabetical order. The vocabulary's own order fixes them."""
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in sorted(vocabulary)] for words in split])


@wrong("words-as-rows")
def bag_of_words(messages, vocabulary):
    """Your array has one row a word. Each message should be a row."""
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split]).T


@wrong("counts-carry-over")
def bag_of_words(messages, vocabulary):
    """Each of your rows also holds the counts of the messages before it. Start each message from
    zero.
    """
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split]).cumsum(axis=0)


@wrong("rows-shared")
def bag_of_words(messages, vocabulary):
    """Every row of yours holds the counts of all messages together. Are the rows one and the same
    list?
    """
    words = " ".join(messages).lower().split()
    return np.array([[words.count(word) for word in vocabulary]] * len(messages))


@wrong("empty-messages-dropped")
def bag_of_words(messages, vocabulary):
    """An empty message gets no row from you. It needs a row of zeros, so that rows and labels stay
    in step.
    """
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split if words])


@wrong("frequencies")
def bag_of_words(messages, vocabulary):
    """You return each word's share of its message. Plain counts are asked for."""
    split = [message.lower().split() for message in messages]
    return np.array(
        [[words.count(word) / max(len(words), 1) for word in vocabulary] for words in split]
    )


@fragile("edits-argument")
def bag_of_words(messages, vocabulary):
    """You change the caller's list of messages. Work on a copy."""
    for i, message in enumerate(messages):
        messages[i] = message.lower()
    return np.array([[each.split().count(word) for word in vocabulary] for each in messages])


@wrong("repeats-missed")
def bag_of_words(messages, vocabulary):
    """A word that directly follows itself is counted once. Count in the list of words."""
    padded = [f" {' '.join(message.lower().split())} " for message in messages]
    return np.array([[text.count(f" {word} ") for word in vocabulary] for text in padded])
