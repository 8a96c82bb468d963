# Snakemake loads this by itself, through the link profiles/default, on a cluster too.
rerun-incomplete: true
show-failed-logs: true
# Jobs are alike, so solving for the best set of them would only cost time.
scheduler: greedy
# Snakemake takes --cores at its word, so memory is what holds a small machine's jobs back. With a
# local scope, this limit does not count the jobs that a cluster runs.
resources:
  memory_percent: 80
set-resource-scopes:
  memory_percent: local
# Snakemake 9 leaves a timer ticking at this interval for every finished job, and waits for the last
# tick before it ends. At the default of a second, they take a good part of a core.
max-jobs-per-timespan: 10000/4s
