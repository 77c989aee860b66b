import pytest

from torquewrench.lessons.class_list import read_class
from torquewrench.models import InputError

TWO = ["Zoë One", "李 明"]


def read(tmp_path, text, suffix=".csv", encoding="utf-8"):
    (path := tmp_path / f"class{suffix}").write_bytes(text.encode(encoding))
    return read_class(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë One\n李 明",
        "\r\nZoë   One\r\n\r\n李 明\r\n\r\n",
        "Monday, room 4,,\n,,\nNo.,Name,Email\n1,Zoë One,z@example.org\n,,\n2,李 明,\n",
        "sep=;\nSurname;First name;Year\nOne;Zoë;2\n明;李;1\n",
        "Name\tVorname\nOne\tZoë\n明\t李\n",
        "1,Zoë,One\n2,李,明\n",
        "Students,,\nNo,Legal Forename,Legal Surname\n1,Zoë,One\n2,李,明",
        "Student,Name,Role\n1001,Zoë One,Student\n1002,李 明,Student",
        "Name;Note\nZoë One;late, left-handed, new\n李 明;a, b",
        '"Student name"\n"Zoë One"\n"李 明"\n',
    ],
)
def test_a_class_file_opens_as_people_save_it(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding=encoding) == TWO


@pytest.mark.parametrize("text", ["Class 3B\n\nZoë One\n李 明", "Monday,\nZoë,One\n李,明"])
def test_a_title_with_no_headings_is_left_out_and_said(tmp_path, text):
    with pytest.warns(UserWarning, match="line 1: .* is taken for a title"):
        assert read(tmp_path, text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Zoë One\n李 明\nTotal",
        "Name,Mark\nZoë One,4\n李 明,5\nTotal students: 2,\nAverage,4.5",
        "No.,Name\n1,Zoë One\n2,李 明\nTOTAL,2",
        "1,Zoë One\n2,李 明\n2 learners,",
        "Name\nZoë One\nSubtotal 1\n李 明\nTotal 2\nPrinted 1 May\nPage 1 of 1",
    ],
)
def test_a_closing_total_is_left_out_and_said(tmp_path, text):
    with pytest.warns(UserWarning, match=r"line \d: .* is taken for a total"):
        assert read(tmp_path, text) == TWO


@pytest.mark.parametrize("name", ["Count Basie", "Jo Total", "Sum"])
def test_a_last_learner_is_no_total(tmp_path, name):
    assert read(tmp_path, f"Zoë One\n{name}") == ["Zoë One", name]


def test_in_a_plain_list_a_comma_or_a_quote_is_a_part_of_the_name(tmp_path):
    names = ["One, Zoë", '"Two" Learner', "Three"]
    assert read(tmp_path, "\n".join(names), ".txt") == names


def test_a_comma_under_a_lone_heading_is_a_part_of_the_name(tmp_path):
    assert read(tmp_path, "Name\nOne, Zoë\nOne, Al") == ["One, Zoë", "One, Al"]


def test_no_script_is_garbled_in_silence(tmp_path):
    names = ["Zoë\u200b One", "علی\u200cرضا"]
    assert read(tmp_path, "\n".join(names)) == names
    with pytest.raises(InputError, match=r"line 2: .* save it as UTF-8"):
        read(tmp_path, "Name\nУченик Один", encoding="cp1251")
    with pytest.raises(InputError, match=r"line 2: .* save it as UTF-8"):
        read(tmp_path, "Name\nLabuť Dva", encoding="cp1250")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name\nZoë One\n\nzoë  one", 'line 4: "zoë one" is on line 2 too'),
        ("Name\n\n", "has 0 names"),
        ("\n".join(f"Learner {n}" for n in range(201)), "has 201 names"),
        ("Zoë,One,Red\n李,明,Blue", "head the learners' column with Name"),
        ("Name\n" + "x" * 81, "line 2: write a name of 1 to 80"),
        ('Name\n"Zoë One\n李 明', "quotes are in pairs"),
        ("PK\x03\x04", "is a workbook"),
    ],
)
def test_one_that_cannot_be_used_names_the_cause(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, text)
