"""What the operator knows how to do, by subject. `Operator` has all of it."""
