import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from kmeans_teach import datasets, detect_anomalies, read_table


@pytest.mark.parametrize("seed", range(5))
def test_the_shuttle(seed):
    table = datasets.shuttle()
    truth = table.pop("anomaly")
    assert roc_auc_score(truth, detect_anomalies(table, random_state=seed).scores) > 0.98


@pytest.mark.parametrize("k", [None, 2, 3, 5])
def test_an_outlier_that_captures_a_centre(k):
    x = np.r_[np.linspace(0, 1, 10), np.linspace(10, 11, 10), 1000][:, None]
    result = detect_anomalies(x, k=k)
    assert np.flatnonzero(result.is_anomaly).tolist() == [result.scores.argmax()] == [20]


def test_a_gang_and_a_wild_value_hide_nothing():
    X, _ = datasets.known_k("3 × 3 grid", 0)
    odd = [[1e9, 0], [7, 30], *[[40, 40]] * 6]
    flagged = detect_anomalies(np.vstack([X, odd]) * [1, 1e-6]).is_anomaly
    assert np.flatnonzero(flagged).tolist() == list(range(len(X), len(X) + 8))


@pytest.mark.parametrize("family", datasets.FAMILIES)
def test_clean_data_has_next_to_none(family):
    shares = [detect_anomalies(datasets.known_k(family, s)[0]).is_anomaly.mean() for s in range(4)]
    assert np.mean(shares) <= 0.02


def test_contamination_and_constant_data():
    X = np.random.default_rng(0).normal(size=(200, 2))
    assert detect_anomalies(X, contamination=0.05).is_anomaly.sum() == 10
    assert not detect_anomalies(np.full((50, 2), 0.1)).scores.any()
    with pytest.raises(ValueError, match=r"from 0 to 0\.5"):
        detect_anomalies(X, contamination=5)


@pytest.mark.parametrize("seed", range(3))
def test_small_tables_and_whole_numbers(seed):
    rng = np.random.default_rng(seed)
    few = detect_anomalies(np.r_[rng.normal(50, 5, 17), 500, 520, 480][:, None])
    assert few.is_anomaly[17:].all()
    between = np.vstack([rng.normal(0, 1, (20, 2)), rng.normal(50, 1, (20, 2)), [25, 25]])
    assert detect_anomalies(between).is_anomaly[-1]
    assert detect_anomalies(rng.poisson(0.3, (1000, 2))).is_anomaly.mean() < 0.005
    tied = np.r_[rng.normal(size=95), [50] * 5][:, None]
    assert detect_anomalies(tied, contamination=0.03).is_anomaly[95:].all()


def test_a_column_of_rare_counts_hides_nothing_in_the_others():
    X = np.c_[np.random.default_rng(0).normal(size=500), np.r_[np.zeros(497), 1, 1, 2]]
    flagged = detect_anomalies(np.r_[X, [[20, 0]]]).is_anomaly
    assert flagged[500]
    assert flagged[:497].mean() < 0.02


def test_constant_columns_change_nothing():
    x = np.random.default_rng(0).normal(size=(500, 1))
    wider = detect_anomalies(np.c_[x, np.ones((500, 3))])
    assert wider.is_anomaly.tolist() == detect_anomalies(x).is_anomaly.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_spikes_are_flagged_and_ordinary_yeses_are_not(seed):
    rng = np.random.default_rng(seed)
    X = np.c_[rng.poisson(0.5, 1000), rng.random((1000, 2)) < 0.1, np.zeros(1000)]
    X[:2, 3] = 500, 900
    flagged = detect_anomalies(X).is_anomaly
    assert flagged[:2].all()
    assert flagged.sum() <= 5


@pytest.mark.parametrize("seed", range(5))
def test_the_shuttle_is_flagged_by_default(seed):
    table = datasets.shuttle()
    truth = table.pop("anomaly")
    assert f1_score(truth, detect_anomalies(table, random_state=seed).is_anomaly) > 0.85


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_group_is_flagged_unless_it_is_called_common(seed):
    rng = np.random.default_rng(seed)
    coded = pd.Series(np.r_[rng.normal(20, 2, 950), [-999] * 50])
    gang = np.r_[rng.normal(size=(1000, 3)), rng.normal(50, 1, (35, 3))]
    for X, normal in [(coded, 950), (gang, 1000)]:
        flagged = detect_anomalies(X).is_anomaly
        assert flagged[normal:].all()
        assert flagged[:normal].mean() <= 0.02
        assert detect_anomalies(X, common=0.02).is_anomaly[normal:].mean() < 0.2


@pytest.mark.parametrize("d", [1, 2, 6])
def test_columns_that_are_mostly_zero_are_clean(d):
    rng = np.random.default_rng(d)
    X = (rng.random((1000, d)) < 0.1) * rng.lognormal(3, 0.5, (1000, d))
    assert detect_anomalies(X).is_anomaly.mean() <= 0.01


def test_a_table_as_it_is_read(customers, tmp_path):
    customers.loc[5, "age"], customers.loc[6, "income"] = 450, np.nan
    customers.drop(columns="spend").to_csv(path := tmp_path / "a.csv", sep=";", decimal=",")
    result = detect_anomalies(read_table(path))
    assert (result.scores.argmax(), result.is_anomaly[5], result.is_anomaly[6]) == (5, True, False)
    assert "Used: age, income." in repr(result)
    assert not detect_anomalies(read_table(path), exclude="age").is_anomaly[5]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rows", "columns"), [(70, slice(None)), (50, slice(None)), (80, 0)])
def test_a_far_group_is_rare_beside_the_whole_crowd_and_not_beside_its_slices(seed, rows, columns):
    X = np.random.default_rng(seed).normal(size=(1000, 5))
    X[:rows, columns] += 1000
    assert detect_anomalies(X, random_state=seed).is_anomaly[:rows].all()


def test_wide_tables_of_whole_numbers_are_clean():
    rng, shape = np.random.default_rng(0), (1000, 20)
    for X in rng.integers(1, 6, shape), rng.poisson(1, shape), rng.random(shape) < 0.025:
        assert detect_anomalies(X).is_anomaly.mean() <= 0.02
