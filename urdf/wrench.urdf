<?xml version="1.0"?>
<!-- A click-type torque wrench. The origin is the tool mount, +Z is the drive, and +X runs down
     the handle. Each $$name is filled from the configuration by fitting.py. Collision shapes are
     boxes, which rest without rolling; what is seen comes from the meshes package. -->
<robot name="wrench">
  <link name="head">
    <inertial>
      <mass value="$head_mass"/>
      <inertia ixx="$cross" iyy="$cross" izz="$cross" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 $head_z"/>
      <geometry><box size="$head_width $head_width $head_thickness"/></geometry>
    </collision>
  </link>

  <!-- The square drive. The pawl is this joint's limit, which moves a tooth at a time. -->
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

  <!-- The handle folds here at the click. -->
  <joint name="breakover" type="continuous">
    <parent link="head"/>
    <child link="handle"/>
    <origin xyz="$hinge_x 0 0"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="handle">
    <inertial>
      <origin xyz="$handle_x 0 $axis_z"/>
      <mass value="$handle_mass"/>
      <inertia ixx="$cross" iyy="$handle_inertia" izz="$handle_inertia" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="$handle_x 0 $axis_z"/>
      <geometry><box size="$handle_length $tube_width $tube_width"/></geometry>
    </collision>
  </link>

  <!-- The collar is a screw: it travels along the handle as it turns. -->
  <joint name="collar_travel" type="prismatic">
    <parent link="handle"/>
    <child link="collar_slide"/>
    <origin xyz="$collar_x 0 $axis_z"/>
    <axis xyz="-1 0 0"/>
    <limit lower="1" upper="-1" effort="0" velocity="1"/>
  </joint>
  <link name="collar_slide">
    <inertial>
      <mass value="$trim_mass"/>
      <inertia ixx="$spin" iyy="$spin" izz="$spin" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="collar_twist" type="continuous">
    <parent link="collar_slide"/>
    <child link="collar"/>
    <axis xyz="-1 0 0"/>
  </joint>
  <link name="collar">
    <inertial>
      <mass value="$trim_mass"/>
      <inertia ixx="$spin" iyy="$spin" izz="$spin" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin rpy="0 1.5707963 0"/>
      <geometry><capsule radius="$collar_radius" length="$collar_length"/></geometry>
    </collision>
  </link>

  <joint name="selector" type="continuous">
    <parent link="head"/>
    <child link="selector"/>
    <origin xyz="$selector_x 0 $selector_z"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="selector">
    <inertial>
      <mass value="$trim_mass"/>
      <inertia ixx="$spin" iyy="$spin" izz="$spin" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
