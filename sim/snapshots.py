"""Reads the workshop into what users are given: sites, state, samples and views."""

import math
from types import MappingProxyType

from ..models.errors import InputError, suggest
from ..models.geometry.pose import Pose
from ..models.state import State, TorqueSample
from ..models.view import HandShape, HandView, Light, PanelView, SceneView
from .attachments import chain_end, chain_names, output_drive, output_mount
from .context import LiveHand
from .workshop import Workshop


def sites_of(shop: Workshop, owner: str) -> dict[str, Pose]:
    """The sites of the wrench, the panel, a part, a loose nut or a lug, by their short names."""
    if owner == "wrench":
        wrench = shop.wrench
        head = wrench.body.pose
        return {
            "primary_grip": wrench.handle @ wrench.shape.primary_grip,
            "secondary_grip": head @ wrench.shape.secondary_grip,
            "selector": head @ Pose(wrench.shape.selector),
            "tool_mount": wrench.tool_mount,
            "drive": output_mount(chain_end(wrench)),
        }
    if owner == "panel":
        return shop.panel.sites()
    if item := shop.mounting.parts.get(owner):
        pose = item.body.pose
        sites = {"grip": pose @ item.part.grip, "input_mount": pose}
        return sites | {"output_mount": item.far_end} if item.part.output_drive else sites
    if nut := shop.fingers.loose.get(owner):
        return {"grip": shop.fingers.grip(nut.body.pose), "input_mount": nut.body.pose}
    if lug := shop.lugs.get(owner):
        return {"mount_point": lug.mount_point, "grip": shop.fingers.grip(lug.nut_pose)}
    owners = ["wrench", "panel", *shop.mounting.parts, *shop.fingers.loose, *shop.lugs]
    raise InputError(f"there is no {owner!r} with sites; {suggest(owner, owners)}")


def site(shop: Workshop, name: str) -> Pose:
    owner, _, short = name.partition(".")
    sites = sites_of(shop, owner)
    if short not in sites:
        raise InputError(f"no site {name!r}; {owner} has {', '.join(sites)}")
    return sites[short]


def _load(shop: Workshop) -> float:
    return shop.drive.frame_load if shop.drive else 0.0


def state(shop: Workshop) -> State:
    wrench = shop.wrench
    return State(
        torque_setting_nm=wrench.collar.setting,
        simulated_torque_nm=_load(shop),
        direction=wrench.direction,
        collar_offset_mm=wrench.collar.offset * 1000,
        attachment_chain=chain_names(wrench),
        engaged_lug=shop.engagement.lug.name if shop.engagement else None,
        over_rotation_deg=math.degrees(shop.over_rotation),
        lugs=MappingProxyType({name: lug.state for name, lug in shop.lugs.items()}),
    )


def sample(shop: Workshop, paused: bool) -> TorqueSample:
    holder = shop.engagement or next(iter(shop.fingers.turns), None)
    nut = holder.lug.state if holder else None
    return TorqueSample(
        shop.context.time_s,
        holder.lug.name if holder else None,
        nut.angle_deg if nut else 0.0,
        nut.torque_nm if nut else 0.0,
        nut.preload_kn if nut else 0.0,
        _load(shop),
        shop.wrench.collar.setting,
        not paused and all(hand.tracked for hand in shop.hands.values() if hand.holding),
    )


def view(shop: Workshop, now: State) -> SceneView:
    poses = shop.wrench.link_poses()
    for item in (*shop.mounting.parts.values(), *shop.fingers.loose.values()):
        poses[item.name] = item.body.pose
    poses.update((name, lug.nut_pose) for name, lug in shop.lugs.items() if lug.has_nut)
    end = chain_end(shop.wrench)
    gaze_time = shop.context.config.bench.gaze_time
    gaze = {name: min(time / gaze_time, 1.0) for name, time in shop.panel.gazed_for.items()}
    return SceneView(
        time_s=shop.context.time_s,
        state=now,
        poses=poses,
        hands={side: _hand_view(hand) for side, hand in shop.hands.items()},
        lights=_lights(shop),
        phantom=output_mount(end) if output_drive(end) else None,
        panel=PanelView(shop.panel.oil, gaze),
    )


def _hand_view(hand: LiveHand) -> HandView:
    shape = HandShape.PINCH if hand.pinch.closed else HandShape.OPEN
    on_wrench = (hand.holding or "").startswith("wrench.")
    if on_wrench or (hand.grab.closed and hand.holding is None):
        shape = HandShape.GRAB
    return HandView(hand.pose, shape, hand.holding, hand.tracked)


def _lights(shop: Workshop) -> dict[str, Light]:
    lights = {}
    for hand in shop.hands.values():
        if hand.tracked and hand.holding is None:
            offers = shop.in_reach(hand)
            for button in (hand.grab, hand.pinch):
                for offer in [offer for offer in offers if offer.button is button][:1]:
                    lights[offer.name] = Light.REACH
    for docking in (*shop.mounting.dockings, *shop.fingers.dockings):
        if docking.candidate:
            lights[docking.candidate] = Light.CANDIDATE
    if shop.seeking.lug and shop.seeking.light:
        lights[shop.seeking.lug] = shop.seeking.light
    return lights
