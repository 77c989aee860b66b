<?xml version="1.0"?>
<!-- Something that never moves: the floor, a bench's top, or the heads of fasteners. -->
<robot name="$name">
  <link name="$name">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    $collisions
  </link>
</robot>
