# PyBullet ready-built, for machines where pip would have to compile it, as on Windows.
# scripts/launch.py reads this list. For an environment of your own, in this folder:
#   conda env create -f environment.yml  and then  conda activate torquewrench
name: torquewrench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - numpy=2 # not >=, which conda.bat would take for a redirection
  - pybullet=3.25 # conda-forge's number for 3.2.5
  - pip
  - pip:
      - -e .
