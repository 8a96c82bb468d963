# snakemake --profile workflow/profiles/slurm; see docs/clusters.md.
# Each rule states its memory, run time and threads, and doubles the first two on a retry.
executor: slurm
jobs: 100
retries: 2
latency-wait: 60
# Jobs of a few seconds are sent off several at a time.
groups:
  - simulate=samples
  - tune=tuning
  - figure=figures
group-components:
  - samples=16
  - tuning=8
  - figures=8
# The most that one group asks of a node.
cores: 2
