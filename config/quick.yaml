# Every method, table and figure, on samples too few and too small to conclude from.
# Keys that are not here (the methods, for one) come from config.yaml.
name: quick
draft: true
replicates: 2
block_replicates: 2
block_span: study

panels:
  - name: epsilon
    n: 500
    p: 5
    epsilon: [0.05, 0.1]
    tables: {table3: max, table4: frobenius, location_epsilon: location_l2}
    ellipses:
      figure1: {contamination: A, epsilon: [0.05, 0.1]}
      figureS2: {contamination: B, epsilon: [0.05, 0.1]}
  - name: n
    contaminations: [A]
    n: [250, 500]
    p: 5
    epsilon: 0.1
    tables: {tableS1: max, tableS2: frobenius, location_n: location_l2}
  - name: p
    contaminations: [A]
    n: 500
    p: [5, 10]
    epsilon: 0.1
    tables: {tableS3: max, tableS4: frobenius, location_p: location_l2}
  - name: forms
    n: 500
    p: 5
    epsilon: 0.1
    methods:
      [hinge_location_l1, js_location_l1, rkl_location_l1, log_d_l1, calibrated_rkl_l1, geometric_l1,
       hinge_location_l2, js_location_l2, rkl_location_l2, log_d_l2, calibrated_rkl_l2, geometric_l2,
       sample_covariance, oracle]
  - name: training
    n: 500
    p: 5
    epsilon: 0.1
    methods: [neural_js_gan@epochs=450, neural_js_gan, oracle]
  - name: distance
    contaminations: [cluster@distance=3, cluster@distance=5]
    n: 500
    p: 5
    epsilon: 0.2
    vary: distance
    methods: &close [robust_covariance, rkl_l2, mcd, min_cov_det, mest, mmest, oracle]
  - name: share
    contaminations: [cluster@distance=5]
    n: 500
    p: 5
    epsilon: [0.1, 0.2]
    methods: *close
  - name: overlap
    contaminations: [cluster@distance=3@spread=1]
    n: 500
    p: 5
    epsilon: 0.2
    methods: *close
  - name: ablation
    contaminations: [cluster@distance=5]
    n: 500
    p: 5
    epsilon: 0.2
    methods: [edge_only, with_directions, with_radii, with_groups, robust_covariance, oracle]

tuning:
  epsilon: 0.1
  sweeps:
    - {methods: [hinge_l1, hinge_l2], lambda0: [0.1, 0.3], published: 0.1}
    - {methods: [js_l1, js_l2], lambda0: [0.025, 0.075], published: 0.025}
    - {methods: [rkl_l1, rkl_l2], lambda0: [0.3, 0.7], published: 0.3}
