"""Someone who knows nothing of the job, and does just what the line at the top says."""

import itertools
import re

from desk import Desk

from torquewrench.xr.desktop.gestures import Key

KEYS = {"↑": Key.UP, "↓": Key.DOWN, "→": Key.RIGHT, "←": Key.LEFT}
KEYS |= {"Ctrl": Key.LEFT_CONTROL, "Space": Key.SPACE}
REACTION = 0.3  # s from a change of the hint to the key coming up


class Newcomer(Desk):
    def follow_hints(self, until="The job is done", most=150):
        """Stops at a hint with these words in it. Returns those that came before."""
        read = []
        while True:
            self.until(lambda: not self.user.assistant.notice)
            self.look()
            hint = self.guidance().hint
            if until in hint.text:
                return read
            read.append(hint.text)
            assert len(read) < most and read[-3:] != [hint.text] * 3, read[-6:]
            self.obey(hint)

    def obey(self, hint):
        named = re.search("|".join(KEYS), hint.text)
        if hint.guide:
            assert self.views.orbit.shows(self.target(hint.guide).middle), hint
            self.click(hint.guide, shift="Shift-click" in hint.text)
        elif not named:
            self.wait(1.0)
        elif "swing it back" in hint.text:
            self.hold(KEYS[named[0]], until=lambda: True, reaction=1.0)
        elif f"Hold {named[0]}" in hint.text:
            self.hold(KEYS[named[0]], until=self.hint_changes(hint), reaction=REACTION)
        elif named[0] == "Space":
            self.tap(Key.SPACE)
        else:
            now, wanted = map(float, re.findall(r"\d+(?:\.\d+)?", hint.text)[:2])
            tens, ones = divmod(round(abs(wanted - now)), 10 if "Shift" in hint.text else 1000)
            self.tap(KEYS[named[0]], tens, shift=True)
            self.tap(KEYS[named[0]], ones)
        self.settle()

    def hint_changes(self, hint):
        """It is read about twenty times a second."""
        frames = itertools.count()
        return lambda: next(frames) % 4 == 3 and self.guidance().hint.text != hint.text
