"""Words too common to say what a post is about."""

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
