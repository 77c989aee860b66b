<?xml version="1.0"?>
<!-- A nut on its stud, with +Z into the wheel. The fastener's resistance acts on the joint. -->
<robot name="lug">
  <link name="stud">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="thread" type="continuous">
    <parent link="stud"/>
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
