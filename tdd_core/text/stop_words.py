"""Words too common to say what a post is about."""

from stop_words import get_stop_words

from tdd_core.errors import InputError

# Function words only. Negations stay out of the list, because "not safe" is not "safe".
ENGLISH = frozenset(
    """
    a an the this that these those some any each every all both either other another such own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    will would shall should can could may might must
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
    she'll it's it'll they're they've they'd they'll that's there's here's what's who's let's im ive
    and or but so if then than because as while although though whether until since
    of in on at to for from by with about into onto over under up down out off through during
    before after between among against above below around via per
    again also just very too only even more most much once now rt s t u ur
    """.split()  # noqa: SIM905
)

# The languages that have a stop list, lemmas and stems alike.
LANGUAGES = {
    "english": "en", "danish": "da", "dutch": "nl", "finnish": "fi", "french": "fr",
    "german": "de", "hungarian": "hu", "italian": "it", "norwegian": "nb", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "spanish": "es", "swedish": "sv",
}  # fmt: skip


def for_language(language: str) -> tuple[str, ...]:
    """English has the list above; the others come from the stop-words package."""
    if language not in LANGUAGES:
        raise InputError(f"The language is one of {', '.join(LANGUAGES)}, not {language!r}.")
    words = ENGLISH if language == "english" else {*get_stop_words(language), "rt"}
    return tuple(sorted(word for word in words if " " not in word))
