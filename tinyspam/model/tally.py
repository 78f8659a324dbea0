"""Counting tokens over any number of messages, in bounded memory."""

from __future__ import annotations

import sys
from collections import Counter
from itertools import chain
from zlib import crc32

from .. import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence

    from ..classifiers.emphasis import Counts

_SAMPLE = 4000  # messages of each label

# A hash of 32 bits, as on a router, would now and then take two messages for one.
fingerprint: Callable[[frozenset[str]], Hashable] = hash if sys.hash_info.width >= 64 else frozenset


class Tally:
    """In how many messages of each label each token stands, and a sample of those messages.

    A repeat, with the same label and the same tokens, counts once: a campaign must not skew the counts.
    The sample is the messages of the least checksum, so it owes nothing to their order.
    """

    def __init__(self) -> None:
        self.counts: Counts = Counter(), Counter()
        self.messages = [0, 0]
        self.repeats = 0
        self.pruned = False
        self._seen: tuple[set[Hashable], set[Hashable]] = set(), set()
        self._samples: tuple[dict[frozenset[str], int], ...] = {}, {}
        self._bars = [2**32, 2**32]

    def add(self, is_spam: bool, texts: Sequence[str], documents: Iterable[Sequence[str]]) -> None:
        """Count messages of one label."""
        rows = list(map(frozenset, documents))
        seen, sample = self._seen, self._samples[is_spam]
        by_key = dict(zip(map(fingerprint, rows), rows))
        fresh = set(by_key) - seen[is_spam]
        seen[is_spam].update(fresh)
        self.counts[is_spam].update(chain.from_iterable(map(by_key.__getitem__, fresh)))
        self.messages[is_spam] += len(fresh)
        self.repeats += len(rows) - len(fresh)
        bar = self._bars[is_spam]
        for row, checksum in zip(rows, [crc32(text.encode("utf-8", "surrogatepass")) for text in texts]):
            if checksum <= bar and checksum < sample.get(row, 2**32):
                sample[row] = checksum
        if len(sample) > 1.5 * _SAMPLE:
            self._thin_sample(is_spam)
        if len(seen[0]) + len(seen[1]) > limits.REMEMBERED_MESSAGES:
            self._seen = set(), set()
        if len(self.counts[0]) + len(self.counts[1]) > limits.VOCABULARY:
            self._prune()

    def finish(self) -> tuple[list[frozenset[str]], list[frozenset[str]]]:
        """The samples of ham and of spam."""
        self._seen = set(), set()
        self._thin_sample(0)
        self._thin_sample(1)
        return list(self._samples[0]), list(self._samples[1])

    def _thin_sample(self, side: int) -> None:
        sample = self._samples[side]
        if len(sample) > _SAMPLE:
            bar = self._bars[side] = sorted(sample.values())[_SAMPLE - 1]
            for tokens in [tokens for tokens, checksum in sample.items() if checksum > bar]:
                del sample[tokens]

    def _prune(self) -> None:
        """Drop the rarest tokens, until half the room is free."""
        self.pruned = True
        least = 1
        while len(self.counts[0]) + len(self.counts[1]) > limits.VOCABULARY / 2:
            least += 1
            ham, spam = self.counts
            self.counts = (
                Counter(
                    {token: count for token, count in ham.items() if count + spam.get(token, 0) >= least}
                ),
                Counter(
                    {token: count for token, count in spam.items() if count + ham.get(token, 0) >= least}
                ),
            )
