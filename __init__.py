"""A physics sandbox of a click-type torque wrench and a wheel's lug nuts."""
