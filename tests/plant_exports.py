"""Made-up cycles, and writers of the files that controllers and spreadsheets keep them in."""

import base64

import numpy as np
import openpyxl
from synthetic_traces import softplus


def cycle(peak=120.0, rate=4.0, drag=0.5, rundown=700.0, step=1.0, seed=0, noise=0.001):
    """Angles and torques of a run to `peak`, and of the tool letting go."""
    angles = np.arange(0, rundown + peak / rate * 1.5, step)
    torques = drag + rate * softplus(angles - rundown, 0.05 * peak / rate)
    end = np.searchsorted(torques, peak)
    angles = np.append(angles[:end], np.interp(peak, torques, angles))
    torques = torques[:end] + np.random.default_rng(seed).normal(0, noise * peak, end)
    torques = np.append(np.minimum(torques, peak), peak * np.array([1, 0.6, 0.25, 0, 0]))
    return np.append(angles, angles[-1] - np.array([0.3, 0.6, 0.9, 0.9])), torques


def undoing(breakaway=90.0, rate=3.0, drag=0.4, step=0.5, static=1.0):
    """The sizes of angle and torque. `static` is the breakaway over the sliding torque."""
    angles = np.arange(0, 500, step)
    sliding = drag + np.maximum(breakaway / static - drag - rate * (angles - 20), 0)
    torques = np.where(angles <= 20, breakaway * np.clip((angles - 17) / 3, 0, 1), sliding)
    return angles, torques


def csv_text(header="angle_deg,torque_Nm", *columns):
    rows = (
        ",".join(f"{v:.4f}" if isinstance(v, float) else str(v) for v in row)
        for row in zip(*columns, strict=True)
    )
    return "\n".join([header, *rows]) + "\n"


def rexroth(angles, torques, packed=False, splits=(0.2, 0.9), **more):
    """One spindle's record."""
    edges = [int(share * len(angles)) for share in splits]
    columns = {"angle": angles, "torque": torques, "time": np.arange(len(angles)) / 500}
    parts = {name: np.split(values, edges) for name, values in columns.items()}
    steps = []
    for index in range(len(edges) + 1):
        graph = {}
        for name, pieces in parts.items():
            graph[f"{name} values"] = pieces[index].round(4).tolist()
            if packed:
                whole = (pieces[index] * 10_000).round().astype(">i4")
                graph[f"{name} values"] = base64.b64encode(whole.tobytes()).decode()
                graph |= {f"{name} scale": 10_000, "points": len(whole)}
        name = ("Finden", "Eindrehen", "Endanzug")[index]
        steps.append({"name": name, "speed": 100, "graph_b64" if packed else "graph": graph})
    return {"format": "channel", "torque unit": "Nm", "tightening steps": steps} | more


def write_workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append([float(v) if isinstance(v, np.floating) else v for v in row])
    book.save(path)
    return path
