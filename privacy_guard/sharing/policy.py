"""The one place that decides whether a report warns."""

from dataclasses import replace

from privacy_guard.report import Report, Verdict


def apply_policy(report: Report) -> Report:
    return replace(report, warn=report.verdict is not Verdict.PUBLIC)
