name: speaker-change-training
channels:
  - conda-forge
dependencies:
  - python=3.13.16
  - pytorch-cpu=2.14.1
  - numpy=2.5.4
  - scipy=1.18.1
  - numba=0.68.0
  - pysoundfile=0.14.0
