# A small study to copy: see docs/extending.md. docs/workflow.md explains each key.
name: template
replicates: 10

data:
  swiss: {file: data/swiss.csv, response: Fertility}

figures: {times: times}

panels:
  - name: tails
    model: student@df=5
    contaminations: [garbled@size=8]
    n: 300
    p: 4
    epsilon: [0, 0.1, 0.2]
    methods: [trimmed, trimmed@keep=0.6, ogk, robust_covariance, sample_covariance]
    tables: {tails: stein, tails_location: location_l2}
  - name: provinces
    data: swiss
    contaminations: [slipped]
    epsilon: [0, 0.1]
    methods: [depth, huber, least_squares]
    norm: prediction
