<?xml version="1.0"?>
<!-- The hand's way round a lug: an unseen arm on the lug's axis. The grip constraint joins its tip
     to the handle, so the grip can only ever pull along the handle's own circle. -->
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
</robot>
