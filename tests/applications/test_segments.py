import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.metrics import adjusted_rand_score

from kmeans_teach import datasets, read_table, segment
from kmeans_teach.datasets.families import around


def test_a_european_export_needs_no_options(customers, kinds, tmp_path):
    customers.loc[[3, 50, 99], "income"] = np.nan
    customers = customers.assign(rate=0.1, remarks=np.nan)
    path = tmp_path / "kunden.csv"
    customers.to_csv(
        path, sep=";", decimal=",", index=False, encoding="cp1252", date_format="%d.%m.%Y"
    )
    result = segment(read_table(path))
    assert adjusted_rand_score(kinds, result.labels) == 1
    assert result.used == ["city", "gender", "age", "income", "spend"]
    assert list(result.skipped) == ["CustomerID", "name", "joined", "rate", "remarks"]
    assert result.profile.age.tolist() == pytest.approx([25, 45, 65], abs=1)
    assert "clusters are clear" in repr(result)
    assert "3 row(s) have missing cells" in repr(result)


def test_labels_line_up_and_the_table_is_untouched(customers, kinds):
    table = customers.astype({"age": object, "gender": "category"}).set_index("city", drop=False)
    table.iloc[7, 3:] = None
    table.iloc[8, 5], table.iloc[9, 6], table.iloc[10, 3] = "n/a", np.inf, " paris"
    before = table.copy()
    result = segment(table)
    pd.testing.assert_frame_equal(table, before)
    assert result.labels.index.equals(table.index)
    assert np.flatnonzero(result.labels.isna()).tolist() == [7]
    assert adjusted_rand_score(np.delete(kinds, 7), result.labels.dropna()) == 1
    assert result.table.city.nunique() == 3


@pytest.mark.parametrize(("slip", "note"), [(4500, "1 far-out"), (9999, "9999 looks like a code")])
def test_a_typing_slip_gets_no_segment(customers, kinds, slip, note):
    customers.loc[0, "age"] = slip
    result = segment(customers)
    assert result.k == 3
    assert adjusted_rand_score(kinds[1:], result.labels[1:]) == 1
    assert f"age: {note}" in repr(result)


def test_one_crowd_is_cut_into_slices_and_called_so():
    table = datasets.households()
    result = segment(table)
    assert (result.choice.k, 3 <= result.k <= 6) == (1, True)
    assert "slices of one crowd" in repr(result)
    assert result.profile.share.min() >= 0.05
    assert segment(table, k=1).labels.eq(0).all()
    result = segment(table, k=4, columns=["days_since_visit", "visits", "spend"])
    assert "no clear clusters" in repr(result)
    assert result.profile.share.min() > 0.1


def test_counts_and_categories_make_no_clusters():
    rng = np.random.default_rng(0)
    table = {"kids": rng.integers(3, size=900), "member": rng.random(900) < 0.5}
    wider = table | {"orders": rng.geometric(0.2, 900), "x": rng.normal(size=900)}
    assert segment(wider).choice.k == 1
    assert segment(table, k=2).k == 2
    assert "slices" in segment(table).verdict


def test_text_stays_text(customers, tmp_path):
    table = customers.rename(columns={"age": r"<b>$\x$"}).replace("Paris", "=1+1<i>")
    result = segment(table)
    assert "<i>" not in result._repr_html_()
    assert r"&lt;b&gt;$\x$" in result._repr_html_()
    assert result.plot().pixels().size
    path = result.save(tmp_path / "out.csv")
    assert ",=" not in path.read_text(encoding="utf-8")
    saved = read_table(path)
    assert saved.city.tolist() == table.city.tolist()
    assert saved.segment.tolist() == result.labels.tolist()


def test_saving_loses_nothing(customers, tmp_path):
    result, path = segment(customers), tmp_path / "mine.csv"
    path.write_text("precious")
    with pytest.raises(FileExistsError):
        result.save(path)
    assert path.read_text() == "precious"
    assert result.save(path, overwrite=True) == result.save(path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k": 0}, "whole number"),
        ({"columns": ["Age"]}, "no column 'Age'"),
        ({"columns": "name"}, "free text"),
    ],
)
def test_bad_requests(customers, options, cause):
    with pytest.raises(ValueError, match=cause):
        segment(customers, **options)


@pytest.fixture(params=range(3))
def plain(request):
    """Two columns with three plain groups, which are `index % 3`, and a generator."""
    rng = np.random.default_rng(request.param)
    points = np.tile([[20, 20], [50, 80], [80, 30]], (100, 1)) + rng.normal(0, 4, (300, 2))
    return pd.DataFrame(points, columns=["a", "b"]).round(1), rng


DISTRACTIONS = {
    "words that one group lacks": lambda t, r: t.assign(
        c=np.where(t.index % 3, r.choice(["x", "y"], 300), None)
    ),
    "amounts that one group lacks": lambda t, r: t.assign(
        c=np.where(t.index % 3, r.random(300), np.nan)
    ),
    "gaps everywhere": lambda t, r: pd.DataFrame(np.tile(t, 3) + r.normal(0, 4, (300, 6))).mask(
        r.random((300, 6)) < 0.15
    ),
    "a small count": lambda t, r: t[["a"]].assign(kids=r.integers(4, size=300)),
    "nearly one value": lambda t, r: t.assign(months=np.minimum(12, r.integers(6, 46, 300))),
    "coded categories": lambda t, r: t.assign(c=pd.Categorical(r.choice([1, 7, 50, 900], 300))),
    "identifiers": lambda t, r: t.assign(
        A=1000 + 10 * t.index,
        STUDENTID=7 * r.permutation(300),
        Dt=20240100 + r.integers(1, 29, 300),
    ),
    "lists": lambda t, r: t.assign(tags=[[i] for i in t.index]),
}


@pytest.mark.parametrize("name", DISTRACTIONS)
def test_distractions(plain, name):
    result = segment(DISTRACTIONS[name](*plain))
    assert result.k == 3
    assert adjusted_rand_score(result.labels.dropna().index % 3, result.labels.dropna()) > 0.95


def test_amounts_with_misleading_names_are_used(plain):
    table, rng = plain
    table["Revenue"], table["Orders #"] = rng.integers(12e6, 9e7, 300), rng.integers(40, size=300)
    table["Sales year to date"] = rng.uniform(2000, 9000, 300)
    assert segment(table, k=3).skipped == {}


def test_a_small_far_group_is_kept():
    rng = np.random.default_rng(0)
    result = segment({"spend": np.r_[rng.normal(100, 20, 490), rng.normal(5000, 200, 10)]})
    assert result.profile.rows.tolist() == [490, 10]


@pytest.mark.parametrize("seed", range(5))
def test_the_wines(seed):
    assert segment(datasets.wines().drop(columns="vine"), random_state=seed).k == 3


def test_saving_keeps_each_cell_as_it_was_given(customers, tmp_path):
    table = customers.astype({"age": object}).assign(agent=["07", "-7"] * (len(customers) // 2))
    table.loc[0, ["age", "city"]] = "ask Bob", table.city[0].upper()
    saved = pd.read_csv(segment(table, k=2).save(tmp_path / "out.csv"), dtype=str)
    for name in ("age", "city", "agent"):
        assert saved[name].tolist() == table[name].astype(str).tolist()


def test_measurements_are_not_taken_for_identifiers():
    rng = np.random.default_rng(0)
    table = {name: rng.permutation(900)[:60] for name in ("uric acid", "lipid", "movieid")}
    table |= {name: rng.integers(2e9, 9e9, 60) for name in ("revenue", "mobile")}
    table["age"] = 18 + rng.permutation(72)[:60]
    assert list(segment(table, k=2).skipped) == ["movieid", "mobile"]


def test_a_held_back_column_is_saved_and_not_used(customers, tmp_path):
    result = segment(customers, exclude="income")
    assert (result.skipped["income"], result.choice.k) == ("held back", result.k)
    assert "income" in read_table(result.save(tmp_path / "out.csv"))


def test_a_code_for_missing_captures_no_centre(customers, kinds):
    customers.loc[:11, "age"] = [-999] * 11 + [450]
    customers.loc[20, "spend"] = 999
    result = segment(customers.assign(spend=customers.spend.where(customers.index != 21, 1200)))
    assert adjusted_rand_score(kinds, result.labels) > 0.95
    assert [note for note in result.notes if "a code" in note] == [
        "age: -999 looks like a code, so 11 cell(s) count as missing."
    ]


def test_nines_among_real_losses_are_no_code():
    profit = np.r_[np.random.default_rng(0).normal(size=300), -99, -150, -400]
    assert "a code" not in repr(segment({"profit": profit}, k=2))


@pytest.mark.parametrize("seed", range(3))
def test_values_round_zero_get_no_false_valley(seed):
    rng = np.random.default_rng(seed)
    profit = np.r_[rng.normal(0, 100, 800), rng.normal(1500, 100, 200)]
    result = segment({"profit": profit, "age": rng.normal(45, 12, 1000).round()})
    assert sorted(result.profile.rows) == [200, 800]


def test_a_grid_of_25():
    X = around(8 * np.argwhere(np.ones((5, 5))), 30, np.random.default_rng(0))
    assert segment(X).k == 25


def test_the_order_of_the_rows_changes_no_label():
    table = datasets.households()[:600]
    shuffled = segment(table.sample(frac=1, random_state=1)).labels
    assert segment(table).labels.equals(shuffled.sort_index())


def test_codes_for_missing_are_guessed_or_given():
    rng = np.random.default_rng(0)
    level = np.where(rng.random(400) < 0.15, -200, rng.normal(50, 5, 400))
    table = {"level": level, "price": rng.choice([19, 29, 49, 149, 199, 999], 400)}
    result = segment(table, k=2)
    assert result.table.isna().sum().tolist() == [np.sum(level == -200), 0]
    assert "-200 looks like a code" in repr(result)
    assert segment(table, k=2, missing={"level": []}).table.level.min() == -200
    assert segment(table, k=2, missing=[-200, 999]).table.price.max() == 199


def test_amounts_whose_names_end_like_identifiers():
    rng = np.random.default_rng(0)
    names = ["salary_mid", "financial_aid", "lines_of_code"]
    assert segment({name: rng.permutation(90_000)[:200] for name in names}, k=2).used == names


@pytest.mark.parametrize(
    "scale", [["no", "unsure", "yes"], ["never", "seldom", "some", "often", "always"]]
)
def test_ordered_categories_are_like_their_ranks(scale):
    rng, top = np.random.default_rng(0), len(scale) - 1
    camps = np.repeat([0.15 * top, 0.85 * top], 150)[:, None]
    ranks = pd.DataFrame(rng.normal(camps, top / 6, (300, 6)).round().clip(0, top).astype(int))
    words = ranks.map(scale.__getitem__)
    expected = segment(ranks)
    assert expected.choice.k == 2
    for result in (
        segment(words.astype(pd.CategoricalDtype(scale, ordered=True))),
        segment(words, categories=dict.fromkeys(words, scale)),
    ):
        assert result.labels.equals(expected.labels)
        assert set(result.profile[0]) <= set(scale)
    with pytest.raises(ValueError, match=f"holds '{scale[0]}'"):
        segment(words, categories={0: scale[1:]})


def test_categories(customers):
    customers["genes"], customers["shop"] = ["AA", "Aa", "aa"] * 80, [3, 10, 7, 500] * 60
    customers.loc[:9, "city"] = "PARIS"
    names = set(segment(customers, k=3, categories=["shop"]).features)
    assert {"genes = AA", "genes = Aa", "genes = aa", "shop = 500", "city = Paris"} <= names
    assert "city = PARIS" not in names
    assert "city = PARIS" in segment(customers, k=3, categories="city").features


def test_a_strip_of_land_keeps_its_shape():
    rng = np.random.default_rng(0)
    table = {"Latitude": 60 + rng.random(500) / 2, "lon": 10 + rng.random(500) * 0.036}
    north, east = np.ptp(segment(table, k=4).features.to_numpy(), axis=0)
    assert north / east == pytest.approx(55.5 / 2, rel=0.05)


def test_the_verdict_agrees_with_the_choice():
    hump, verdicts = norm.ppf(np.linspace(0.005, 0.995, 100)), set()
    for apart in np.arange(2, 5, 0.2):
        result = segment({"x": np.r_[hump, hump + apart]})
        clear = result.choice.k > 1 and not result.choice.borderline
        assert ("are clear" in result.verdict) == clear
        assert ("borderline" in result.verdict) == result.choice.borderline
        verdicts.add((result.choice.k, result.choice.borderline))
    assert len(verdicts) == 4


def test_yes_and_no_alone_have_a_profile():
    answers = pd.DataFrame(np.random.default_rng(0).choice(["yes", "no"], (200, 3)))
    panel = segment(answers, k=2).plot().axes[1]
    assert [tick.get_text() for tick in panel.get_yticklabels()] == [
        "0 = yes",
        "1 = yes",
        "2 = yes",
    ]
    assert np.ptp([line.get_xdata() for line in panel.lines[:2]]) > 1


def test_next_month(customers, kinds):
    customers.loc[3, "income"] = np.nan
    result = segment(customers[:180], exclude="gender")
    assert result.predict(customers[:180]).equals(result.labels)
    later = customers[180:].drop(columns=["name", "gender"]).iloc[:, ::-1]
    later = later.assign(city=later.city.str.upper(), income=later.income.map("${:,.2f}".format))
    labels = result.predict(later)
    assert adjusted_rand_score(kinds, pd.concat([result.labels, labels])) == 1
    assert result.predict(later[-1:]).equals(labels[-1:])
    with pytest.warns(UserWarning, match="city: 60 cell.*Oslo"):
        assert result.predict(later.assign(city="Oslo")).equals(labels)
    with pytest.raises(ValueError, match="no column 'age'"):
        result.predict(later.drop(columns="age"))


def test_names_reach_everything(customers, tmp_path):
    result, names = segment(customers), ["Young", "$Middle$", "Old"]
    named, expected = result.named(names), [names[j] for j in segment(customers).labels]
    assert named.labels.tolist() == named.predict(customers).tolist() == expected
    assert pd.read_csv(named.save(tmp_path / "out.csv")).segment.tolist() == expected
    later = pd.read_csv(named.save(tmp_path / "later.csv", customers[:9]))
    assert later.segment.tolist() == expected[:9]
    assert list(named.shown().index) == [*named.profile.index, "all rows"] == [*names, "all rows"]
    assert [text.get_text() for text in named.plot().axes[1].get_legend().texts] == names
    assert list(result.profile.index) == [0, 1, 2]
    with pytest.raises(ValueError, match="3 different names"):
        result.named(["a", "b", "b"])


def test_the_profile_is_rounded(plain):
    table, rng = plain
    shown = segment(table.assign(b=table.b * 1234.5678, c=rng.normal(0.5, 0.01, 300)), k=3).shown()
    assert shown.b.str.fullmatch(r"[\d,]+").all()
    assert shown.c.str.fullmatch(r"0\.\d{1,4}").all()


def test_row_numbers_with_holes_are_no_measurement(tmp_path):
    noise = np.random.default_rng(0).normal(size=(600, 2))
    pd.DataFrame(noise, np.r_[1001:1901:3, 5001:5901:3], ["a", "b"]).to_csv(tmp_path / "a.csv")
    assert segment(read_table(tmp_path / "a.csv"), k=2).used == ["a", "b"]


def test_blanks_count_in_the_profile_and_a_tiny_segment_is_named(plain):
    table, _ = plain
    table["bags"], table["size"] = ["driver", None, None, "both"] * 75, ["S", "M", "m", "L"] * 75
    table.loc[:2, "a"] = 900, 905, 910
    result = segment(table, k=4, categories={"size": ["S", "M", "L"]})
    assert result.shown().loc["all rows", ["bags", "size"]].tolist() == ["(blank) (50%)", "M"]
    assert "has only 3 row(s)" in repr(result)
