"""Tables saved by R's rtweet package."""

from tdd_core.corpus.reading.table import Table


def mend_rtweet(table: Table) -> Table:
    """Take off the x that shields ids from spreadsheets, and mark retweets as X does."""
    frame = table.frame
    if not {"status_id", "screen_name", "text"} <= set(frame):
        return table
    for name in frame.columns:
        if name.endswith("_id"):
            frame[name] = frame[name].str.replace(r"^x(\d+)$", r"\1", regex=True)
    if {"is_retweet", "retweet_screen_name"} <= set(frame):
        bare = (frame["is_retweet"].str.upper() == "TRUE") & ~frame["text"].str.startswith("RT @")
        marked = "RT @" + frame["retweet_screen_name"] + ": " + frame["text"]
        frame["text"] = frame["text"].mask(bare & marked.notna(), marked)
    return table
