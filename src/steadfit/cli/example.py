"""A small made-up table with the mistakes that real ones have."""

import numpy as np


def example_csv() -> str:
    rng, n = np.random.default_rng(11), 200
    height, age = rng.normal(172, 9, n), rng.normal(45, 11, n)
    weight = 74 + 0.8 * (height - 172) + rng.normal(0, 7, n)
    waist = 86 + 0.7 * (weight - 74) + 0.2 * (age - 45) + rng.normal(0, 3.5, n)
    pressure = 122 + 0.5 * (age - 45) + 0.3 * (weight - 74) + rng.normal(0, 6, n)
    weight[120:140] *= 2.2046  # a batch that was weighed in pounds
    height[16] /= 100  # metres
    pressure[57] *= 10
    waist[88], weight[88] = 106, 58  # each usual, but not together
    rows = [
        [
            f"P{i + 1:03}",
            f"{age[i]:.0f}",
            *(f"{v[i]:.1f}" for v in (height, weight, waist, pressure)),
        ]
        for i in range(n)
    ]
    rows[30][4] = "NA"
    return "".join(
        f"{','.join(row)}\n"
        for row in [["id", "age", "height_cm", "weight_kg", "waist_cm", "pressure"], *rows]
    )
