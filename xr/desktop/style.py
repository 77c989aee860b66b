"""The look of what is drawn over the scene. Sizes are pixels in a window of `WINDOW`."""

from ...models.cues import Tone

WINDOW = (1280, 720)
MARGIN = 12
TEXT = 10

WHITE = (1.0, 1.0, 1.0, 1.0)
DIM = (0.74, 0.77, 0.82, 1.0)
GRID = (1.0, 1.0, 1.0, 0.16)
BLUE = (0.35, 0.72, 1.0, 1.0)
GREEN = (0.36, 0.92, 0.5, 1.0)
AMBER = (1.0, 0.76, 0.25, 1.0)
RED = (1.0, 0.42, 0.36, 1.0)
VIOLET = (0.72, 0.5, 1.0, 1.0)
PANEL = (0.05, 0.06, 0.08, 0.82)
BANNERS = {
    Tone.PLAIN: (0.1, 0.24, 0.52, 0.94),
    Tone.GOOD: (0.04, 0.38, 0.16, 0.92),
    Tone.MISTAKE: (0.6, 0.22, 0.02, 0.92),
}
