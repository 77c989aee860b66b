"""Someone who knows nothing of the job, and does just what the line at the top says."""

import re

from desk import Desk

from torquewrench.models.steps import Act
from torquewrench.xr.desktop.gestures import Key

KEYS = {"↑": Key.UP, "↓": Key.DOWN, "→": Key.RIGHT, "←": Key.LEFT}
KEYS |= {"Ctrl": Key.LEFT_CONTROL, "Space": Key.SPACE}


class Newcomer(Desk):
    def follow_hints(self, until=None, most=150):
        """By default, until the job is done."""
        self.read = []
        while not (until() if until else self.cues.step.act is Act.DONE):
            self.look()
            hint = self.guidance().hint
            self.read.append(hint.text)
            assert len(self.read) < most and self.read[-3:] != [hint.text] * 3, self.read[-6:]
            self.obey(hint)

    def obey(self, hint):
        if hint.guide:
            assert self.views.orbit.shows(self.target(hint.guide).middle), hint
            self.click(hint.guide, shift="Shift-click" in hint.text)
            return
        named = re.search("|".join(KEYS), hint.text)
        assert named, (hint, self.cues.step, self.read[-4:])
        key = KEYS[named[0]]
        if "swing it back" in hint.text:
            start = self.box.sample.time_s
            self.hold(key, until=lambda: self.box.sample.time_s > start + 1.0)
        elif f"Hold {named[0]}" in hint.text:
            self.hold(key, until=self.hint_changes(hint))
        else:
            numbers = [float(number) for number in re.findall(r"\d[\d.]*\d|\d", hint.text)]
            self.tap(key, round(abs(numbers[0] - numbers[1])) if numbers and key is not Key.SPACE else 1)
        self.settle()

    def hint_changes(self, hint):
        """It is read about twenty times a second."""
        frames = iter(range(10**6))
        return lambda: next(frames) % 4 == 3 and self.guidance().hint.text != hint.text
