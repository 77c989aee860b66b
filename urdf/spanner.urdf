<?xml version="1.0"?>
<!-- A flat wrench with a jaw at each end. Its working face is z = 0. -->
<robot name="$name">
  <link name="head">
    <inertial>
      <origin xyz="$middle 0 $head_z"/>
      <mass value="$mass"/>
      <inertia ixx="$cross" iyy="$inertia" izz="$inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="$middle 0 $head_z"/>
      <geometry><box size="$length 0.03 $head_thickness"/></geometry>
    </collision>
  </link>
</robot>
