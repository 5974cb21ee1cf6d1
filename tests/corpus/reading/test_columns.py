import io

import pandas as pd
import pytest

from tdd_core.corpus.reading import Upload, read
from tdd_core.errors import InputError

TABLE = "Sentiment,User Name,text,title,Country,n\nup,ann,hello there,a title,Peru,007\n"


def test_roles_come_first_and_the_rest_stay_strings(read_file):
    corpus = read_file("a.csv", TABLE)
    assert list(corpus.posts) == ["text", "author", "place", "label", "title", "n"]
    assert list(corpus.roles.values()) == ["text", "User Name", "Country", "Sentiment"]
    assert corpus.posts["n"].tolist() == ["007"]


def test_every_offered_column_can_be_chosen(read_file):
    corpus = read_file("a.csv", TABLE, text_column="TITLE", place_column="")
    assert corpus.texts == ["a title"]
    assert list(corpus.posts) == ["text", "author", "label", "text (original)", "Country", "n"]
    assert read_file("a.csv", TABLE, text_column="text (original)").texts == ["hello there"]


def test_an_unknown_choice_lists_the_columns(read_file):
    with pytest.raises(InputError, match=r"no column “body”.*“Sentiment”, “User Name”"):
        read_file("a.csv", TABLE, text_column="body")


def test_a_table_without_text_lists_the_columns(read_file):
    with pytest.raises(InputError, match="The columns are “who”, “town”, “price”"):
        read_file("a.csv", "who,town,price\nAnn Lee,New York,3\nBo Yi,Lima,4\n")


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text,full_text\ncut…,cut no more\nshort,\n", ["cut no more", "short"]),
        ("comments,title\n12,rates rise once more\n", ["rates rise once more"]),
        ("n,内容\n1,今天天气真的很好\n", ["今天天气真的很好"]),
        ("user_bio,x\nI like a great many things,rates rise again\n", ["rates rise again"]),
    ],
)
def test_the_text_column_is_guessed(read_file, content, texts):
    assert read_file("a.csv", content).texts == texts


def test_repeated_and_missing_names_still_make_a_parquet_file(read_file):
    posts = read_file("a.csv", "text,n,n,,time\nhi,1,2,3,soon\n").posts
    assert list(posts) == ["text", "n", "n (2)", "column 4", "time (original)"]
    pd.testing.assert_frame_equal(pd.read_parquet(io.BytesIO(posts.to_parquet())), posts)


def test_labels_get_one_spelling(read_file):
    posts = read_file("a.csv", "text,label\na,good\nb, Good. \nc,good\nd,\n").posts
    assert posts["label"].fillna("").tolist() == ["good", "good", "good", ""]


@pytest.mark.parametrize(("other", "place"), [("Peru", ""), ("PE", "NA")])
def test_na_is_a_place_only_among_country_codes(read_file, other, place):
    posts = read_file("a.csv", f"text,country\na,NA\nb,{other}\n").posts
    assert posts["place"].fillna("").tolist() == [place, other]


def test_ids_that_a_spreadsheet_rounded_are_reported(read_file):
    assert "“1.4E+18”" in read_file("a.csv", "id,text\n1.4E+18,hi\n").notes[0]


def test_ids_saved_as_floats_and_accents_saved_apart(read_file):
    posts = read_file("a.csv", "id,text,user\n101.0,a,Zoe\u0308\n,b,Zoë\n").posts
    assert posts["id"][0] == "101"
    assert posts["author"].tolist() == ["Zoë", "Zoë"]


def test_rtweet_ids_and_retweets(read_file):
    header = "status_id,screen_name,text,is_retweet,retweet_screen_name\n"
    posts = read_file("a.csv", header + "x12,ann,whole,TRUE,bob\nx13,ann,own,FALSE,NA\n").posts
    assert posts["text"].tolist() == ["RT @bob: whole", "own"]
    assert posts["id"].tolist() == ["12", "13"]


def test_several_files_become_one_corpus():
    files = [
        Upload("a.csv", b"tweet,file\none,x\n,y\n"),
        Upload("b.jsonl", b'{"text": "two", "date": "2021-03-25"}'),
        Upload("a.csv", b"tweet\nthree\n"),
    ]
    corpus = read(files, text_column="tweet")
    assert corpus.texts == ["one", "two", "three"]
    assert list(corpus.posts) == ["text", "time", "file", "file (original)"]
    assert corpus.posts["file"].tolist() == ["a.csv", "b.jsonl", "a.csv (2)"]
    assert corpus.posts["time"].notna().tolist() == [False, True, False]
    assert corpus.notes == (
        "a.csv: Skipped 1 row with no text.",
        "b.jsonl: There is no column “tweet”, so “text” is the text.",
    )


def test_a_bad_file_among_several_is_named():
    with pytest.raises(InputError, match=r"^b\.csv: The file holds no posts"):
        read([Upload("a.txt", b"hi"), Upload("b.csv", b"")])


@pytest.mark.parametrize("source", ["no such file.csv", ".", "a\0b", [], None, b"text", [3]])
def test_what_is_no_file_is_refused(source):
    with pytest.raises(InputError, match="file"):
        read(source)


def test_a_topic_column_is_found_in_any_case_and_tidied(read_file):
    corpus = read_file(
        "a.csv", "Text,Topic\nsore arm,vaccine\nmy jab, Vaccine \nall done,vaccine\n"
    )
    assert corpus.posts["topic"].tolist() == ["vaccine"] * 3


@pytest.mark.parametrize("code", ["https://example.org/p/a", "Cx81q"])
def test_links_and_codes_are_not_the_text_where_there_is_another(read_file, code):
    assert read_file("a.csv", f"post,caption\n{code},a lovely day").texts == ["a lovely day"]
    assert read_file("a.csv", f"text,caption\n{code},a lovely day").texts == [code]


def test_labels_get_one_spelling_across_files(read_file, zipped):
    files = {"a.csv": "text,label\na,Good\nb,Good", "b.csv": "text,label\nc,good"}
    assert read_file("both.zip", zipped(files)).posts["label"].tolist() == ["Good"] * 3
