# PyBullet ready-built, for machines where pip would have to compile it, as on Windows.
# In this folder:  conda env create -f environment.yml  and then  conda activate torquewrench
name: torquewrench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - numpy>=2
  - pybullet=3.25 # conda-forge's number for 3.2.5
  - pip
  - pip:
      - -e .
