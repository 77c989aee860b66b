"""The work of `torquewrench fit`."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

from matplotlib.figure import Figure

from ...models.config.documents import toml_text
from ..output import claimed_stem, whole_file
from ..plot.command import save_results
from ..plot.figures import add_legend
from ..plot.style import Units, units_named
from ..plot.tables import Rows
from .drawing import draw_fit_page
from .fitting import Fit


def fit_command(
    figure: Figure, fit: Fit, unit: str, folder: Path, formats: Sequence[str]
) -> tuple[dict[str, Any], str]:
    """Writes the configuration and the plot. Returns the result for --json, and for people."""
    units, trace = units_named(unit), fit.trace
    draw_fit_page(figure, fit, unit)
    add_legend(figure)
    doubts = _listed("Not determined by the trace:", fit.undetermined)
    comment = [f"Fitted to {trace.name}, with an RMS error of {fit.rms_error_nm:.3g} Nm.", *doubts]
    with claimed_stem(folder, f"{Path(trace.name).stem}-fit") as stem:
        files = save_results(figure, _rows(fit, units), folder, stem, formats)
        files["config"] = folder / f"{stem}.toml"
        with whole_file(files["config"]) as scratch:
            scratch.write_text(toml_text(fit.keys, "\n".join(comment)), encoding="utf-8")
    result = {
        "stiffness_nm_per_deg": fit.stiffness_nm_per_deg,
        "yield_torque_nm": fit.yield_torque_nm,
        "rms_error_nm": fit.rms_error_nm,
        "peak_torque_nm": fit.peak_torque_nm,
        "seat_angle_deg": fit.seat_angle_deg,
        "readings": len(trace.angle_deg),
        "columns": trace.columns,
        "keys": fit.keys,
        "undetermined": fit.undetermined,
        "notes": trace.notes + fit.warnings,
        "files": files,
    }
    share = 100 * fit.rms_error_nm / fit.peak_torque_nm
    lines = [
        f"{trace.name}: {len(trace.angle_deg):,} readings, with {trace.columns}",
        f"  stiffness  {units.show(fit.stiffness_nm_per_deg)} a degree",
        f"  yield      {units.show(fit.yield_torque_nm) if fit.yield_torque_nm else 'not reached'}",
        f"  RMS error  {units.show(fit.rms_error_nm)}, {share:.1f} % of the peak of "
        f"{units.show(fit.peak_torque_nm)}",
        *doubts,
        *_listed("Notes:", trace.notes + fit.warnings),
        *(f"Wrote {files[name]}" for name in formats),
        f"Wrote {files['config']}; give it to any command with --config",
    ]
    return result, "\n".join(lines)


def _listed(heading: str, items: Sequence[str]) -> list[str]:
    lines = [fill(item, 96, initial_indent="  - ", subsequent_indent="    ") for item in items]
    return [heading, *lines] if lines else []


def _rows(fit: Fit, units: Units) -> Rows:
    suffix, size = units.torque_suffix, units.torque_size
    yield ("angle_deg", f"torque_{suffix}", f"fitted_{suffix}", f"residual_{suffix}")
    measured, residuals = fit.trace.torque_nm / size, fit.residuals_nm / size
    angles = fit.trace.angle_deg - fit.seat_angle_deg
    yield from zip(angles, measured, measured - residuals, residuals, strict=True)
