"""Presses Ctrl-C in the console of the process whose id is given."""

import ctypes
import signal
import sys

if __name__ == "__main__":
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.FreeConsole()
    pressed = (
        kernel.AttachConsole(int(sys.argv[1]))
        and kernel.SetConsoleCtrlHandler(None, True)  # this process is not to hear it
        and kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    )
    if not pressed:
        raise ctypes.WinError(ctypes.get_last_error())
