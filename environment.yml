name: c45lib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - charset-normalizer>=3.5
  - hypothesis>=6.100
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - nbformat>=5.10
  - nbval>=0.11
  - numba>=0.61,!=0.63.0b1
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pytest>=8
  - pytest-xdist>=3.6
  - scikit-learn>=1.6
  - pip
  - pip:
      - playwright>=1.45
      - python-calamine>=0.12
      - -e .
