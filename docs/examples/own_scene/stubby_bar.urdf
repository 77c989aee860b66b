<?xml version="1.0"?>
<!-- The origin is the square drive, +Z is along it, and +X runs down the handle. -->
<robot name="stubby_bar">
  <link name="head">
    <inertial>
      <origin xyz="0.1 0 -0.014"/>
      <mass value="$mass"/>
      <inertia ixx="0.003" iyy="0.003" izz="0.003" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0.09 0 -0.014"/>
      <geometry><box size="0.22 0.042 0.026"/></geometry>
    </collision>
    <visual>
      <origin xyz="0.09 0 -0.014" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.012" length="0.22"/></geometry>
    </visual>
  </link>
</robot>
