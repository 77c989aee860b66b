"""A sweep of one's own: how the usable engagement distances change with the hand's aim."""

import numpy as np

from torquewrench.models import load_config
from torquewrench.scripts.tune import sweep

for aim_mm in (5, 10, 20):
    config = load_config(overrides={"noise.aim": aim_mm, "tune.attempts": 125})
    result = sweep(
        "engagement", config, distances_mm=np.arange(10, 62, 2), angles_deg=[25], workers=1
    )
    usable = result.distances_mm[result.region[:, 0]]
    at_30_mm = result.success[np.searchsorted(result.distances_mm, 30), 0]
    print(
        f"aim {aim_mm:2} mm: 30 mm seats {at_30_mm.value:.0%} of first tries "
        f"({at_30_mm.low:.0%} to {at_30_mm.high:.0%}); "
        + (f"{usable[0]:g} to {usable[-1]:g} mm" if usable.size else "no distance")
        + " meets the targets"
    )
