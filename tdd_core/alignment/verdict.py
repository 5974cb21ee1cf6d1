"""From the three checks to one word, and to one sentence."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

Verdict = Literal["too_little_data", "copied", "aligned", "close", "different"]

MIN_POSTS = 50
ALPHA = 0.05


@dataclass(frozen=True)
class Evidence:
    """What the verdict rests on.

    Attributes:
        originals: posts that copying was measured against.
        real: posts that the test and the discriminator used: the held-out ones, or the originals.
        tested_kl_tdc: between those real posts and the candidates.
        deal_median: the KL-TDC that chance alone gives at these two sizes.
    """

    originals: int
    real: int
    candidates: int
    tested_kl_tdc: float
    deal_median: float
    p_value: float
    copy_rate: float
    natural_copy_rate: float
    auc: float

    @property
    def auc_margin(self) -> float:
        """Three standard errors of the AUC of a classifier that guesses."""
        return 3 * sqrt((self.real + self.candidates + 1) / (12 * self.real * self.candidates))

    @property
    def auc_limit(self) -> float:
        """The highest AUC that counts as guessing."""
        return 0.5 + max(0.05, self.auc_margin)

    @property
    def copies(self) -> bool:
        rate, natural = self.copy_rate, self.natural_copy_rate
        error = sqrt(rate * (1 - rate) / self.candidates + natural * (1 - natural) / self.originals)
        return rate - natural > max(0.10, 3 * error)

    @property
    def words_are_close(self) -> bool:
        return self.tested_kl_tdc - self.deal_median <= max(0.05, self.deal_median)

    @property
    def verdict(self) -> Verdict:
        if min(self.originals, self.real, self.candidates) < MIN_POSTS:
            return "too_little_data"
        if self.copies:
            return "copied"
        if self.p_value >= ALPHA and self.auc <= self.auc_limit:
            return "too_little_data" if self.auc_margin > 0.1 else "aligned"
        if self.words_are_close and self.auc <= 0.5 + max(0.12, self.auc_margin):
            return "close"
        return "different"

    @property
    def sentence(self) -> str:
        """The verdict and its reason, for someone who knows none of the terms."""
        picks = f"a classifier picks the candidate out of a pair {self.auc:.0%} of the time"
        words = "word frequencies differ by more than chance"
        if self.p_value >= ALPHA:
            reason = f"word frequencies are within chance, but {picks}"
        elif self.auc <= self.auc_limit:
            reason = f"{words}, though a classifier can hardly tell the posts apart"
        else:
            reason = f"{words}, and {picks}"
        return {
            "too_little_data": (
                f"Too little data to tell: {min(self.real, self.originals):,} against "
                f"{self.candidates:,} posts cannot show a match. Use about 200 or more a side."
            ),
            "copied": (
                f"Copied: {self.copy_rate:.0%} of the candidate posts repeat a long run of words "
                f"from an original post. Only {self.natural_copy_rate:.0%} of the originals do."
            ),
            "aligned": "Aligned: no difference between the two sets was found at this sample size.",
            "close": f"Close, but not the same: {reason}.",
            "different": f"Different: {reason}.",
        }[self.verdict]
