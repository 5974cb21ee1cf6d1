"""Getting ready for a lesson: the models, and what each page first shows of a data set."""

from collections.abc import Iterator

from tdd_core import hosting, lessons
from tdd_core.authors.attribution import DEFAULT_FEATURES, DEFAULT_MODELS
from tdd_core.generation.settings import WRITERS, Sampling, Training
from tdd_core.jobs.author_tasks import Attribute, CompareTopics, CompareWords, Profile
from tdd_core.jobs.data_tasks import Count
from tdd_core.jobs.finding_tasks import Locate
from tdd_core.jobs.learning_tasks import Classify, DropKeywords
from tdd_core.jobs.result_tasks import Generate, RunStudy
from tdd_core.jobs.sentiment_tasks import Score
from tdd_core.jobs.style_tasks import TrainMimic
from tdd_core.jobs.task import Task
from tdd_core.jobs.topic_tasks import Cluster, MapPosts, TrainVectors
from tdd_core.models.embedding import encoder_name
from tdd_core.restyling import Mimic
from tdd_core.sentiment.recipe import BASES
from tdd_core.sentiment.scorers import PRETRAINED
from tdd_core.store.datasets import open_dataset
from tdd_core.study import Plan
from tdd_core.views import Selection


def models(every: bool) -> dict[str, str]:
    """The kind of each model to download: the first of each kind that pages offer, or all."""
    usual = {"writer": WRITERS, "encoder": BASES, "scorer": PRETRAINED}
    chosen = {
        name: kind
        for kind, names in usual.items()
        for name in hosting.offered(kind, names)[: None if every else 1]
    }
    return {encoder_name(): "encoder"} | chosen if hosting.is_allowed(encoder_name()) else chosen


def download(name: str, kind: str) -> None:
    """By loading it, which fetches just the files that it needs and shows that they work."""
    from tdd_core.models.loading import load_causal, load_encoder

    if kind == "writer":
        load_causal(name)
    else:
        load_encoder(name, None, classifier=kind == "scorer")


def first_views(dataset: str) -> Iterator[tuple[str, Task]]:
    """Each page's name with a task that it starts by default. Do each before taking the next."""
    posts, whole = open_dataset(dataset).corpus.posts, Selection(dataset)
    yield from (("Explore", Count(dataset, n)) for n in (1, 2, 3))
    yield "Sentiment", Score(dataset)
    if "place" in posts:
        yield "Sentiment", Locate(dataset, "place")
    lesson = lessons.Lesson(dataset, lessons.first_target(dataset))
    yield from (("Classify", task) for task in (Classify(lesson), DropKeywords.of(lesson)))
    grouping = lessons.first_grouping(dataset)
    yield "Topics", Cluster(dataset, grouping)
    yield "Topics", MapPosts.of(Cluster(dataset, grouping))
    yield "Topics", TrainVectors(dataset, "skipgram")
    writers = hosting.offered("writer", WRITERS)
    if "author" in posts:
        yield from (("Authors", kind(dataset)) for kind in (CompareWords, Profile, CompareTopics))
        yield "Authors", Attribute(dataset, DEFAULT_FEATURES, DEFAULT_MODELS)
        if hosting.is_allowed(WRITERS[0]):
            yield "Restyle", TrainMimic(Mimic(dataset))
    trainings = [Training("markov"), Training("lstm"), *(Training("gpt2", w) for w in writers[:1])]
    for training in trainings:
        yield "Generate", Generate(whole, training, Sampling(aligned=True))
    yield "Study", RunStudy(Plan(dataset, "markov"))
