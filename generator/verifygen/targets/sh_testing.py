"""What verify.sh is handed to read the output of test runners."""

from __future__ import annotations

from verifygen.plan.contradictions import rules_for
from verifygen.runtime.testing.judge import KINDS_WITH_SUMMARIES


def tables() -> dict[str, str]:
    """Files for the scratch folder, in ASCII and the same for every spec."""
    return {"contradictions.rules": rules_for(KINDS_WITH_SUMMARIES)}
