<?xml version="1.0"?>
<!-- A rim and its tyre as one drum. The origin is the middle of its face, with +Z into it. -->
<robot name="$name">
  <link name="body">
    <inertial>
      <origin xyz="0 0 $tyre_middle"/>
      <mass value="$mass"/>
      <inertia ixx="$inertia" iyy="$inertia" izz="$inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 $tyre_middle"/>
      <geometry><cylinder radius="$tyre_radius" length="$tyre_width"/></geometry>
    </collision>
  </link>
</robot>
