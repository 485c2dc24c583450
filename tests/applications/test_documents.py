import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from kmeans_teach import cluster_documents, datasets

PETS = ["The cat purrs.", "a CAT, purring cat", "Dogs bark", "dogs bark and dig"]


def test_the_six_topics():
    corpus = datasets.factbook()
    results = [cluster_documents(corpus.text, 6, random_state=seed) for seed in range(3)]
    assert np.mean([adjusted_rand_score(corpus.topic, r.labels) for r in results]) > 0.9


def test_documents_without_words():
    result = cluster_documents(["", *PETS, "the and of", None, "42"], 2)
    assert np.flatnonzero(result.labels < 0).tolist() == [0, 5, 6, 7]
    assert sorted(map(set, result.top_terms), key=sorted) == [
        {"dogs", "bark", "dig"},
        {"cat", "purrs", "purring"},
    ]
    assert "4 more have no usable word" in repr(result)


def test_a_document_that_shares_no_word_is_not_placed():
    result = cluster_documents([*PETS * 15, "zebra", "re\u0301sume\u0301 cat", "résumé"], 2)
    assert np.flatnonzero(result.labels < 0).tolist() == [60]


def test_many_documents_stay_sparse():
    rng = np.random.default_rng(0)
    words = np.array(["".join(letters) for letters in rng.choice(list("bcdfgklmnp"), (20_000, 7))])
    topics = rng.integers(4, size=50_000)
    picks = 5000 * topics[:, None] + (5000 * rng.random((50_000, 12)) ** 3).astype(int)
    texts = [" ".join(row) for row in words[picks].tolist()]
    tracemalloc.start()
    labels, peak = cluster_documents(texts, 4).labels, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert adjusted_rand_score(topics, labels) > 0.95
    assert peak < 200e6  # a dense table would take 8 GB


@pytest.mark.parametrize(
    ("texts", "cause"),
    [("one text", "list of strings"), ([], "usable word"), (["cat"] * 5, "differ in their words")],
)
def test_bad_input(texts, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        cluster_documents(texts, 2)


def two_topics(first, second, shared=(), joiner=" "):
    rng = np.random.default_rng(0)
    texts = [
        joiner.join([*rng.choice(shared or [""], 4), *rng.choice(words.split(), 4)])
        for words in [first, second] * 40
    ]
    return texts, np.arange(80) % 2


def test_contractions_make_no_topics():
    texts, topics = two_topics("cat purr fur paw milk", "bank loan rate debt cash")
    openings = np.random.default_rng(1).choice(["I don't, I’ve ", "We'll, it isn't "], 80)
    result = cluster_documents([a * 3 + b for a, b in zip(openings, texts, strict=True)], 2)
    assert adjusted_rand_score(topics, result.labels) == 1
    assert sorted(map(len, result.top_terms)) == [5, 5]


def test_chinese_without_spaces():
    texts, topics = two_topics("足球 比赛 球员 冠军 教练", "银行 股票 市场 利率 投资", joiner="")
    assert adjusted_rand_score(topics, cluster_documents(texts, 2).labels) == 1


def test_spanish():
    texts, topics = two_topics("gato perro pelo leche", "banco deuda pago tasa", ["El", "la", "de"])
    result = cluster_documents(texts, 2)
    assert not {"el", "la"} & {word for words in result.top_terms for word in words[:4]}
    result = cluster_documents(texts, 2, stop_words=["el", "La", "de"])
    assert adjusted_rand_score(topics, result.labels) == 1
    assert sorted(map(len, result.top_terms)) == [4, 4]


def test_copies_of_three_texts():
    labels = cluster_documents(["red apple"] * 50 + ["blue sky"] * 30 + ["green grass"], 3).labels
    assert sorted(np.bincount(labels)) == [1, 30, 50]
