rule estimate:
    input:
        samples=samples_to_fit,
        tuned=lambda wildcards: plan.tuned(wildcards.method),
    output:
        f"{OUT}/fits/{{method}}/{{block}}.npz",
    log:
        f"{LOGS}/estimate/{{method}}/{{block}}.log",
    wildcard_constraints:
        block=r"\w+-\d+",
    params:
        environment=lambda wildcards: plan.environment(wildcards.method),
        module=lambda wildcards: plan.module(wildcards.method),
        settings=lambda wildcards: plan.settings(wildcards.method),
        code=lambda wildcards: plan.method_code(wildcards.method),
        only=lambda wildcards: wildcards.block.partition("-only-")[2],
        timeout=lambda wildcards: plan.timeout(wildcards.method),
        seed=SEED,
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(850),
        runtime=growing(60 + math.ceil(plan.config["fit_timeout"] / 60)),
    shell:
        "within {params.environment} python -m steadfit.study.estimate {wildcards.method}"
        " --module {params.module} --settings {params.settings} --samples {input.samples}"
        " --only {params.only} --tuned {input.tuned} --seed {params.seed}"
        " --timeout {params.timeout} --out {output} > {log} 2>&1"


# One fit by a conic solver.
use rule estimate as estimate_with_cvxpy with:
    wildcard_constraints:
        block=r"\w+-only-\d+",
    resources:
        **memory(4000),
        runtime=10 + math.ceil(plan.config["cvxpy_timeout"] / 60),


rule environment:
    input:
        lambda wildcards: plan.fits_in(wildcards.environment),
    output:
        f"{OUT}/environments/{{environment}}.json",
    log:
        f"{LOGS}/environment/{{environment}}.log",
    params:
        code=lambda w: plan.code("steadfit.study.environment", environment=w.environment),
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(200),
        runtime=growing(5),
    shell:
        "within {wildcards.environment} python -m steadfit.study.environment"
        " {wildcards.environment} --fits {input} --out {output} > {log} 2>&1"
