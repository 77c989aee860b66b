<?xml version="1.0"?>
<!-- A bar whose square drive turns on a ratchet. The pawl is the limit of that joint. -->
<robot name="$name">
  <link name="head">
    <inertial>
      <origin xyz="$middle 0 $axis_z"/>
      <mass value="$body_mass"/>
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

  <!-- The square drive. -->
  <joint name="ratchet" type="revolute">
    <parent link="head"/>
    <child link="anvil"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1e6" upper="1e6" effort="0" velocity="100"/>
  </joint>
  <link name="anvil">
    <inertial>
      <mass value="$anvil_mass"/>
      <inertia ixx="$cross" iyy="$cross" izz="$spin" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
