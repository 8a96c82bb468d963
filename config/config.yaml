# The whole paper. docs/workflow.md explains each key.
name: full
draft: false
seed: 0
replicates: 20
block_replicates: 10
block_span: panel
fit_timeout: 900
solver: native

contaminations: [A, B]

methods:
  - robust_covariance
  - hinge_l1
  - js_l1
  - rkl_l1
  - hinge_l2
  - js_l2
  - rkl_l2
  - neural_js_gan
  - mve
  - mcd
  - min_cov_det
  - sest
  - mest
  - mmest
  - tyler
  - kendall_mad
  - spearman_qn
  - gamma_lasso
  - sample_covariance
  - oracle

# Tables and figures carry their numbers in Wang and Tan's paper.
panels:
  - name: epsilon
    n: 2000
    p: 10
    epsilon: [0.025, 0.05, 0.075, 0.1]
    tables: {table3: max, table4: frobenius, location_epsilon: location_l2}
    ellipses:
      figure1: {contamination: A, epsilon: [0.05, 0.1]}
      figureS2: {contamination: B, epsilon: [0.05, 0.1]}
  - name: n
    n: [500, 1000, 2000, 4000]
    p: 10
    epsilon: 0.1
    tables: {tableS1: max, tableS2: frobenius, location_n: location_l2}
  - name: p
    n: 2000
    p: [5, 10, 15]
    epsilon: 0.1
    tables: {tableS3: max, tableS4: frobenius, location_p: location_l2}
  - name: forms
    n: 2000
    p: 10
    epsilon: 0.1
    methods:
      [hinge_location_l1, js_location_l1, rkl_location_l1, log_d_l1, calibrated_rkl_l1, geometric_l1,
       hinge_location_l2, js_location_l2, rkl_location_l2, log_d_l2, calibrated_rkl_l2, geometric_l2,
       sample_covariance, oracle]
  - name: training
    n: 2000
    p: 10
    epsilon: 0.1
    methods: [neural_js_gan@epochs=450, neural_js_gan, oracle]

  # Ours: outliers close to the data.
  - name: distance
    contaminations:
      [cluster@distance=2, cluster@distance=3, cluster@distance=4, cluster@distance=5,
       cluster@distance=7, cluster@distance=10]
    n: 2000
    p: 10
    epsilon: 0.2
    vary: distance
    methods: &close [robust_covariance, rkl_l2, mcd, min_cov_det, mest, mmest, oracle]
  - name: share
    contaminations: [cluster@distance=5]
    n: 2000
    p: 10
    epsilon: [0.05, 0.1, 0.2, 0.3, 0.4]
    methods: *close
  - name: overlap
    contaminations:
      [cluster@distance=2@spread=1, cluster@distance=3@spread=1, cluster@distance=0@spread=0.6,
       cluster@distance=0@spread=2]
    n: 2000
    p: 10
    epsilon: 0.2
    methods: *close
  - name: ablation
    contaminations:
      [cluster@distance=6@spread=1, cluster@distance=3@spread=0.3, cluster@distance=0@spread=0.3,
       cluster@distance=0@spread=3]
    n: [50, 2000]
    p: 10
    epsilon: 0.2
    methods: [edge_only, with_directions, with_radii, with_groups, robust_covariance, oracle]

tuning:
  use_tuned: false
  n: 500
  p: 5
  epsilon: [0.05, 0.1]
  sweeps:
    - {methods: [hinge_l1, hinge_l2], lambda0: [0, 0.1, 0.2, 0.3, 0.4], published: 0.1}
    - {methods: [js_l1, js_l2], lambda0: [0, 0.025, 0.05, 0.075, 0.1], published: 0.025}
    - {methods: [rkl_l1, rkl_l2], lambda0: [0.1, 0.3, 0.5, 0.7, 0.9], published: 0.3}
