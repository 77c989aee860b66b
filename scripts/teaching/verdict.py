"""An assessment, as `run` and `report` print it."""

from dataclasses import asdict

from ...training import Assessment, Finding


def verdict_json(assessment: Assessment) -> dict[str, object]:
    def entry(found: Finding) -> dict[str, object]:
        return asdict(found) | {"instead": found.instead}

    return {
        "passed": assessment.passed,
        "findings": [entry(found) for found in assessment.findings],
        "mended": [entry(found) for found in assessment.mended],
    }


def verdict_text(assessment: Assessment) -> str:
    lines = ["Passed" if assessment.passed else "Not passed"]
    lines += [f"  {found.kind}: {found.what}" for found in assessment.findings]
    lines += [f"  {found.kind}, put right: {found.what}" for found in assessment.mended]
    return "\n".join(lines)
