rule estimate:
    input:
        samples=lambda wildcards: plan.blocks[wildcards.method][wildcards.block],
        tuned=lambda wildcards: plan.tuned(wildcards.method),
    output:
        f"{OUT}/fits/{{method}}/{{block}}.npz",
    log:
        f"{LOGS}/estimate/{{method}}/{{block}}.log",
    params:
        module=lambda wildcards: plan.module(wildcards.method),
        settings=lambda wildcards: plan.settings(wildcards.method),
        code=lambda wildcards: plan.method_code(wildcards.method),
        seed=config["seed"],
        timeout=config["fit_timeout"],
    conda:
        lambda wildcards: plan.conda(plan.method(wildcards.method).environment)
    threads: 1
    resources:
        mem_mb=growing(700),
        runtime=growing(60),
    shell:
        "python -m steadfit.study.estimate {wildcards.method} --module {params.module}"
        " --settings {params.settings} --samples {input.samples} --tuned {input.tuned}"
        " --seed {params.seed} --timeout {params.timeout} --out {output} > {log} 2>&1"


rule environment:
    output:
        f"{OUT}/environments/{{environment}}.json",
    log:
        f"{LOGS}/environment/{{environment}}.log",
    params:
        code=lambda w: plan.code("steadfit.study.environment", environment=w.environment),
    conda:
        lambda wildcards: plan.conda(wildcards.environment)
    threads: 1
    resources:
        mem_mb=growing(200),
        runtime=growing(5),
    shell:
        "python -m steadfit.study.environment envs/{wildcards.environment}.yaml --out {output}"
        " > {log} 2>&1"
