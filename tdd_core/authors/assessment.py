"""How well a stylist does, by a judge that had no part in writing or ranking."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tdd_core.alignment import copying
from tdd_core.alignment.scorecard import distinct_share
from tdd_core.authors.stylist import MAX_CHARACTERS, Cast, Stylist, attributor_of
from tdd_core.errors import InputError, NothingNew
from tdd_core.generation.methods import train_generator
from tdd_core.generation.neural import NeuralGenerator
from tdd_core.generation.settings import DEFAULT_MODEL
from tdd_core.models.embedding import embed
from tdd_core.progress import Progress, Report
from tdd_core.sentiment.vader import compounds
from tdd_core.text.tokens import tokenise

NEW_POSTS = 400  # in all, and at least 40 for each author
REWRITES = 48
RESERVED = 50  # of each author's held-out posts, at most a third: to rewrite, and not to judge by
WINDOW = 400  # words, for the type-token ratio
_FEWEST_WORDS = 5  # of a post to rewrite

ByAuthor = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Work:
    """New posts by author, and rewrites: each one's `source`, its `author` and its `text`."""

    new: ByAuthor
    rewrites: pd.DataFrame


class Judge:
    """Its classifier learns from held-out posts alone, and from none that is rewritten."""

    def __init__(self, cast: Cast) -> None:
        cuts = {name: min(RESERVED, len(posts) // 3) for name, posts in cast.held_out.items()}
        self.cast = cast
        self.reserved = {name: posts[: cuts[name]] for name, posts in cast.held_out.items()}
        self.known = {name: posts[cuts[name] :] for name, posts in cast.held_out.items()}
        self.attributor = attributor_of(self.known, cast.seed)
        self.each = max(40, NEW_POSTS // len(cuts))
        self.training = [post for posts in cast.posts.values() for post in posts]
        reader = train_generator(self.training[:100], model=DEFAULT_MODEL, epochs=0)
        assert isinstance(reader, NeuralGenerator)
        self.loss = reader.loss

    def commission(self, stylist: Stylist, progress: Report, rewrites: int = REWRITES) -> Work:
        """New posts for every author, and real posts rewritten as another author."""
        names, new, rows = stylist.authors, {}, []
        for number, name in enumerate(names):
            progress(Progress("Writing new posts", 0.4 * number / len(names)))
            with suppress(NothingNew):
                new[name] = stylist.compose(name, self.each, self.cast.seed).posts
        usable = [
            [p for p in posts if len(p.split()) >= _FEWEST_WORDS and len(p) <= MAX_CHARACTERS]
            for posts in self.reserved.values()
        ]
        for number in range(rewrites):
            progress(Progress("Rewriting", 0.4 + 0.6 * number / rewrites))
            turn, by = divmod(number, len(names))
            author = names[(by + 1 + turn % (len(names) - 1)) % len(names)]
            for source in usable[by][turn : turn + 1]:
                text = ""  # where the model finds nothing to say, which counts as a miss
                with suppress(InputError):
                    text = stylist.rewrite(source, author, seed=self.cast.seed)
                rows.append((source, author, text))
        return Work(new, pd.DataFrame(rows, columns=["source", "author", "text"]))

    def of_work(self, work: Work) -> dict[str, float]:
        found = self.of_posts(work.new, self.training)
        if len(rewrites := work.rewrites):
            made = (rewrites["text"] != "").to_numpy()
            before, after = (embed(rewrites[side].tolist()) for side in ("source", "text"))
            said = self.attributor.label(rewrites["text"].tolist())["likely_author"]
            found["style_of_rewrites"] = float(np.mean(made & (said == rewrites["author"])))
            found["kept_meaning"] = np.mean(made * (before * after).sum(1))
        return found

    def of_real_posts(self) -> dict[str, float]:
        """The yardstick: as many training posts, which the judge never saw either."""
        posts = {name: own[: self.each] for name, own in self.cast.posts.items()}
        return self.of_posts(
            posts, [p for own in self.cast.posts.values() for p in own[self.each :]]
        )

    def of_posts(self, posts: ByAuthor, originals: Sequence[str]) -> dict[str, float]:
        """Means over the authors."""
        rows = [
            {
                "style_of_new_posts": np.mean(self.attributor.label(own)["likely_author"] == name),
                "type_token_ratio": distinct_share(tokenise(own).ids, WINDOW),
                "sentiment_error": abs(
                    compounds(own).mean() - compounds(self.cast.held_out[name]).mean()
                ),
            }
            for name, own in posts.items()
        ]
        if not (every := [post for own in posts.values() for post in own]):
            return {}
        copies = copying.sources(tokenise([*originals, *every]), len(originals))[len(originals) :]
        return {
            **{str(name): value for name, value in pd.DataFrame(rows).mean().items()},
            "perplexity": float(np.exp(self.loss(every))),
            "copy_rate": float(np.mean(copies >= 0)),
        }
