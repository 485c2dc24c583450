import numpy as np
import openpyxl
import pandas as pd
import pytest

from kmeans_teach import read_table
from kmeans_teach.applications.tables import parsing

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
CLEAN = (
    "id,city,age,income\n1,Zürich,30,1200.5\n2,Paris,41,52000.25\n3,Paris,52,-7.5\n4,Köln,63,900\n"
)
EUROPEAN = (
    "id;city;age;income\r\n1;Zürich;30;1.200,50 €\r\n2;Paris;41;52.000,25 €\r\n"
    "3;Paris;52;-7,50 €\r\n4;Köln;63;900,00 €\r\n"
)
EXPECTED = pd.DataFrame(
    {
        "id": [1, 2, 3, 4],
        "city": ["Zürich", "Paris", "Paris", "Köln"],
        "age": [30, 41, 52, 63],
        "income": [1200.5, 52000.25, -7.5, 900],
    }
)


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        EUROPEAN,
        "sep=;\n" + EUROPEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n").replace("2,P", ",,,,,\n2,P"),
        CLEAN.replace("52000.25", '"$52,000.25"').replace("-7.5", "(7.5)"),
        EUROPEAN.replace("52.000", "52\xa0000"),
        CLEAN.replace("3,Paris", "3, Paris "),
        "Customers, by city\nExported:,2024-01-05\n\n" + CLEAN + "\nSource: the shop\n",
        CLEAN + "Total,,186,54093.25\n",
        CLEAN + ",Summe,,54093.25\n",
        CLEAN + ",,186,54093.25\n",
        CLEAN + "Total,,186,54093.25\nAverage,,46.5,13523.31\n",
        CLEAN + "Total,all,186,54093.25\nClass average,all,46.5,13523.3\nMax,all,63,52000.25\n",
        CLEAN.replace("income\n", "income\nTotal,,186,54093.25\n"),
        CLEAN.replace("3,P", "North Total,,71,53200.75\n3,P") + "South Total,,115,892.5\n",
        CLEAN.replace(",", " "),
        CLEAN + "Mean,,46.5,13523.31\nStd dev,,14.2,25656.46\nCopyright 2024 Acme Ltd\n",
        CLEAN.replace("income\n", "income\n--,----,---,------\n"),
        CLEAN.replace("income\n", "income\n,,years,euros\n"),
        CLEAN.replace("3,P", "id,city,age,income\n3,P"),
    ],
)
def test_a_file_as_people_save_it(read, text):
    pd.testing.assert_frame_equal(read(text), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_encodings(read, encoding):
    pd.testing.assert_frame_equal(read(EUROPEAN, encoding), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "no such"])
def test_a_wrongly_named_encoding_is_refused(tmp_path, encoding):
    (path := tmp_path / "old.csv").write_bytes(CLEAN.encode("cp1252"))
    with pytest.raises(ValueError, match="name its encoding"):
        read_table(path, encoding=encoding)


def test_a_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    book.active.append(["Read me"])
    sheet = book.create_sheet("data")
    for row in [["Customers"], [], list(EXPECTED), *EXPECTED.to_numpy().tolist()]:
        sheet.append([None, *row])
    sheet.append([None, "Total", None, None, "=SUM(E4:E7)"])
    book.save(path)
    pd.testing.assert_frame_equal(read_table(path), EXPECTED)
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(ValueError, match="sheet='data'"):
        read_table(path)
    pd.testing.assert_frame_equal(read_table(path, sheet="data"), EXPECTED)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ValueError, match="cut short"):
        read_table(path)


@pytest.mark.parametrize("stray", ["n/a", "#DIV/0!", "unknown"])
def test_a_stray_cell_is_missing_and_reported(read, stray):
    with pytest.warns(UserWarning, match=f"age: 1 cell.*{stray}"):
        table = read(CLEAN.replace("41", stray))
    assert table.age.fillna(0).tolist() == [30, 0, 52, 63]


def test_an_ambiguous_number_is_not_guessed(read):
    text = "a;b\n1.200;3\n4.500;4\n"
    with pytest.raises(ValueError, match=r"could mean 1\.2 or 1200"):
        read(text)
    assert read(text, decimal=",").a.tolist() == [1200, 4500]
    assert read(text.replace(";4", ";4,5")).a.tolist() == [1200, 4500]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,25\n3,5\n", {"x": [1.5, 2.25, 3.5]}),
        ("1.5,2\n3,4\n", {"column 1": [1.5, 3], "column 2": [2, 4]}),
        (",a\n0,5\n1,7\n", {"column 1": [0, 1], "a": [5, 7]}),
        ("land,2019,2020\nA,1,2\nB,5,3\n", {"land": ["A", "B"], "2019": [1, 5], "2020": [2, 3]}),
        ("0,1\n5,2\n3,4\n", {"0": [5, 3], "1": [2, 4]}),
        ("shop,Jan-24\nA,1\nB,5\n", {"shop": ["A", "B"], "Jan-24": [1, 5]}),
        ("a,b,,c\nx,y,z,2001\n", {"a": ["x"], "b": ["y"], "column 3": ["z"], "c": [2001]}),
        ("w,area\n52 kg,NA\n60.5 kg,EU\n", {"w": [52, 60.5], "area": ["NA", "EU"]}),
        (
            "mark,n\nAverage,3\nGood,5\nPoor,9\n",
            {"mark": ["Average", "Good", "Poor"], "n": [3, 5, 9]},
        ),
        ("name,r\nA,−1\nB,−2\n✓,3\n", {"name": ["A", "B", "✓"], "r": [-1, -2, 3]}),
        ("full name\nAnn Lee\nBob Ray\n", {"full name": ["Ann Lee", "Bob Ray"]}),
        ("said\ngood\nbad\nok\n10\nmeh\n", {"said": ["good", "bad", "ok", "10", "meh"]}),
        ("agent,n\n007,1\n012,5\n", {"agent": ["007", "012"], "n": [1, 5]}),
        ("name n\nAnn 1\nBob 5\n", {"name": ["Ann", "Bob"], "n": [1, 5]}),
        ("Sales,2024 Q1,\nshop,NA,EU\nA,1,2\n", {"shop": ["A"], "NA": [1], "EU": [2]}),
        ("Lake,survey,\nsite,Na,K\nA,1,2\n", {"site": ["A"], "Na": [1], "K": [2]}),
        ("a,a\n1,2\n3,4\n", {"a": [1, 3], "a (2)": [2, 4]}),
        ("zip,n\n01234,1\n98765,5\n", {"zip": ["01234", "98765"], "n": [1, 5]}),
        ("firm,n\nBP,1\nEni,5\nTotal,9\n", {"firm": ["BP", "Eni", "Total"], "n": [1, 5, 9]}),
        ("d,n\n01/02/2024,1\n03/04/2024,5\n", {"d": ["01/02/2024", "03/04/2024"], "n": [1, 5]}),
        ("d\n13.02.2024\n01.04.2024\n", {"d": [*pd.to_datetime(["2024-02-13", "2024-04-01"])]}),
    ],
)
def test_small_layouts(read, text, expected):
    assert read(text).to_dict("list") == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a table"),
        (b'[{"a": 1}]', "not a table"),
        (CLEAN[:-8], "cut short"),
        (CLEAN.replace("2,Paris", '2,"Paris'), "row 3 opens a quote"),
        (CLEAN.replace("52000", "52,000"), "row 3 has 5 cells"),
    ],
)
def test_a_bad_file_gets_its_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "text",
    [
        ",city,n\nAnn,Paris,NA\nBob,Rome,2\nCy,Rome,3\nDi,Oslo,5\n",
        "name,age\nAnn,30\nBob,41\nCy,25\nMary Jane Smith,\n",
        "name,children\nA,0\nB,1\nC,0\nD,1\nE,0\nF,2\n",
        "name,age,city\nAnn,30,X\nBob,41,Y\nCy,25,Z\nMax,,Y\n",
        "name,age\nAnn,30\nBob,41\nMax,41\nDi,22\n",
    ],
)
def test_ordinary_rows_are_not_taken_for_titles_totals_or_footnotes(read, text):
    assert read(text).iloc[:, 0].tolist() == [line.split(",")[0] for line in text.splitlines()[1:]]


def test_a_total_that_does_not_add_up_is_reported(read):
    with pytest.warns(UserWarning, match="does not add up"):
        read(CLEAN + "Total,,5,5\n")


def test_a_footnote_is_reported(read):
    with pytest.warns(UserWarning, match="footnote: 'Source: the shop"):
        read(CLEAN + "Source: the shop\n")


def test_a_missing_or_huge_file(read, tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match="no file called"):
        read_table(tmp_path / "gone.csv")
    monkeypatch.setattr(parsing, "MOST_CELLS", 10)
    with pytest.raises(ValueError, match="limits are"):
        read(CLEAN)


def hips():
    rng = np.random.default_rng(0)
    procedures = rng.choice(["Total hip", "Total knee", "Spine"], 500)
    flags = (rng.random((500, 3)) < 0.2).astype(int)
    return pd.DataFrame(flags, procedures, list("abc")).to_csv(index_label="procedure")


@pytest.mark.parametrize(
    "text",
    [
        hips(),
        "spend\n5\n5\n10\n20\n10\n50\n",
        "name,spend\nA,5\nB,5\nC,10\nD,20\nE,10\nF,50\n",
        "title,pages\nEmma,474\nDune,412\nUlysses,730\nThe lord of the rings,\n",
        "yes,no\nno,no\nyes,no\nyes,yes\n",
        "name,age,city,\n"
        + "Ann,30,Paris,\n" * 30
        + "Zed,unknown,Rome,call back\n"
        + "Bo,4,Bern,\n" * 9,
        "weight\nNA\nNA\n70\n81\n64\n",
        "sample,400,410,420\nA,0.5,0.7,0.2\nB,0.4,0.9,0.1\n",
    ],
    ids=range(8),
)
def test_the_first_line_is_the_header_and_every_other_is_data(read, text):
    header, *rows = text.splitlines()
    table = read(text)
    assert (table.columns[0], len(table)) == (header.split(",")[0], len(rows))


@pytest.mark.parametrize("rows_above", [0, 1500])
@pytest.mark.parametrize(
    ("first", "second"),
    [('"Ann\t3\tx', '"Bob\t4\ty'), ("Ann\t\t3\tx", "Bob\t4\ty"), ("Ann\t\t3\t", "")],
)
def test_a_broken_row_is_named(read, rows_above, first, second):
    lines = ["name\tage\tcity", *["Cy\t5\tz"] * (rows_above + 1), first, second, "Di\t6\tz\n"]
    with pytest.raises(ValueError, match=f"row {rows_above + 3} "):
        read("\n".join(lines))


def test_odd_rows_that_can_be_read_are_reported(read):
    with pytest.warns(UserWarning, match="Row 3 may be several rows"):
        read(CLEAN.replace("Paris", '"'))
    with pytest.warns(UserWarning, match="row 3 has 3 cells"):
        read(CLEAN.replace("Paris,41", "41"))


def test_what_is_not_an_amount_stays_as_it_was_typed(read):
    columns = {
        "genes": ["AA", "Aa", "aa"],
        "rhesus": ["+", "-", "+"],
        "element": ["Na", "K", "Nan"],
        "boxes": ["1,2", "3", "2,3"],
        "paid": ["$10", "¥1500", "$12"],
        "id": ["1010", "1011A", "1012"],
        "phone": ["+447700900123", "+447700900456", "+447700900789"],
        "price": [9.5, 3, 4.25],
    }
    assert read(pd.DataFrame(columns).to_csv(index=False)).to_dict("list") == columns


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иван Ольга Москва Казань"),
        ("cp1250", "Łukasz Małgorzata Kraków Gdańsk"),
        ("gbk", "张伟 王芳 北京 上海"),
        ("cp1252", "José María Ann Núñez"),
    ],
)
def test_older_encodings_are_read_and_reported(read, encoding, names):
    text = "name,age\n" + "".join(f"{name},{len(name)}\n" for name in names.split() * 9)
    with pytest.warns(UserWarning, match="was read as"):
        assert read(text, encoding).name.tolist() == names.split() * 9


def test_hidden_sheets_percentages_and_errors(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for row in [["n", "rate"], *[[n, 0.12] for n in range(9)], [9, "#DIV/0!"]]:
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save(path)
    with pytest.warns(UserWarning, match="#DIV/0!"):
        assert read_table(path).rate[0] == 0.12


def test_each_guess_is_undone_by_one_argument(read):
    assert len(read(CLEAN + "Total,,186,54093.25\n", keep_rows=True)) == 5
    assert len(read("1,2,3\n5,1,2\n7,7,1\n", header_row=0)) == 3
    assert list(read("A,3,1\nB,5,2\nC,7,7\n", header_row=1)) == ["A", "3", "1"]
    assert list(read("a:b\n1:2\n3:4\n", separator=":")) == ["a", "b"]


def test_what_follows_the_first_rows_is_read_too(read):
    table = read("n;x;y\n" + "1;2;3\n" * 1500 + "7A;2,5;n/a\n")
    assert table.iloc[-1].fillna(0).tolist() == ["7A", 2.5, 0]
    with pytest.raises(ValueError, match="could mean"):
        read("n;x\n" + "1;2\n" * 1500 + "7;2.500\n")


PEOPLE = "name,age,spend\nA,30,100\nB,40,200\nC,50,330\nD,60,410\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (PEOPLE + "Average,45,260\nSource: CRM,,\n", ["A", "B", "C", "D", "Source: CRM"]),
        ("Customer report,,Printed 4 Jan\n\n" + PEOPLE, [*"ABCD"]),
        (PEOPLE.replace("A,30,100", "Ann,unknown,tbc"), ["Ann", *"BCD"]),
        ("name\n\nNA\n70\n81\n", [0, 70, 81]),
        ("name,b\nA,2\nB,4\nC,9\nMean,5\n", [*"ABC"]),
    ],
)
def test_which_rows_are_data(read, text, rows):
    assert read(text).name.fillna(0).tolist() == rows


def test_doubtful_numbers_are_reported_or_left_as_text(read):
    with pytest.warns(UserWarning, match=r"lat: 48\.137 was read with decimal=','"):
        read("name;preis;lat\nA;8,50;48.137\nB;9,25;52.520\n")
    with pytest.warns(UserWarning, match="age stays as text.*'7O'"):
        read("age\n" + "30\n41\n" * 9 + "7O\n")
    table = read("rate,lon\n8%,8.2W\n0.09,9.1W\n12%,7.5W\n")
    assert table.to_dict("list") == {"rate": ["8%", "0.09", "12%"], "lon": ["8.2W", "9.1W", "7.5W"]}
