"""Posts in which every text, name and heading holds Markdown, HTML, LaTeX and a formula."""

MARKUP = (
    '=1+1 **probe** ![x](probe.png) <img src="probe.png"> <a href="probe">y</a> $probe$ :red[z]'
)


def marked_up(sample):
    posts = sample.posts[sample.posts["author"].isin(sample.posts["author"].unique()[:2])]
    posts = posts.groupby("author").head(110)
    changed = {name: posts[name] + " " + MARKUP for name in ("text", "author", "topic")}
    return posts.assign(**changed, **{MARKUP: posts["topic"]}).reset_index(drop=True)
