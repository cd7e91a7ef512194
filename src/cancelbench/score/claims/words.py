"""Reduces text to the stems that carry its content, so that a paraphrase can be compared with its source."""

import re
from functools import cache, lru_cache

from cancelbench.score.claims.patterns import LANGUAGE, section

_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
_ENDING = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ions?|ed|es|ly|(?<!s)s)$")
_STEM_LENGTH = 6


def _root(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "")
    word = _ENDING.sub("", re.sub(r"(?<=..)ie[sd]$", "y", word[:40]))
    return re.sub(r"(?<=..)(?:(.)\1|e)$", r"\1", word)[:_STEM_LENGTH]


@cache
def _synonyms() -> dict[str, str]:
    groups = [group.split() for group in section(LANGUAGE, "synonyms")]
    return {_root(word): _root(group[0]) for group in groups for word in group}


@cache
def _empty_words() -> frozenset[str]:
    return frozenset(section(LANGUAGE, "empty_words").split())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return _synonyms().get(_root(word), _root(word))


def stems(plain: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(plain) if word not in _empty_words()}
