<?xml version="1.0"?>
<!-- A plain bar. The origin is its square drive, +Z is along that, and +X runs down the handle. -->
<robot name="$name">
  <link name="head">
    <inertial>
      <origin xyz="$middle 0 $axis_z"/>
      <mass value="$mass"/>
      <inertia ixx="$cross" iyy="$inertia" izz="$inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 $head_z"/>
      <geometry><box size="$head_width $head_width $head_thickness"/></geometry>
    </collision>
    <collision>
      <origin xyz="$middle 0 $axis_z"/>
      <geometry><box size="$length $tube_width $tube_width"/></geometry>
    </collision>
  </link>
</robot>
