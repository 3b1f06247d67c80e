"""The keys under `github` and `gitlab`."""

from __future__ import annotations

from verifygen.spec.fields import Field, Shape, table


def _setting(key: str, summary: str, forms: str, *aliases: str) -> Field:
    return Field(Shape.VERBATIM, summary, key=key, aliases=aliases, forms=tuple(forms.split()))


def _changed_only(request: str) -> Field:
    summary = f"On a {request}, check only what it changes."
    return Field(Shape.BOOLEAN, summary, key="changed_only", aliases=("changed-only",))


CI_SETTINGS = {
    "github": table(
        _setting("runs-on", "The runner.", "text list mapping", "runner"),
        _setting("container", "The container that the job runs in.", "text mapping"),
        _setting("on", "The events that start the workflow.", "text list mapping", "triggers"),
        _setting("env", "Environment variables for the job.", "mapping"),
        _setting("services", "Service containers.", "mapping"),
        _setting("steps", "Set-up steps, run before the checks.", "text list", "setup"),
        _setting("permissions", "What the job's token may do.", "text mapping"),
        _setting("timeout-minutes", "The job's time limit.", "text"),
        _setting("concurrency", "Which runs of the workflow wait for, or cancel, each other.", "text mapping"),
        _changed_only("pull request"),
    ),
    "gitlab": table(
        _setting("image", "The image that the job runs in.", "text mapping"),
        _setting("services", "Service containers.", "text list"),
        _setting("before_script", "Set-up commands, run before the checks.", "text list"),
        _setting("stage", "The job's stage.", "text"),
        _setting("tags", "Tags that choose a runner.", "text list"),
        _setting("variables", "Environment variables for the job.", "mapping"),
        _setting("rules", "When the job runs.", "list"),
        _setting("needs", "Jobs that run first.", "text list"),
        _setting("cache", "Files kept between runs.", "list mapping"),
        _setting("timeout", "The job's time limit, such as 30m.", "text"),
        _changed_only("merge request"),
    ),
}
