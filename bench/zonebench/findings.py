"""Says in sentences what a suite's figures show, losses as plainly as wins."""

from dataclasses import dataclass
from typing import Iterator, Literal, Sequence

from . import metrics, wording
from .comparison import FAILURE_WORDS, Comparison, Group, Ratio
from .results import Failure, Results, Suite
from .verdict import verdict

# Peak memory is a loss once it is above the leanest rival's by this share plus these bytes.
MEMORY_ALLOWANCE = 0.10
MEMORY_ALLOWANCE_BYTES = 2 << 20
# A row that trails by more than this is named even when the rounds cannot confirm it.
SUSPECTED_LOSS = 0.05

Kind = Literal["win", "loss", "even", "unsure", "verdict", "failure"]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    text: str
    group: str = ""


def cautions(results: Results) -> list[str]:
    """What a reader must know before trusting any figure of the run."""
    found = []
    if not results.complete:
        found.append("The run was interrupted: it holds only what was measured until then.")
    if results.machine.emulator:
        found.append(f"Counted under {results.machine.emulator}. Instruction counts are not "
                     "times, and nothing was timed.")
    elif results.method.quick:
        found.append("This was a quick run: expect wide intervals, and repeat it in full before "
                     "you publish.")
    return found


def findings_of(suite: Suite, groups: Sequence[Group]) -> list[Finding]:
    found = list(_failures(suite))
    for group in groups:
        if group.main.scored_rows:
            found += [Finding(kind, text, group.name) for kind, text in _group_findings(group)]
    if not found and not groups:
        found.append(Finding("unsure", "Nothing was measured."))
    return found


def noise_floor(groups: Sequence[Group]) -> str:
    timed = [group.comparisons[metrics.TIME] for group in groups
             if metrics.TIME in group.comparisons]
    gaps = sorted(gap for comparison in timed for row in comparison.rows
                  if (gap := comparison.twin_gap([row])) is not None)
    if not gaps:
        return "No contender was entered twice, so the noise floor is unknown." if timed else ""
    twins = sorted({each.twin_of for comparison in timed for each in comparison.contenders
                    if each.twin_of})
    spread = f" on the median row and {wording.percent(gaps[-1])} at most" if gaps[1:] else ""
    return (f"Noise floor: the two entries of {wording.listing(twins)} differed by "
            f"{wording.percent(gaps[len(gaps) // 2])}{spread}.")


def _failures(suite: Suite) -> Iterator[Finding]:
    originals = {each.name: each.twin_of or each.name for each in suite.contenders}
    reasons = {originals[each.name]: each.disqualified
               for each in reversed(suite.contenders) if each.disqualified}
    for name, reason in reversed(reasons.items()):
        yield Finding("failure", f"{name} is disqualified: {reason.rstrip('.')}.")
    failures: dict[tuple[str, str], dict[str, Failure]] = {}
    for case in suite.cases:
        for measurement in case.measurements:
            name = originals[measurement.contender]
            for failure in measurement.failures if name not in reasons else []:
                failures.setdefault((name, failure.kind), {}).setdefault(case.name, failure)
    for (name, kind), by_case in failures.items():
        where = f" on {wording.listing(list(by_case), 4)}" if len(suite.cases) > 1 else ""
        detail = next(iter(by_case.values())).detail.strip().rstrip(".")
        yield Finding("failure",
                      f"{name} {FAILURE_WORDS[kind]}{where}{': ' if detail else ''}{detail}.")


def _group_findings(group: Group) -> Iterator[tuple[Kind, str]]:
    if not group.has_subject:
        yield "verdict", verdict(group).text
        return
    yield from _overall(group.main)
    yield from _lost_rows(group.main)
    memory = group.comparisons.get(metrics.PEAK_MEMORY)
    if memory and memory is not group.main and memory.reference == group.suite.subject:
        yield from _memory_losses(memory)


def _overall(comparison: Comparison) -> Iterator[tuple[Kind, str]]:
    best = comparison.best_rival(comparison.means)
    rival = comparison.beaten_by(comparison.means) or best
    if rival is None:
        return
    subject, noun, mean = comparison.reference, comparison.metric.noun, comparison.means[rival]
    others = sorted((name for name in comparison.rivals
                     if name != rival and name in comparison.means),
                    key=lambda name: comparison.means[name].estimate.value)
    named = f"its best rival, {rival}" if others and rival == best else rival
    rows = len(comparison.scored_rows)
    scope = "" if rows == 1 else f", over {_share_of_rows(mean, rows)}"
    kind: Kind
    if not mean.is_clear:
        behind = mean.estimate.inverse()
        if behind.shows_parity():
            kind, opening = "even", "No measurable difference"
        else:
            kind, opening = "unsure", "Too noisy to call"
        text = (f"{opening}: {subject} takes {wording.factor_with_range(behind)} the {noun} of "
                f"{named}{scope}.")
    elif mean.estimate.value < 1:
        kind = "loss"
        text = (f"{subject} takes {wording.factor_with_range(mean.estimate.inverse())} the {noun} "
                f"of {named}{scope}.")
    else:
        kind = "win" if comparison.beats_all(comparison.means) else "unsure"
        lead = wording.factor_with_range(mean.estimate)
        if comparison.metric is metrics.TIME:
            text = f"{subject} is {lead} as fast as {named}{scope}."
        else:
            text = f"{subject} is ahead on {noun}, by {lead} against {named}{scope}."
    if others:
        multiples = [f"{name} {'' if place else 'takes '}{comparison.means[name].text}"
                     for place, name in enumerate(others)]
        text += f" {wording.listing(multiples)} the {noun} of {subject}."
    yield kind, text


def _share_of_rows(mean: Ratio, rows: int) -> str:
    return f"{rows} rows" if mean.rows == rows else f"{mean.rows} of {rows} rows"


def _lost_rows(comparison: Comparison) -> Iterator[tuple[Kind, str]]:
    rows = comparison.scored_rows
    if len(rows) < 2:
        return
    lost, suspected = [], []
    for row in rows:
        ratios = row.ratios()
        winner = comparison.beaten_by(ratios)
        rival = winner or comparison.best_rival(ratios)
        if rival is None:
            continue
        cost = ratios[rival].estimate.inverse().value
        entry = (cost, f"{row.case.name} ({wording.factor(cost)} {rival})")
        if winner:
            lost.append(entry)
        elif cost > 1 + SUSPECTED_LOSS:
            suspected.append(entry)
    subject, noun = comparison.reference, comparison.metric.noun
    if lost:
        yield "loss", (f"{subject} loses on {noun} in {len(lost)} of {len(rows)} rows: "
                       f"{_worst_first(lost)}.")
    if suspected:
        yield "unsure", (f"{subject} trails on {noun}, though within the noise: "
                         f"{_worst_first(suspected, 3)}.")


def _memory_losses(comparison: Comparison) -> Iterator[tuple[Kind, str]]:
    lost = []
    for row in comparison.scored_rows:
        rival = comparison.best_rival(row.ratios())
        if rival is None:
            continue
        ours, theirs = (row.cells[name].median.value for name in (comparison.reference, rival))
        if ours > theirs * (1 + MEMORY_ALLOWANCE) + MEMORY_ALLOWANCE_BYTES:
            lost.append((ours - theirs, f"{row.case.name} ({wording.size(ours)} against "
                                        f"{rival}'s {wording.size(theirs)})"))
    if lost:
        yield "loss", (f"{comparison.reference} needs more memory than the leanest rival: "
                       f"{_worst_first(lost)}.")


def _worst_first(entries: list[tuple[float, str]], most: int = 6) -> str:
    return wording.listing([text for _, text in sorted(entries, reverse=True)], most)
