"""Answers "which allocator should I use?" for a group whose contenders are ranked alike."""

import math
from dataclasses import dataclass
from typing import Optional

from . import estimates, metrics, wording
from .comparison import SMALLEST_DIFFERENCE, Comparison, Group
from .estimates import Estimate
from .results import Contender, Suite

# People act on a verdict, so even a contest of two must not name a false winner 1 time in 20.
LARGEST_P_VALUE = 0.0125


@dataclass(frozen=True)
class Verdict:
    text: str
    winner: Optional[Contender] = None  # Clearly better than the baseline, and beaten by nobody.


def verdict(group: Group) -> Verdict:
    comparison = group.main
    ranking = _ranking(comparison)
    if len(ranking) < 2:
        return Verdict("There is no verdict: fewer than two contenders finished.")
    leader, *others = ranking
    ratios = {name: ratio.estimate for name in others
              if (ratio := comparison.mean_ratio(leader, name, comparison.scored_rows))}
    if len(ratios) < len(others) or any(math.isinf(each.variance) for each in ratios.values()):
        return Verdict("There is no verdict: it takes at least two complete rounds.")

    baseline, noun = group.suite.baseline, comparison.metric.noun
    # The leader was picked by looking at the data, so every pair that could have come up counts
    # as tested. The baseline was fixed beforehand, and is in only some of those pairs.
    pairs = {name: len(others) if name == baseline else math.comb(len(ranking), 2)
             for name in others}
    limits = {name: min(estimates.ERROR_RATE / pairs[name], LARGEST_P_VALUE) for name in others}
    twin_gap = comparison.twin_gap(comparison.scored_rows)
    beaten = [name for name, ratio in ratios.items()
              if ratio.value < 1 and ratio.p_differs() <= limits[name]
              and comparison.exceeds_noise(ratio, twin_gap)]
    level = [name for name in others if name not in beaten]
    best = "fastest" if comparison.metric is metrics.TIME else f"lowest in {noun}"

    def margin(other: str) -> str:
        return f"by {_saving(ratios[other])}{_memory(group, leader, other)}"

    if not level:
        sentences = [f"{leader} is {best}, {margin(others[0])}. "
                     f"That is against the next best, {others[0]}."]
        if baseline in others[1:]:
            sentences.append(f"It beats {baseline} {margin(baseline)}.")
    elif baseline in beaten:
        sentences = [f"{leader} beats {baseline} on {noun} {margin(baseline)}, but this run "
                     f"cannot tell it from {wording.listing(level)}."]
    else:
        sentences = [f"There is no clear difference between {wording.listing([leader, *level])}."]
        if baseline in level:
            sentences.append(f"{leader} took {wording.factor_with_range(ratios[baseline])} the "
                             f"{noun} of {baseline}, which is not enough to single it out.")
        if beaten:
            behind = [f"{name} at {wording.factor_with_range(ratios[name].inverse())}"
                      for name in beaten]
            sentences.append(f"Clearly behind {leader}: {wording.listing(behind)} the {noun}.")
    if not all(ratios[name].shows_parity() for name in level):
        sentences.append("More rounds or a quieter machine may settle it.")
    winner = next(each for each in comparison.contenders if each.name == leader)
    return Verdict(" ".join(sentences), winner if baseline in beaten else None)


def adoption(suite: Suite, winner: Optional[Contender]) -> list[tuple[str, str]]:
    """What to do about a verdict, as sentences that each may be followed by a command."""
    if winner is None:
        return [(f"On this evidence, keep {suite.baseline}: nothing clearly beats it.", "")]
    settings = [f"{name}={value}" for name, value in winner.environment.items()]
    if winner.library:
        settings.append(f"LD_PRELOAD={winner.library}")
    steps = [(f"To adopt {winner.name} without rebuilding, start the program as:",
              wording.shell_command(["env", *settings, *suite.command]))]
    folder = winner.library.rpartition("/")[0]
    if folder:
        keeping = ", and keep the other settings above" if winner.environment else ""
        steps.append((f"Or add this to its link command, before other libraries{keeping}:",
                      wording.shell_command(["-Wl,--push-state,--no-as-needed", winner.library,
                                             "-Wl,--pop-state", f"-Wl,-rpath,{folder}"])))
    return steps


def _ranking(comparison: Comparison) -> list[str]:
    """The entrants that finished every row, best first."""
    rows = comparison.scored_rows
    finishers = [each.name for each in comparison.contenders if each.role == "entrant"
                 and rows and all(each.name in row.cells for row in rows)]

    def cost(name: str) -> float:
        ratio = comparison.mean_ratio(name, finishers[0], rows)
        return ratio.estimate.value if ratio else math.inf

    return sorted(finishers, key=cost)


def _saving(ratio: Estimate) -> str:
    interval = ratio.interval()
    saving = wording.percent(1 - ratio.value)
    if interval is None or ratio.variance == 0:
        return saving
    least = wording.percent(1 - interval.high).removesuffix("%")
    return f"{saving} ({least}–{wording.percent(1 - interval.low)})"


def _memory(group: Group, leader: str, other: str) -> str:
    memory = group.comparisons.get(metrics.PEAK_MEMORY)
    ratio = memory.mean_ratio(leader, other, memory.scored_rows) if memory else None
    if ratio is None:
        return ""
    change = ratio.estimate.value - 1
    if abs(change) < SMALLEST_DIFFERENCE or ratio.estimate.p_differs() > estimates.ERROR_RATE:
        return ", with no clear change in memory"
    return f", with {wording.percent(abs(change))} {'more' if change > 0 else 'less'} memory"
