# Every method, table and figure, on samples too few and too small to conclude from.
# Keys that are not here (the methods, for one) come from config.yaml.
name: quick
draft: true
rehearse: false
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
    methods: [neural_js_gan@epochs=450, neural_js_gan, mcd_old_factor, mcd, oracle]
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
  - name: wide
    contaminations: [cluster@distance=6@spread=2]
    n: 60
    p: 5
    epsilon: [0.1, 0.4]
    methods: [robust_covariance, mcd, oracle]
  - name: ablation
    contaminations: [cluster@distance=5]
    n: [50, 500]
    p: 5
    epsilon: 0.2
    methods: [edge_only, with_directions, with_radii, with_groups, robust_covariance, oracle]

  # Gao's seven problems, and plain regression: against n on clean data, then against ε.
  - &dense_panel
    name: dense_n
    model: linear
    contaminations: [slipped]
    n: [200, 400]
    p: 5
    epsilon: 0
    norm: coef_squared
    rate: {title: Dense, slope: -1}
    methods: &dense
      [depth_raw, depth, lmrob, lts_reg, median_regression, huber,
       least_squares, oracle_fit]
  - <<: *dense_panel
    name: dense_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Dense, slope: 2}
  - &fourier_panel
    name: fourier_n
    model: fourier
    contaminations: [slipped]
    n: [200, 400]
    p: 1
    epsilon: 0
    norm: series_squared
    rate: {title: Nonparametric, slope: -0.8}
    methods: *dense
  - <<: *fourier_panel
    name: fourier_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Nonparametric, slope: 2}
  - &sparse_panel
    name: sparse_n
    model: linear@sparsity=3
    contaminations: [slipped]
    n: [200, 400]
    p: 30
    epsilon: 0
    norm: coef_squared
    rate: {title: Sparse, slope: -1}
    methods:
      [depth_raw@sparsity=3, depth@sparsity=3, sparse_lts,
       least_squares@sparsity=3, oracle_fit]
  - <<: *sparse_panel
    name: sparse_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Sparse, slope: 2}
  - &graph_panel
    name: graph_n
    model: graph
    contaminations: [B]
    n: [200, 400]
    p: 6
    epsilon: 0
    norm: precision_squared
    rate: {title: Graphical, slope: -1}
    methods:
      [depth_raw@sparsity=2, depth@sparsity=2, graphical_lasso,
       least_squares, oracle_fit]
  - <<: *graph_panel
    name: graph_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Graphical, slope: 2}
  - &trace_panel
    name: trace_n
    model: trace
    contaminations: [slipped]
    n: [200, 400]
    p: 5
    epsilon: 0
    norm: coef_squared
    rate: {title: Trace, slope: -1}
    methods: &trace
      [depth_raw@rank=1, depth@rank=1, median_regression, huber,
       least_squares@rank=1, oracle_fit@rank=1]
  - <<: *trace_panel
    name: trace_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Trace, slope: 2}
  - &multivariate_panel
    name: multivariate_n
    model: linear@m=3
    contaminations: [slipped]
    n: [200, 400]
    p: 3
    epsilon: 0
    norm: coef_squared
    rate: {title: Multivariate, slope: -1}
    methods: [depth_raw, depth, median_regression, huber, least_squares, oracle_fit]
  - <<: *multivariate_panel
    name: multivariate_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Multivariate, slope: 2}
  - &group_panel
    name: group_n
    model: linear@m=3@sparsity=3
    contaminations: [slipped]
    n: [200, 400]
    p: 20
    epsilon: 0
    norm: coef_squared
    rate: {title: Group-sparse, slope: -1}
    methods:
      [depth_raw@sparsity=3, depth@sparsity=3, median_regression, huber,
       least_squares@sparsity=3, oracle_fit]
  - <<: *group_panel
    name: group_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Group-sparse, slope: 2}
  - &rank_panel
    name: rank_n
    model: linear@m=4@rank=1
    contaminations: [slipped]
    n: [200, 400]
    p: 5
    epsilon: 0
    norm: coef_squared
    rate: {title: Reduced-rank, slope: -1}
    methods: *trace
  - <<: *rank_panel
    name: rank_epsilon
    n: 200
    epsilon: [0.1, 0.2]
    rate: {title: Reduced-rank, slope: 2}
  - name: leverage
    model: linear
    contaminations: [leverage@distance=3, leverage@distance=10]
    n: 200
    p: 10
    epsilon: 0.2
    norm: coef_squared
    methods: *dense
  - name: noise
    model: [linear@df=1, linear@df=3]
    contaminations: [slipped]
    n: 200
    p: 5
    epsilon: 0
    norm: coef_squared
    methods: *dense
  - name: joint
    model: [linear@m=2, linear@m=3]
    contaminations: [shifted]
    n: 200
    p: 1
    epsilon: 0.2
    norm: coef_squared
    methods: [depth_raw, depth_by_column, depth, oracle_fit]

tuning:
  epsilon: 0.1
  sweeps:
    - {methods: [hinge_l1, hinge_l2], lambda0: [0.1, 0.3], published: 0.1}
    - {methods: [js_l1, js_l2], lambda0: [0.025, 0.075], published: 0.025}
    - {methods: [rkl_l1, rkl_l2], lambda0: [0.3, 0.7], published: 0.3}
