"""A joint whose fasteners change one another's loads."""

from collections.abc import Sequence

import numpy as np

from ...models.events import GasketCrushed, PressureTested
from ...models.fasteners.fastener import Wear
from ...models.joints.bed import Bed
from ...models.joints.bolts import ABSENT
from ...models.joints.sealing import leaks, model_of, places_beside
from ...models.scene import Joint
from ...models.state import JointState, OtherLug
from .component import LiveComponent
from .place import LivePlace

NOTED_CHANGE = 0.02  # kN by which a neighbour's clamp force must change to be recorded
PASSED_ON = 2e-4  # rad by which a neighbour's relief must change, for it to be told
MOST_TOLD = 8  # neighbours in one frame, those that have changed most first
CREEP_INTERVAL = 2.0  # s


class CoupledJoint:
    """Keeps one joint's model and its fasteners in step. Only those that change are looked at."""

    def __init__(self, joint: Joint, places: Sequence[LivePlace]) -> None:
        self._context, self._joint, self._places = places[0].context, joint, places
        self.name = joint.name
        self._index = {place: index for index, place in enumerate(places)}
        self._mechanics = [place.fastener.mechanics for place in places]
        self._model = model = model_of(joint, [self._mechanics])
        self._port = next((p for p in places[0].needs if p.name == joint.gasket_port), None)
        self._gasket: str | None = ""  # the part on that port, which has yet to be looked at
        self._beds: dict[str | None, Bed] = {}  # each gasket keeps its set, wherever it lies
        self._weeps: tuple[str, ...] | None = None
        self._state: JointState | None = None
        self._stations_mm = tuple((x, y) for x, y in (1000 * model.members.stations).tolist())
        self._unbalanced, self._more_to_tell, self._uncrept = False, False, 0.0
        self._changed: set[LivePlace] = set(places)
        self._change_gasket()
        # Those that start tight have bedded in already, and stand at the torque that they have.
        model.bolts.held[0] = [place.fastener.preload for place in places]
        model.bolts.bedded[0] = (model.bolts.held[0] > 0) * joint.spec.bedding / model.bolts.lead
        model.balance()
        self._told = model.relief[0]
        for place, relief in zip(places, self._told.tolist(), strict=True):
            place.fastener.start_relieved(relief)
            place.changed = self._changed
            place.mark_start()
        self._noted = {place: place.state.preload_kn for place in places}

    @property
    def state(self) -> JointState:
        model = self._model
        thickness = model.bed.gasket.thickness if model.bed.gasket else 0.0
        self._state = self._state or JointState(
            self._stations_mm,
            tuple((model.stress[0] / 1e6).tolist()),
            tuple((1000 * np.maximum(thickness - model.closing[0], 0.0)).tolist()),
            bool(model.crushed.any()),
            self._weeps,
        )
        return self._state

    def bed_in(self, place: LivePlace) -> None:
        """A tool has left it at some share of its target, and its faces settle by that share."""
        if place in self._index:
            share = place.fastener.torque / place.place.target_torque
            self._unbalanced |= self._model.bolts.bed_in(
                self._index[place], self._joint.spec.bedding, share
            )

    def test(self) -> None:
        """Puts the test pressure on it, as it would be once it had settled."""
        if pressure := self._joint.spec.test_pressure:
            tested = self._model.in_service(pressure)
            self._weeps, self._state = places_beside(self._joint, tested, leaks(tested)[0]), None
            least_mpa = float(tested.stress.min()) / 1e6
            self._context.report(PressureTested, self.name, pressure / 1e6, least_mpa, self._weeps)

    def balance(self) -> list[OtherLug]:
        """Call once a frame. Returns the places whose loads have changed by themselves."""
        self._change_gasket()
        for place in self._changed:
            self._read(place)
        self._uncrept += self._context.elapsed if self._gasket else 0.0
        due = self._changed or self._unbalanced or self._more_to_tell
        if not (due or self._uncrept > CREEP_INTERVAL):
            return []
        if self._unbalanced:
            self._unbalanced, self._weeps, self._state = False, None, None
            self._model.balance()
            self._watch_for_crushing()
        if self._uncrept > CREEP_INTERVAL:
            self._model.wait(self._uncrept)
            self._uncrept, self._state = 0.0, None
        return self._relieve()

    def _change_gasket(self) -> None:
        part = self._port.mate if self._port else None
        if self._port and (name := part.name if part else None) != self._gasket:
            assert part is None or isinstance(part, LiveComponent)
            fresh = self._model.new_bed(part.part.config.gasket if part else None)
            self._model.fit(self._beds.setdefault(name, fresh))
            self._gasket, self._unbalanced = name, True

    def _read(self, place: LivePlace) -> None:
        bolts, index, fastener = self._model.bolts, self._index[place], place.fastener
        if fastener.mechanics is not self._mechanics[index]:
            self._mechanics[index] = fastener.mechanics
            bolts.renew(index, fastener.mechanics)
        angle = fastener.angle if fastener.is_on else ABSENT
        if angle != bolts.angle[0, index]:
            self._unbalanced |= bool(fastener.preload or self._model.loads[0, index])
            bolts.angle[0, index] = angle
            bolts.set[0, index] = fastener.permanent_stretch / fastener.lead
            bolts.bedded[0, index] *= fastener.has_head

    def _relieve(self) -> list[OtherLug]:
        relief, others = self._model.relief[0], []
        drift = np.abs(relief - self._told)
        furthest = np.argsort(-drift, kind="stable")[:MOST_TOLD].tolist()
        drifted = [index for index in furthest if drift[index] > PASSED_ON]
        self._more_to_tell = len(drifted) == MOST_TOLD
        for index in sorted({*drifted, *map(self._index.__getitem__, self._changed)}):
            place, self._told[index] = self._places[index], relief[index]
            place.fastener.relieve(float(relief[index]))
            place.fastener.give = self._model.give(index) if place.busy else 0.0
            place.settle()
            nut = place.state
            if abs(nut.preload_kn - self._noted[place]) > NOTED_CHANGE or place.busy:
                self._noted[place] = nut.preload_kn
                if not place.busy:
                    others.append(OtherLug(place.name, nut.torque_nm, nut.preload_kn))
        self._changed.clear()
        return others

    def _watch_for_crushing(self) -> None:
        part, model = self._port.mate if self._port else None, self._model
        if part and not part.wear.broken and model.bed.crushed.any():
            part.wear = Wear(broken=True)
            lug = places_beside(self._joint, model, model.crushed[0])[0]
            self._context.report(GasketCrushed, part.name, lug)
