"""Writes the manual's tables of configuration keys and of events, from the code.

Run it after changing either. A test fails while a table is out of date.
"""

import json
import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from torquewrench.models import Config
from torquewrench.models.catalogue import shipped_keys
from torquewrench.models.config.assembly import CircleConfig, PlaceConfig, PortConfig
from torquewrench.models.config.fastener import JointConfig
from torquewrench.models.config.feedback import FeedbackConfig, HapticProfile
from torquewrench.models.config.fields import choices_of, dimension_of, limits_of
from torquewrench.models.config.joint import GasketConfig, MemberConfig
from torquewrench.models.config.tool import ToolPortConfig, WrenchConfig
from torquewrench.models.events import EVENT_TYPES

DOCS = Path(__file__).parent
TABLES = re.compile(r"(<!-- Written by make_reference.py -->\n).*(<!-- End -->)", re.DOTALL)


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {as_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def default_of(field: FieldInfo, given: object) -> str:
    """As it would be written, less a unit that the range beside it gives."""
    if field.is_required():
        return "needed"
    if isinstance(given, str) and (dimension := dimension_of(field)):
        bare = re.fullmatch(rf"(-?[\d.]+)(°| {re.escape(dimension.bare)})", given)
        if bare:
            return f"`{bare[1]}`"
    return "none" if given in (None, "") else f"`{as_toml(given)}`"


def allowed(field: FieldInfo) -> str:
    """A key's choices, or its range in the unit of a bare number."""
    dimension, limits = dimension_of(field), limits_of(field)
    unit = dimension.bare if dimension else ""
    if limits[0] is None:
        return ", ".join(f"`{choice}`" for choice in choices_of(field)) or unit
    if dimension:
        limits = [dimension.parse(limit) / dimension.parse(1) for limit in limits]
    low, high = (f"{limit:,}" if isinstance(limit, int) else f"{limit:,.10g}" for limit in limits)
    span = f"{low} to {high}" if limits[0] < 0 else f"{low}–{high}"
    return f"{span}°" if unit == "deg" else f"{span} {unit}".strip()


def key_rows(section: type[BaseModel]) -> list[str]:
    rows = ["| Key | Default (allowed) | Meaning |", "|---|---|---|"]
    shipped = shipped_keys("tools", "wrench") if section is WrenchConfig else {}
    for name, field in section.model_fields.items():
        if section is PlaceConfig and name in JointConfig.model_fields:  # listed under [wheel]
            continue
        if field.annotation is HapticProfile:
            continue
        values = default_of(field, shipped.get(name, field.default))
        if limits := allowed(field):
            values += f" ({limits})"
        rows.append(f"| `{name}` | {values} | {field.description} |")
    return rows


def pulse_rows() -> list[str]:
    rows = ["| Key | Amplitude, ms, Hz | Pulse |", "|---|---|---|"]
    for prefix, section in (("wrench.", WrenchConfig), ("feedback.", FeedbackConfig)):
        for name, field in section.model_fields.items():
            if field.annotation is HapticProfile:
                values = ", ".join(str(field.default[key]) for key in HapticProfile.model_fields)
                when = field.description.removeprefix("Pulse ")
                rows.append(f"| `{prefix}{name}` | {values.replace(' ms', '')} | {when} |")
    return rows


def key_tables() -> str:
    tables = {}
    for name, field in Config.model_fields.items():
        named = get_args(field.annotation)
        if name not in ("tools", "fasteners"):  # their keys are those of [wrench] and [fastener]
            tables[f"{name}.NAME" if named else name] = named[1] if named else field.annotation
    tables |= {
        "places.NAME.circle": CircleConfig,
        "places.NAME.member": MemberConfig,
        "parts.NAME.gasket": GasketConfig,
        "parts.NAME.ports.NAME": PortConfig,
        "TOOL.ports.NAME": ToolPortConfig,
    }
    rows = {f"[{name}]": key_rows(table) for name, table in tables.items()}
    rows["Pulses"] = pulse_rows()
    return "\n\n".join("\n".join([f"### {title}", "", *each]) for title, each in rows.items())


def event_table() -> str:
    rows = ["| Event | Fields | When |", "|---|---|---|"]
    for name, kind in EVENT_TYPES.items():
        names = ", ".join(f"`{field.name}`" for field in fields(kind)[1:])
        rows.append(f"| `{name}` | {names} | {' '.join(kind.__doc__.split())} |")
    return "\n".join(rows)


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    written = {}
    for page, tables in (("configuration.md", key_tables()), ("python.md", event_table())):
        text = (DOCS / page).read_text(encoding="utf-8")
        match = TABLES.search(text)
        written[DOCS / page] = f"{text[: match.end(1)]}\n{tables}\n\n{text[match.start(2) :]}"
    return written


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
