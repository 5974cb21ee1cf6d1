"""The switches of `prepare`."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from tdd_core.corpus.corpus import Corpus
from tdd_core.errors import InputError, check_seed
from tdd_core.text import clean, rewrite
from tdd_core.text.counting import Counting


@dataclass(frozen=True)
class Preparation:
    """Keywords match whole words in any case, and `*` stands for any letters.

    Attributes:
        masked_words: keywords to replace by one token, such as `rewrite.ABUSIVE_WORDS`.
        keywords: keep the posts that hold any of these.
        since, until: keep the posts of these days, both included.
        values: pairs of a column and the values to keep.
        topics: pairs of a name and its keywords, which fill the `topic` column.
        topic_column: or else, the column to copy into `topic`.
        sample: keep at most this many posts, chosen at random.
        balance_by: keep equally many posts for each value of this column.
        counting: stop words, and lemmas or stems. These bear on word counts alone.
    """

    repair: bool = True
    strip_invisible: bool = False
    remove_links: bool = True
    remove_retweet_prefixes: bool = True
    mask_mentions: bool = True
    masked_words: tuple[str, ...] = ()
    expand_contractions: bool = False
    shorten_repeats: bool = False

    drop_with_links: bool = False
    drop_replies: bool = False
    drop_retweets: bool = False
    drop_duplicates: bool = True
    min_words: int = 0
    keywords: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    values: tuple[tuple[str, tuple[str, ...]], ...] = ()

    topics: tuple[tuple[str, tuple[str, ...]], ...] = ()
    topic_column: str | None = None
    sample: int | None = None
    balance_by: str | None = None
    seed: int = 0

    counting: Counting = Counting()  # noqa: RUF009

    def __post_init__(self) -> None:
        lists = [
            self.masked_words,
            self.keywords,
            *(words for _, words in (*self.values, *self.topics)),
        ]
        if any(isinstance(words, str) for words in lists):
            raise InputError("Give keywords and values as a list of strings, not as one string.")
        if self.topics and self.topic_column:
            raise InputError("Define topics by keywords or by a column, not by both.")
        if self.sample is not None and self.sample < 1:
            raise InputError(f"A sample needs at least one post, not {self.sample}.")
        check_seed(self.seed)

    def sparing_evidence(self, raw: Corpus) -> "Preparation":
        """Generated posts keep their repeats, which say something about the generator."""
        return replace(self, drop_duplicates=False) if raw.is_marked else self

    def edits(self) -> dict[str, clean.Edit]:
        """The edits that are switched on, by name and in order."""
        edits: list[tuple[object, str, clean.Edit]] = [
            (self.repair, "Repair entities and escapes", clean.repair),
            (self.strip_invisible, "Strip invisible characters", rewrite.strip_invisible),
            (self.remove_links, "Remove links", clean.drop_urls),
            (self.remove_retweet_prefixes, "Remove retweet prefixes", clean.drop_retweet_prefixes),
            (self.mask_mentions, "Mask mentions as @user", clean.mask_mentions),
            (self.shorten_repeats, "Shorten repeated letters", rewrite.shorten_repeats),
            (
                self.masked_words,
                "Mask abusive words",
                partial(rewrite.mask_words, words=self.masked_words),
            ),
            (self.expand_contractions, "Expand contractions", rewrite.expand_contractions),
        ]
        return {name: edit for switch, name, edit in edits if switch}
