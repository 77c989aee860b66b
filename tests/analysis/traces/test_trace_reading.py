import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from torquewrench.analysis.traces import reading
from torquewrench.analysis.traces.reading import read_trace
from torquewrench.models import InputError

ANGLES = np.arange(900.0, 1300.0, 2.5)
TORQUES = np.clip((ANGLES - 1100) * 1.25, 0.5, 180.0)
HEADER = "angle_deg,torque_Nm\n"


def rows(form="{a},{t}", angles=ANGLES, torques=TORQUES):
    pairs = enumerate(zip(angles.tolist(), torques.tolist(), strict=True))
    return "".join(form.format(a=a, t=t, n=n) + "\n" for n, (a, t) in pairs)


def with_row(row, at=50):
    lines = rows().splitlines(keepends=True)
    return HEADER + "".join([*lines[:at], row + "\n", *lines[at:]])


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **flags):
        (tmp_path / "rig.csv").write_bytes(text.encode(encoding))
        return read_trace(tmp_path / "rig.csv", **flags)

    return read


def assert_whole(trace):
    assert trace.angle_deg == pytest.approx(ANGLES, rel=1e-6)
    assert trace.torque_nm == pytest.approx(TORQUES, rel=1e-6)


SWAPPED = str.maketrans(".,", ",.")
PICKS = "Test 7\n\nYield;Torque1(Nm);Angle 1(Deg)\n1;150.2;1220\n\n"
ORDINARY = {
    "plain": HEADER + rows(),
    "other order and case": "N,TORQUE [N·m],Status,ANGLE [°]\n" + rows("{n},{t},OK,{a}"),
    "rig": PICKS + "Time;Torque1;Angle 1\nSec;Nm;Deg\n" + rows("{n};{t:E};{a}"),
    "german": "Drehwinkel (°);Drehmoment (Nm)\n" + rows("{a};{t}").translate(SWAPPED),
    "german thousands": "Winkel/°;Moment/Nm\n" + rows("{a:,.2f};{t}").translate(SWAPPED),
    "quoted decimal commas": HEADER + rows('"{a}","{t}"').replace(".", ","),
    "quoted thousands": HEADER + rows('"{a:,.1f}",{t}'),
    "spaced thousands": "angle deg;torque Nm\n" + rows("{a:,.1f};{t}").replace(",", "\u202f"),
    "tabs": "When\tAngleDeg\tTorqueNm\n" + rows("2024-03-01 10:00:00\t{a}\t{t}"),
    "bars": "| Angle (deg) | Torque (Nm) |\n|---|---|\n" + rows("| {a} | {t} |"),
    "lined up": "Run time    Angle (deg)    Torque (N m)\n" + rows("{n:8} {a:12} {t:12}"),
    "numpy": "# angle_deg torque_Nm\n" + rows("{a:.18e} {t:.18e}"),
    "spaces after commas": "angle (deg), torque (Nm),\n" + rows("{a}, {t},"),
    "symbols": "φ;M\n[°];[Nm]\n" + rows("{a};{t}"),
    "units above": "Angle unit: deg\nTorque unit: Nm\nangle,torque\n" + rows(),
    "imperial": "angle (rad),torque (lbf·ft)\n"
    + rows(angles=np.radians(ANGLES), torques=TORQUES / 1.3558179483),
    "inch-pounds": "angle (deg),torque in-lbs\n" + rows(torques=TORQUES / 0.112984829),
    "left-hand": HEADER + rows(angles=-ANGLES, torques=-TORQUES),
    "angle counts down": HEADER + rows(angles=-ANGLES),
    "empty rows": "Title,\n,\n" + HEADER + rows("{a},{t}\n\n,"),
    "header on each page": with_row(HEADER),
    "footer": HEADER + rows() + "Mean,99\nEnd of test\n",
    "labelled totals": "N,angle_deg,torque_Nm\n" + rows("{n},{a},{t}") + "Total,1400,170\n",
    "bare totals": HEADER + rows() + f"{ANGLES.sum()},{TORQUES.sum()}\n",
    "other torques": "Angle (deg),Target torque (Nm),Torque rate (Nm/deg),Torque (Nm),Temp (°C)\n"
    + rows("{a},135,1.25,{t},21"),
    "unloading": HEADER + rows() + "1297.4,120\n1296,60\n1295,0\n",
    "unloading while turning": HEADER + rows() + "1297.6,150\n1297.8,100\n1298,40\n1299,0\n",
    "ratchet stroke": with_row("1197.4,60\n1197,0\n1197.3,70", at=120),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_files_read_the_same(read, name):
    assert_whole(read(ORDINARY[name]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_newlines(read, encoding, newline):
    assert_whole(read(ORDINARY["other order and case"].replace("\n", newline), encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("padding", ["\x1a", "\0" * 512])
def test_a_logger_may_pad_the_end_of_its_file(read, encoding, padding):
    assert_whole(read("Winkel [°],Moment [N·m]\n" + rows() + padding, encoding))


def test_angles_may_start_below_zero(read):
    assert read(HEADER + rows(angles=ANGLES - 1150)).angle_deg == pytest.approx(ANGLES - 1150)


@pytest.mark.parametrize(
    ("text", "cause", "flags"),
    [
        ("angle_deg,torque\n" + rows(), 'line 1: "torque" has no unit', {"torque_unit": "Nm"}),
        ("angle,torque_Nm\n" + rows(), '"angle" has no unit', {"angle_unit": "deg"}),
        ("angle_deg,torque (0.1 Nm)\n" + rows(), "no unit", {"torque_unit": "Nm"}),
        (HEADER + "deg,lbf-ft\n" + rows(), "both", {"torque_unit": "Nm"}),
        (
            "angle_deg,Torque 1 (Nm),Torque 2 (Nm)\n" + rows("{a},7,{t}"),
            '2 "Torque 1 (Nm)", 3 "Torque 2 (Nm)"',
            {"torque_column": "torque 2"},
        ),
        ("angle_deg,ch4\n" + rows(), '2 "ch4"', {"torque_column": "2", "torque_unit": "Nm"}),
        (
            rows("{t},{a}"),
            "no header",
            {"angle_column": "2", "torque_column": "1", "angle_unit": "°", "torque_unit": "Nm"},
        ),
    ],
)
def test_an_ambiguity_names_its_cause_and_the_flag_that_settles_it(read, text, cause, flags):
    with pytest.raises(InputError) as caught:
        read(text)
    assert cause in str(caught.value)
    assert "--" + next(iter(flags)).replace("_", "-") in str(caught.value)
    assert_whole(read(text, **flags))


def test_a_mark_that_may_group_thousands_is_not_guessed(read):
    text = "angle_deg;torque_Nm\n" + rows("{a:,.0f};{t:.0f}", angles=ANGLES * 2 - 1000)
    with pytest.raises(InputError, match=r'line 42: "1,000" is ambiguous: give --decimal'):
        read(text)
    assert read(text, decimal="point").angle_deg == pytest.approx(ANGLES * 2 - 1000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_row("1024,#REF!"), 'line 52: "#REF!" is not a number'),
        (with_row("1024,1e999"), 'line 52: "1e999" is too large'),
        (with_row("1024,1.2.3"), "line 52.*two decimal marks"),
        (with_row('1024,"0,5"'), "one way"),
        (HEADER + rows().replace(".", ","), "line 2: it has 4 cells"),
        (HEADER + rows(angles=ANGLES[::-1], torques=TORQUES[::-1]), "last first"),
        (HEADER + rows(torques=np.random.default_rng(0).permutation(TORQUES)), "order"),
        (HEADER + rows("{a},5"), "torque never changes"),
        (HEADER + "1,2\n2,3\n", "at least 10"),
        ("Results\n", "no rows of numbers"),
        ("PK\x03\x04", "workbook"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (with_row("1024,NaN"), "from line 52"),
        (with_row("1024,9999"), "spike"),
        (HEADER + rows(angles=np.where(ANGLES < 1150, ANGLES, ANGLES - 1150)), "counter restarts"),
        (HEADER + rows() + rows(torques=TORQUES * 1.1), "2 tightenings"),
        (HEADER + rows() + rows(angles=ANGLES + 400), "more than one tightening"),
    ],
    ids=range(5),
)
def test_what_is_left_out_or_mended_is_said(read, text, note):
    trace = read(text)
    assert_whole(trace)
    assert note in " ".join(trace.notes)


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_LINES", 100)
    with pytest.raises(InputError, match="100 lines at most"):
        read(HEADER + rows())
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match=r"0\.001 MB at most"):
        read(HEADER + rows())


@given(
    st.sampled_from(list(ORDINARY.values())), st.floats(0, 1), st.text('0.,;"e-\n\t x(', max_size=5)
)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, text, share, damage):
    path, at = tmp_path_factory.mktemp("damaged") / "rig.csv", int(share**3 * len(text))
    path.write_text(text[:at] + damage + text[at + 1 :], encoding="utf-8")
    try:
        trace = read_trace(path)
    except InputError as error:
        assert "rig.csv" in str(error)
    else:
        assert np.all(np.diff(trace.angle_deg) > 0)
        assert np.isfinite(trace.torque_nm).all()
