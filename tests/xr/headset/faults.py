"""Fakes single OpenXR calls, for what other runtimes do and Monado can't."""

import ctypes


class Faults:
    """Loads OpenXR only when it is used, which is under Monado."""

    def __init__(self, monkeypatch):
        from torquewrench.xr.headset.api import raw, xr

        self.xr, self.raw, self.patch = xr, raw, monkeypatch.setattr
        self.events, self.calls = [], []
        self.wrap(raw, "xrPollEvent", self._poll)

    def wrap(self, module, name, fake):
        real = getattr(module, name)
        self.patch(module, name, lambda *given, **named: fake(real, *given, **named))

    def spy(self, module, name, result=None):
        """Notes each call, and returns `result` in place of making it, if there is one."""

        def call(real, *arguments):
            self.calls.append((name, *arguments))
            return real(*arguments) if result is None else result

        self.wrap(module, name, call)

    def state(self, *names):
        for name in names:
            state = self.xr.SessionState[name]
            self.events.append(self.xr.EventDataSessionStateChanged(state=state))

    def announce(self, kind, time):
        """A change of a reference space."""
        space = self.xr.ReferenceSpaceType[kind]
        self.events.append(self.xr.EventDataReferenceSpaceChangePending(None, space, time))

    def _poll(self, real, instance, buffer):
        if not self.events:
            return real(instance, buffer)
        event = self.events.pop(0)
        ctypes.memmove(buffer, ctypes.byref(event), ctypes.sizeof(event))
        return self.xr.Result.SUCCESS
