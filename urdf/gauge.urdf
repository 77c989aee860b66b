<?xml version="1.0"?>
<!-- A stretch gauge: its dial stands behind the bolt, and its frame runs along +X. -->
<robot name="$name">
  <link name="head">
    <inertial>
      <origin xyz="0.04 0 $axis_z"/>
      <mass value="$mass"/>
      <inertia ixx="$inertia" iyy="$inertia" izz="$inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 $axis_z"/>
      <geometry><box size="0.05 $head_width 0.05"/></geometry>
    </collision>
    <collision>
      <origin xyz="$middle 0 $axis_z"/>
      <geometry><box size="$length $head_width 0.02"/></geometry>
    </collision>
  </link>
</robot>
