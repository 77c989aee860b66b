"""The shipped looks of parts. A part's frame has +Z into the work and −Y up."""

from . import car, engine, flange, suspension, wheels

PART_LOOKS = {  # by the name that a part's `mesh` key gives
    "blind_flange": flange.blind_flange,
    "car_on_lift": car.car_on_lift,
    "connecting_rod": engine.connecting_rod,
    "cover": engine.cover,
    "cylinder_block": engine.cylinder_block,
    "cylinder_head": engine.cylinder_head,
    "engine_block": engine.engine_block,
    "flanged_pipe": flange.flanged_pipe,
    "head_gasket": engine.head_gasket,
    "hub": suspension.hub,
    "spiral_gasket": flange.spiral_gasket,
    "stud": wheels.wheel_stud,
    "subframe": suspension.subframe,
    "upright": suspension.upright,
    "wheel": wheels.road_wheel,
    "wheel_on_stand": wheels.wheel_on_stand,
    "wheel_rack": wheels.wheel_rack,
}
