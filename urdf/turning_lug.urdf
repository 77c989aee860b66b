<?xml version="1.0"?>
<!-- A nut on a stud of a wheel that can spin. The origin is the nut's seat, with +Z into the wheel. -->
<robot name="lug">
  <link name="axle">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="bearing" type="continuous">
    <parent link="axle"/>
    <child link="hub"/>
    $bearing
    <axis xyz="0 0 1"/>
  </joint>
  <link name="hub">
    <inertial>
      <mass value="20"/>
      <inertia ixx="$wheel_inertia" iyy="$wheel_inertia" izz="$wheel_inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="thread" type="continuous">
    $seat
    <parent link="hub"/>
    <child link="nut"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="nut">
    <inertial>
      <mass value="$mass"/>
      <inertia ixx="$cross" iyy="$cross" izz="$spin" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
