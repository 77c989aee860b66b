"""The wrench, as its events describe it."""

from ..models import events
from ..models.config.tool import WrenchConfig
from ..models.enums import Side


class WrenchStatus:
    """Its setting, direction and chain, whether it is held, and the lug that it is on."""

    def __init__(self, wrench: WrenchConfig) -> None:
        self.setting = wrench.torque_setting
        self.direction = wrench.direction
        self.chain = wrench.attachment_chain
        self.adjusting = False
        self.lug: str | None = None
        self._on_handle: set[Side] = set()
        self._on_head: set[Side] = set()

    @property
    def held(self) -> bool:
        return bool(self._on_handle or self._on_head)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.WrenchGrab(hand=hand):
                self._on_handle.add(hand)
            case events.WrenchRelease(hand=hand):
                self._on_handle.discard(hand)
            case events.SecondaryGrip(hand=hand):
                self._on_head.add(hand)
            case events.SecondaryRelease(hand=hand):
                self._on_head.discard(hand)
            case events.TorqueAdjustmentBegin() | events.TorqueSettingChanged():
                self.setting, self.adjusting = event.setting_nm, True
            case events.TorqueAdjustmentEnd():
                self.setting, self.adjusting = event.setting_nm, False
            case events.DirectionChanged():
                self.direction = event.direction
            case events.AttachmentAdded() | events.AttachmentRemoved():
                self.chain = event.chain
            case events.LugEngaged():
                self.lug, self.chain = event.lug, event.chain
            case events.LugDisengaged():
                self.lug = None
