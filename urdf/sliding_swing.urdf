<?xml version="1.0"?>
<!-- The hand's way round a lug: an unseen arm on the lug's axis. The grip constraint joins its tip
     to the handle. The tip slides, so the grip can only ever pull at right angles to the arm. -->
<robot name="swing">
  <link name="axis">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="swing" type="continuous">
    <parent link="axis"/>
    <child link="arm"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="arm">
    <inertial>
      <mass value="0.1"/>
      <!-- Raised to suit the tool that the arm is lent to. -->
      <inertia ixx="1e-9" iyy="1e-9" izz="1e-9" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="slide" type="prismatic">
    <parent link="arm"/>
    <child link="tip"/>
    <axis xyz="1 0 0"/>
    <limit lower="1" upper="-1" effort="0" velocity="100"/>
  </joint>
  <link name="tip">
    <inertial>
      <mass value="$slider_mass"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
