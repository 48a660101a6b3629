"""Deals a homework exercise's variants at build time, since its @setup is not published."""

from kodizi.runtime.exercises.prepare import TRIAL_DEALS, deal, prepare
from kodizi.runtime.exercises.spec import Spec
from kodizi.runtime.protocol import Job


def prepare_variants(spec: Spec, job: Job) -> dict[str, object]:
    """They are the deals that `prepare` has tried."""
    prepared: dict[str, object] = {**prepare(spec, job)}
    if "fault" not in prepared:
        prepared["variants"] = [deal(spec, seed) for seed in range(TRIAL_DEALS)]
    return prepared
