"""The work of `torquewrench plot`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from ...models.config import Config
from ...models.errors import InputError
from ...models.fasteners.rating import rate_joint
from ...sim.recording.files import Recording
from ..output import claimed_stem
from ..traces import Trace
from .figures import add_legend, draw_joint_page, draw_runs_page, save_figure
from .history import read_lugs
from .joint import describe_joint
from .measured import plot_trace
from .recorded import outcome
from .style import units_named
from .tables import Rows, joint_rows, recorded_rows, write_csv

FORMATS = ("png", "svg", "pdf", "csv")

Result = tuple[dict[str, Any], list[str], Rows]  # for --json, for people, and for the CSV


def read_formats(given: Sequence[str] | None) -> list[str]:
    names = [name.strip(". ").lower() for text in given or ["png"] for name in text.split(",")]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"--format {name}: the formats are {', '.join(FORMATS)}")
    return list(dict.fromkeys(names))


def save_results(
    figure: Figure, rows: Rows, folder: Path, stem: str, formats: Sequence[str]
) -> dict[str, Path]:
    """The files by format, with the first picture as `plot` too."""
    files = {name: folder / f"{stem}.{name}" for name in formats}
    pictures = [path for name, path in files.items() if name != "csv"]
    save_figure(figure, pictures)
    if "csv" in files:
        write_csv(files["csv"], rows)
    return {"plot": (pictures or [files["csv"]])[0]} | files


def plot_command(
    figure: Figure,
    recordings: Sequence[Path],
    config: Config,
    trace: Trace | None,
    unit: str,
    folder: Path,
    formats: Sequence[str],
) -> tuple[dict[str, Any], str]:
    if recordings:
        result, lines, rows = _runs(figure, recordings, trace, unit)
        name = f"{recordings[0].stem}-plot" if len(recordings) == 1 else "comparison"
    else:
        result, lines, rows = _joint(figure, config, trace, unit)
        name = "joint"
    add_legend(figure, columns=4)
    with claimed_stem(folder, name) as stem:
        files = save_results(figure, rows, folder, stem, formats)
    if trace:
        result["measured"] = {"columns": trace.columns, "notes": trace.notes}
        lines += [f"{trace.name}: read {trace.columns}", *(f"  {note}" for note in trace.notes)]
    lines += [f"Wrote {files[name]}" for name in formats]
    return result | {"files": files}, "\n".join(lines)


def _joint(figure: Figure, config: Config, trace: Trace | None, unit: str) -> Result:
    units, rating = units_named(unit), rate_joint(config)
    ax = draw_joint_page(figure, config, unit)
    if trace:
        plot_trace(trace, ax, align_to=config, unit=unit)
    target = "is more than the stud can hold"
    if rating.target_preload_kn is not None:
        clamp = rating.target_preload_kn * 1000 / units.force_size
        target = f"clamps {clamp:.1f} {units.force}, {rating.target_angle_deg:.0f}° past the seat"
    lines = [
        describe_joint(config).replace("μ =", "friction"),
        f"  the target of {units.show(rating.target_torque_nm)} {target}",
        f"  it rises {units.show(rating.stiffness_nm_per_deg)} a degree, yields at "
        f"{units.show(rating.yield_torque_nm)} and peaks at {units.show(rating.peak_torque_nm)}",
    ]
    return {"joint": asdict(rating)}, lines, joint_rows(config, units)


def _runs(figure: Figure, paths: Sequence[Path], trace: Trace | None, unit: str) -> Result:
    stems = [path.stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else [f"{p.parent.name}/{p.stem}" for p in paths]
    if len(set(names)) < len(names):
        names = [f"{stem} ({number})" for number, stem in enumerate(stems, start=1)]
    recordings = {name: Recording(path) for name, path in zip(names, paths, strict=True)}
    runs = {name: read_lugs(recording) for name, recording in recordings.items()}
    for ax in draw_runs_page(figure, runs, unit):
        if trace:
            plot_trace(trace, ax, align_to=recordings[names[0]].config, unit=unit)
    lines = [
        f"{name}, {lug}: {outcome(history, unit)}"
        for name, run in runs.items()
        for lug, history in run.items()
    ]
    summary = {
        name: {
            lug: {
                "torque_nm": history.torque_nm,
                "clicks": len(history.clicks),
                "ratchet_strokes": len(history.strokes),
                "over_rotation_deg": history.over_rotation_deg,
            }
            for lug, history in run.items()
        }
        for name, run in runs.items()
    }
    return {"runs": summary}, lines, recorded_rows(recordings, units_named(unit))
