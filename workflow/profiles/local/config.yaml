# Snakemake loads this by itself, through the link profiles/default.
software-deployment-method: conda
conda-prefix: .envs
rerun-incomplete: true
show-failed-logs: true
# Jobs are alike, so solving for the best set of them would only cost time.
scheduler: greedy
