import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

import tdd_core as tdd
from tdd_core.learning.vectors import ALGORITHMS

WORDS = {
    "King": [1, 0, 1],
    "queen": [0, 1, 1],
    "man": [1, 0, 0],
    "woman": [0, 1, 0],
    "king": [9, 9, 9],
    "throne": [0.1, 0.1, 1],
}


@pytest.fixture
def theirs():
    vectors = KeyedVectors(3)
    vectors.add_vectors(list(WORDS), list(WORDS.values()))
    return vectors


@pytest.mark.parametrize(
    ("name", "how"),
    [("glove.txt", {"write_header": False}), ("w.vec", {}), ("w.BIN", {"binary": True})],
)
def test_each_file_format_gives_gensims_answers(tmp_path, theirs, name, how):
    theirs.save_word2vec_format(tmp_path / name, **how)
    vectors = tdd.read_word_vectors(tmp_path / name)
    assert vectors.words.to_list() == ["king", "queen", "man", "woman", "throne"]
    expected = dict(theirs.most_similar(["King", "woman"], ["man"]))["queen"]
    assert vectors.analogy("man", "King", "woman").iloc[0].tolist() == [
        "queen",
        pytest.approx(expected, abs=1e-6),
    ]
    with pytest.raises(tdd.InputError, match="no vector for “jester”"):
        vectors.nearest("jester")


def test_fasttexts_own_format_is_read(tmp_path):
    model = FastText([["cat", "dog", "owl"]] * 9, vector_size=8, bucket=50, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    nearest = tdd.read_word_vectors(tmp_path / "model.bin").nearest("cat")
    assert nearest["similarity"][0] == pytest.approx(model.wv.most_similar("cat")[0][1], abs=1e-5)


@pytest.mark.parametrize(
    "data", [b"", b"text,id\nhello there,1\n", b"9 3\na 1 2 3\n", b"\xff" * 99]
)
def test_other_files_are_refused(tmp_path, data):
    (tmp_path / "file.txt").write_bytes(data)
    with pytest.raises(tdd.InputError, match="could not be read as word vectors"):
        tdd.read_word_vectors(tmp_path / "file.txt")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_words_that_are_used_together_lie_together(algorithm):
    rng, groups = np.random.default_rng(0), [[f"{c}{n}" for n in range(30)] for c in "ab"]
    posts = [" ".join(rng.choice(groups[n % 2], 8)) for n in range(600)]
    vectors = tdd.train_word_vectors(posts, algorithm)
    assert set(vectors.nearest("a1")["term"]) < set(groups[0])
