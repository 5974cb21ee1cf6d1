import pandas as pd
import pytest


@pytest.fixture
def read_dates(read_file):
    def read(*dates, **options):
        return read_file("a.tsv", "text\tdate\n" + "".join(f"hi\t{d}\n" for d in dates), **options)

    return read


def days(corpus):
    return corpus.posts["time"].dt.strftime("%Y-%m-%d").fillna("").tolist()


@pytest.mark.parametrize(
    "spelling",
    [
        "2021-03-25 14:30",
        "2021-03-25T14:30:00.000Z",
        "2021-03-25T20:00:00+05:30",
        "2021-03-25 06:30:00 -0800",
        "2021-03-25 15:30:00+01",
        "2021/03/25 2:30 PM",
        "Thu Mar 25 14:30:00 +0000 2021",
        "Thu Mar 25 07:30:00 PDT 2021",
        "Thu, 25 Mar 2021 14:30:00 GMT",
        "Thu Mar 25 2021 15:30:00 GMT+0100 (Central European Time)",
        "Thursday, March 25th, 2021 at 3:30pm UTC+01",
        "March 25, 2021 at 02:30PM",
        "25-MAR-21 14:30",
        "25.03.2021 14:30:00",
        "3/25/21, 2:30\u202fp. m.",
        "2021年3月25日 14:30",
        "20210325143000",
        "20210325T143000Z",
        "1616682600",
        "1616682600.0",
        "1616682600000",
        "1616682600000000000",
        "44280.6041666667",
    ],
)
def test_every_spelling_gives_the_same_instant(read_dates, spelling):
    assert read_dates(spelling).posts["time"].tolist() == [pd.Timestamp("2021-03-25 14:30")]


def test_twelve_o_clock(read_dates):
    times = read_dates("2021-03-25 12:05 AM", "2021-03-25 12:05 PM").posts["time"]
    assert times.dt.hour.tolist() == [0, 12]


@pytest.mark.parametrize(
    ("last", "first_day"), [("25/03/2021", "2021-02-01"), ("03/25/2021", "2021-01-02")]
)
def test_the_last_of_many_dates_settles_the_order(read_dates, last, first_day):
    assert days(read_dates(*["01/02/2021"] * 6000, last)) == [first_day] * 6000 + ["2021-03-25"]


@pytest.mark.parametrize("dates", [["01/02/2021", "03/03/2021"], ["25/03/2021", "03/25/2021"]])
def test_unclear_dates_stay_text_and_ask(read_dates, dates):
    corpus = read_dates(*dates)
    assert corpus.posts.to_dict("list") == {"text": ["hi", "hi"], "date": dates}
    assert "time" not in corpus.roles
    (note,) = corpus.notes
    assert dates[0] in note
    assert "Choose day-first or month-first" in note


@pytest.mark.parametrize(("day_first", "day"), [(True, "2021-02-01"), (False, "2021-01-02")])
def test_the_choice_settles_only_what_is_unclear(read_dates, day_first, day):
    assert days(read_dates("01/02/2021", "2021-01-02", day_first=day_first)) == [day, "2021-01-02"]


def test_a_choice_that_the_dates_rule_out_is_overruled_in_words(read_dates):
    corpus = read_dates("01/02/2021", "25/03/2021", day_first=False)
    assert days(corpus) == ["2021-02-01", "2021-03-25"]
    assert corpus.notes == ("Dates were read day-first, as “25/03/2021” requires.",)


def test_bad_dates_are_counted_and_their_posts_kept(read_dates):
    corpus = read_dates("20210325", "2021-02-30", "March 3", "2021-03-25 27:00", "NA", "")
    assert days(corpus) == ["2021-03-25", "", "", "", "", ""]
    (note,) = corpus.notes
    assert "3 posts" in note
    assert "“2021-02-30”" in note


def test_an_unclear_zone_is_reported(read_dates):
    corpus = read_dates("2021-03-25 14:30 IST")
    assert corpus.posts["time"][0] == pd.Timestamp("2021-03-25 14:30")
    assert "“IST”" in corpus.notes[0]


def test_separate_date_and_time_columns_are_joined(read_file):
    corpus = read_file("a.csv", "date,time,tweet\n2021-03-25,14:30:00,hi\n2021-03-26,,ho\n")
    assert corpus.posts["time"].astype("str").tolist() == [
        "2021-03-25 14:30:00",
        "2021-03-26 00:00:00",
    ]


def test_an_accounts_age_is_not_the_time_of_its_post(read_file):
    assert read_file("a.csv", "text,user_created\nhi,2009-04-08\n").roles == {"text": "text"}
