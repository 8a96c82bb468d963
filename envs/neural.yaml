# The neural JS-GAN baseline. It is created in .envs/ when a run first needs it.
channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - scipy=1.18.1
  - libopenblas=0.3.34
  - jax=0.10.2
  - jaxlib=0.10.2=cpu*
