"""The `[feedback]` section: pulses and sound."""

from typing import Any

from .fields import Section, Time, key


class HapticProfile(Section):
    """One pulse in a controller."""

    amplitude: float = key(0.5, "Strength", 0, 1)
    duration: Time = key("20 ms", "Length", "1 ms", "1 s")
    frequency: float = key(160.0, "Pitch in Hz, which some runtimes ignore", 20, 500)


def _pulse(amplitude: float, duration_ms: int, frequency: float, when: str) -> Any:
    profile = {"amplitude": amplitude, "duration": f"{duration_ms} ms", "frequency": frequency}
    return key(profile, f"Pulse {when}")


class FeedbackConfig(Section):
    """Sound, and every pulse but a tool's own click and ratchet."""

    volume: float = key(0.8, "Loudness of all sound; 0 opens no sound device", 0, 1)
    sound_device: str = key(
        "", "Part of an output device's name. Empty takes the headset's, or else the system's"
    )
    haptic_waveforms: bool = key(
        True, "Send pulses as waveforms where the runtime takes them; false sends plain pulses"
    )
    grab_haptic_profile: HapticProfile = _pulse(0.2, 25, 120, "on taking a grip or a part")
    notch_haptic_profile: HapticProfile = _pulse(0.16, 10, 260, "at each notch of the collar")
    direction_haptic_profile: HapticProfile = _pulse(0.35, 20, 200, "when the selector flips")
    mount_haptic_profile: HapticProfile = _pulse(0.5, 30, 170, "when a part mounts")
    aligned_haptic_profile: HapticProfile = _pulse(0.14, 30, 100, "on lining up with a lug")
    engaged_haptic_profile: HapticProfile = _pulse(0.5, 40, 130, "when the socket seats")
    free_stroke_haptic_profile: HapticProfile = _pulse(0.1, 6, 300, "at a free stroke's increment")
    wrong_socket_haptic_profile: HapticProfile = _pulse(0.3, 150, 60, "at a socket that won't fit")
    panel_haptic_profile: HapticProfile = _pulse(0.25, 15, 200, "at the panel's lever and toggles")
    stud_failed_haptic_profile: HapticProfile = _pulse(0.8, 200, 70, "when a stud breaks")
    stall_haptic_profile: HapticProfile = _pulse(0.6, 250, 45, "when a pull can turn nothing")
    blow_haptic_profile: HapticProfile = _pulse(0.55, 15, 90, "at each blow of a hammer")
    motor_haptic_profile: HapticProfile = _pulse(0.12, 50, 150, "over and over while a motor runs")
    power_haptic_profile: HapticProfile = _pulse(0.3, 12, 240, "when a hammer's power is switched")
    lock_ring_haptic_profile: HapticProfile = _pulse(0.4, 25, 180, "at the lock ring")
    gauge_haptic_profile: HapticProfile = _pulse(
        0.22, 20, 230, "when a gauge goes on, or comes off"
    )
    zero_haptic_profile: HapticProfile = _pulse(0.15, 8, 280, "when a gauge is zeroed")
    fitted_haptic_profile: HapticProfile = _pulse(0.5, 60, 80, "when a part of the work goes on")
    removed_haptic_profile: HapticProfile = _pulse(
        0.3, 35, 100, "when a part of the work comes off"
    )
    fastened_haptic_profile: HapticProfile = _pulse(0.45, 120, 55, "on pulling a fastened part")
    crossed_haptic_profile: HapticProfile = _pulse(0.55, 220, 110, "when a thread crosses")
    stripped_haptic_profile: HapticProfile = _pulse(0.65, 160, 85, "when a thread strips")
    stick_haptic_profile: HapticProfile = _pulse(0.2, 12, 170, "as the stick passes its middle")
    lift_haptic_profile: HapticProfile = _pulse(0.35, 110, 50, "on leaving or meeting the ground")
    brake_haptic_profile: HapticProfile = _pulse(0.4, 35, 140, "at the brake's lever")
    question_haptic_profile: HapticProfile = _pulse(0.3, 180, 190, "when a reset asks to be sure")
    good_haptic_profile: HapticProfile = _pulse(0.18, 80, 220, "when a training mode approves")
    mistake_haptic_profile: HapticProfile = _pulse(0.45, 300, 60, "at a mistake in training")
