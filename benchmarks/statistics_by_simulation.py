"""Coverage of the intervals, false separations and power, on simulated studies with a known truth.

python benchmarks/statistics_by_simulation.py [--runs 1000]
"""

import argparse
import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.simulation import simulate, true_rate

from cancelbench.analyse import intervals, power, ranks

DESIGNS = {"12 families of 1": (12, 1), "46 families of 3": (46, 3)}
LEAST_COVERAGE, MOST_SEPARATED = 0.93, 0.06


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def median_for(rate):
    medians = np.linspace(0.001, 0.999, 999)
    return float(np.interp(rate, [true_rate(median) for median in medians], medians))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs, random, met = parser.parse_args().runs, np.random.default_rng(0), True
    medians = {rate: median_for(rate) for rate in (0.01, 0.05, 0.2, 0.5, 0.9)}
    print("design | epochs | worst coverage of a rate | of a difference | 4 equal separated | 10 equal | dry run's gap")
    for name, (families, each) in DESIGNS.items():
        for epochs in (1, 5):

            def studies(chosen, count=runs, design=(families, each, epochs)):
                return (simulate(random, chosen, *design) for _ in range(count))

            rates = min(
                np.mean([covers(intervals.rate(one), true_rate(median)) for [one] in studies([median])])
                for median in medians.values()
            )
            changes = min(
                np.mean(
                    [
                        covers(intervals.difference(a.minus(b)), high - low)
                        for a, b in studies([medians[high], medians[low]])
                    ]
                )
                for high, low in ((0.05, 0.01), (0.5, 0.5), (0.9, 0.5))
            )
            false = [
                np.mean([bool(ranks.wins(study)) for study in studies([0.5] * size, 3 * runs)]) for size in (4, 10)
            ]
            gap = power.detectable_gap(next(studies([0.5], 1))[0], epochs, 4)
            claim = "none"
            if gap and gap < 0.9:
                high, low = median_for(0.5 + gap / 2), median_for(0.5 - gap / 2)
                found = np.mean([(0, 1) in ranks.wins(study) for study in studies([high, low, low, low], runs // 5)])
                claim = f"{gap * 100:.0f} points, found in {found:.0%}"
            print(
                f"{name} | {epochs} | {rates:.1%} | {changes:.1%} | {false[0]:.1%} | {false[1]:.1%} | {claim}",
                flush=True,
            )
            met &= min(rates, changes) >= LEAST_COVERAGE and max(false) <= MOST_SEPARATED
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
