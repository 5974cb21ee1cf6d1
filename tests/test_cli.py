import json
import sys

import pytest

import tdd_core as tdd
from tdd_core.cli import main
from tdd_core.paths import ASSETS
from tdd_core.results import RESULTS

SAMPLE = ASSETS / "sample.csv"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def command(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["tdd-studio", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command


def test_read_prints_json_lines(run):
    code, out, _ = run("read", SAMPLE)
    assert code == 0
    assert [json.loads(line)["text"] for line in out.splitlines()] == tdd.read(SAMPLE).texts
    assert len(json.loads(run("read", SAMPLE, "--json")[1])["posts"]) == 1200


def test_compare_prints_valid_json_and_stores_the_result(run):
    found = json.loads(run("compare", SAMPLE, SAMPLE, "--json")[1], parse_constant=pytest.fail)
    assert (found["verdict"], found["kl_tdc"], found["b_to_g"]) == ("copied", 0, None)
    assert found["link"].split("=")[1] in RESULTS


def test_generate_marks_its_posts_and_a_saved_generator_writes_them_again(run, tmp_path):
    options = ["--method", "markov", "--subset", "topic=market", "--count", 80]
    code, out, _ = run("generate", SAMPLE, *options, "--out", "new.csv", "--save", "kept")
    written = tdd.read(tmp_path / "new.csv")
    assert (code, len(written), "KL-TDC" in out) == (0, 80, True)
    assert set(written.posts["machine_written"]) == {"True"}
    again = json.loads(run("generate", "--load", "kept", "--count", 80, "--json")[1])
    assert [post["text"] for post in again["posts"]] == written.texts
    assert again["originals"] == 480
    assert list(again["modes"]) == ["aligned", "plain"]
    plain = json.loads(run("generate", "--load", "kept", "--count", 80, "--plain", "--json")[1])
    assert plain["modes"]["plain"]["kl_tdc"] == plain["kl_tdc"] != again["kl_tdc"]


def test_the_scoreboard_sets_every_method_beside_real_posts(run, tiny_model):
    options = [SAMPLE, "--subset", "topic=market", "--effort", "quick", "--model", tiny_model()]
    board = json.loads(run("scoreboard", *options, "--json")[1])
    rows = {row.pop("method"): row for row in board["rows"]}
    assert (board["posts"], len(rows)) == (60, 8)
    real, noise = rows.pop("Real posts"), rows["GPT-2, not fine-tuned"]
    assert real["auc"] < 0.65 < 0.9 < noise["auc"]
    assert noise["meaning_overlap"] < 0.5 < real["meaning_overlap"]
    assert all(row.pop("kl_tdc_pairs") is None for row in rows.values())  # too few posts
    assert all(None not in row.values() and row["seconds"] > 0 for row in rows.values())
    assert "Hardest to tell from real posts" in run("scoreboard", *options)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["read", "missing.csv"], "cannot be opened"),
        (["read", SAMPLE, "--text-column", "nope"], "no column"),
        (["compare", SAMPLE, SAMPLE, "--k", 0], "at least 2"),
        (["compare", SAMPLE, SAMPLE, "--k", "many"], "--k"),
        (["generate"], "either files"),
        (["generate", SAMPLE, "--out", SAMPLE], "exists already"),
        (["generate", SAMPLE, "--subset", "x"], "no subset"),
        (["scoreboard", SAMPLE, "--subset", "topic=none"], "needs 500 posts"),
        (["generate", "--load", "nowhere"], "missing or damaged"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, arguments, message):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_model_is_trained_on_a_column_and_then_scores_a_file(run, tmp_path, sample):
    moods = sample.posts["topic"].map({"vaccine": "4 -1", "market": "1 -3"})
    sample.posts.assign(Strengths=moods).to_csv(tmp_path / "rated.csv", index=False)
    train = ("train-sentiment", "rated.csv", "--method", "words", "--labels")
    assert "no column 'other'" in run(*train, "other")[2]
    code, out, _ = run(*train, "Strengths", "--save", "model", "--json")
    assert (code, json.loads(out)["scores"][0]["model"]) == (0, "Words model")
    out = run("sentiment", SAMPLE, "--scorer", "model", "--out", "scored.csv", "--json")[1]
    assert json.loads(out)["positive"] > 0.4
    assert "negative_strength" in tdd.read(tmp_path / "scored.csv").posts


def test_authors_are_compared_and_imitated(run, sample, tmp_path):
    found = json.loads(run("authors", SAMPLE, "--json")[1])
    assert len(found["likeness"]) == 12
    assert found["attribution"][0]["weighted_f1"] > 0.5
    sample.posts.head(300).to_csv(tmp_path / "few.csv", index=False)
    restyle = ("restyle", "few.csv", "--author-column", "topic", "--method", "lstm", "--author")
    assert "Choose from market, vaccine" in run(*restyle, "nobody")[2]
    posts = json.loads(run(*restyle, "market", "--count", 3, "--json")[1])["posts"]
    assert [post["machine_written"] for post in posts] == [True] * 3


def test_a_command_says_what_it_dropped_and_takes_the_files_own_column_names(run, tmp_path):
    rows = [f"post {number % 30} is here,a" for number in range(40)]
    (tmp_path / "a.csv").write_text("\n".join(["text,category", *rows]))
    assert "Drop duplicates: 10 posts." in run("sentiment", "a.csv")[2]
    options = ["--method", "markov", "--plain", "--count", 5, "--subset", "category=A"]
    assert run("generate", "a.csv", *options)[0] == 0
