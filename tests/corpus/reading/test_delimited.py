import pytest

from tdd_core.errors import InputError

TEXTS = ["prices up, again", "a calm day; for once", "no news | at all"]
ROWS = [["id", "text", "user"], *([str(n), text, "ann"] for n, text in enumerate(TEXTS))]


def saved(separator=",", end="\n", rows=ROWS, quote_all=False):
    def cell(text):
        return f'"{text}"' if quote_all or separator.strip(" ") in text else text

    return "".join(separator.join(map(cell, row)) + end for row in rows)


CLEAN = saved()
SPELLINGS = {
    "semicolons": saved(";"),
    "tabs": saved("\t"),
    "bars": saved("|"),
    "spaced": saved(", "),
    "crlf": saved(end="\r\n"),
    "cr": saved(end="\r"),
    "quoted": saved(quote_all=True),
    "space after the last quote": saved(end=" \n", quote_all=True),
    "trailing separator": saved(end=",\n"),
    "utf-16": CLEAN.encode("utf-16"),
    "byte-order mark": "\ufeff" + CLEAN,
    "excel hint": "sep=;\n" + saved(";"),
    "title": "Tweets\n\n" + CLEAN,
    "quoted title": '\ufeff"Export","",""\r\n' + saved(end="\r\n", quote_all=True),
    "details": "Exported by,ann,\nExported on,2021-03-25,\n" + CLEAN,
    "group names": "Details,,Values\n" + CLEAN,
    "empty rows": CLEAN.replace("\n1", "\n,,\n  \n1") + ",,\n\n",
    "totals": CLEAN + "Total,3,\n",
    "capitals": CLEAN.replace("id,text,user", "ID ,TEXT ,USER "),
    "reversed": saved(rows=[row[::-1] for row in ROWS]),
    "joined files": saved(rows=ROWS[:2]) + saved(rows=[ROWS[0], *ROWS[2:]]),
}


@pytest.mark.parametrize("name", ["posts.csv", "POSTS.TXT"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_posts(read_file, spelling, name):
    posts = read_file(name, SPELLINGS[spelling]).posts
    assert posts.to_dict("list") == {"text": TEXTS, "id": ["0", "1", "2"], "author": ["ann"] * 3}


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('id,text\n1,"two\n\nlines"\n2,"say ""hi"""\n', ["two\n\nlines", 'say "hi"']),
        ('id,text\n1,"open\n2,"a, b"\n3,last\n', ['"open', "a, b", "last"]),
        ('id,text\n1,fine\n2,"cut off', ["fine", '"cut off']),
        ('id,text,n\n1,"said "hi", twice",5\n', ['said "hi", twice']),
        ('id\ttext\n1\t"all quoted"\n2\t"half" quoted\n', ['"all quoted"', '"half" quoted']),
        ('id\ttext\n1\t"two\nlines"\n2\t"a ""b"""\n', ["two\nlines", 'a "b"']),
        ("id,text\n1,up, down, and up\n2,flat\n", ["up, down, and up", "flat"]),
        ("text\nup, down\nleft, right\n", ["up, down", "left, right"]),
        ("My posts\n\ntext\nup and down, again\n", ["up and down, again"]),
        ("up, down\nleft, right\n", ["up, down", "left, right"]),
        ("text\n  spaces kept \n007\n", ["  spaces kept ", "007"]),
        ('"text","n"\n"1","one",5\n"2","two",6\n', ["one", "two"]),
        ("1,post,the first of them\n2,post,the second of them\n", None),
        ('\ufeff"1","the first of them"\r\n"2","the second of them"\r\n', None),
        ("the first of them,ann\nthe second of them,bob\n", None),
        (
            "When,What did you think?\n2021-03-25,the first of them\n2021-03-26,the second of them",
            None,
        ),
    ],
)
def test_texts_stay_whole(read_file, content, texts):
    assert read_file("a.csv", content).texts == (
        texts or ["the first of them", "the second of them"]
    )


def test_each_skipped_row_is_counted_with_its_reason(read_file):
    corpus = read_file("a.csv", "Title\ntext,user\nok,ann\n,bob\n  ,cy\n,\na,b,c\nshort\n")
    assert corpus.texts == ["ok", "short"]
    assert set(corpus.notes) == {
        "Skipped 1 row above the column names.",
        "Skipped 2 rows with no text.",
        "Skipped 1 row with nothing in any cell.",
        "Skipped 1 row with more cells than there are columns (quotes may be missing).",
        "Kept 1 row with fewer cells than there are columns.",
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["great, tweet", "bad, post"],
        ["yes,1", "no,2"],
        ['"quoted"', '"open'],
        ["[deleted]", "{odd} post"],
        ["\tindented post", "\tanother one"],
        ["one\u2028post", "text"],
        ["Q1 EPS €0.85 Misses €0.94 ®™ 😀"],
        ["PAR1 is a protein"],
    ],
)
def test_pasted_text_is_one_post_a_line(read_file, lines):
    assert read_file("pasted.txt", "\n".join(lines)).texts == lines


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no posts"),
        (b"id,text\n1,\n", "holds no posts. Skipped 1 row with no text"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office file"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b"text\n\x81\x8d\xff\n", "encoding"),
        ("text\nno byte-order mark\n".encode("utf-16-le"), "encoding"),
        (b"a,b\n" + b'a","b\n' * 2000, "quotation marks do not pair up"),
    ],
    ids=range(8),
)
def test_an_unusable_file_is_refused_with_the_cause(read_file, content, cause):
    with pytest.raises(InputError, match=rf"^a\.csv: .*{cause}"):
        read_file("a.csv", content)
