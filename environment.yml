name: c45lib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - chardet>=7.4
  - hypothesis>=6.100
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - mistune>=3
  - nbformat>=5.10
  - nbval>=0.11
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pytest>=8
  - pytest-xdist>=3.6
  - scikit-learn>=1.6
  - pip
  - pip:
      - clevercsv>=0.8
      - jupyterlab-deck>=0.2
      - liac-arff>=2.5
      - playwright>=1.45
      - -e .
