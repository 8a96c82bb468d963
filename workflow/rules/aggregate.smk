rule aggregate:
    input:
        fits=plan.fits(),
        samples=plan.samples(),
    output:
        errors=f"{OUT}/errors.csv",
        summary=report(f"{OUT}/summary.csv", category="Summary"),
    log:
        f"{LOGS}/aggregate.log",
    params:
        code=plan.code("steadfit.study.aggregate"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    shell:
        "python -m steadfit.study.aggregate --fits {input.fits} --samples {input.samples}"
        " --errors {output.errors} --summary {output.summary} > {log} 2>&1"


rule design:
    output:
        f"{OUT}/design.json",
    log:
        f"{LOGS}/design.log",
    params:
        config=lambda wildcards: json.dumps(config),
        digest=plan.design_digest(),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(400),
        runtime=growing(5),
    shell:
        "python -m steadfit.study.plan {params.config:q} --out {output} > {log} 2>&1"


rule examples:
    input:
        fits=plan.fits(),
        samples=plan.illustrated(),
    output:
        f"{OUT}/examples.json",
    log:
        f"{LOGS}/examples.log",
    params:
        code=plan.code("steadfit.study.examples"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(500),
        runtime=growing(10),
    shell:
        "python -m steadfit.study.examples --fits {input.fits} --samples {input.samples}"
        " --out {output} > {log} 2>&1"


# What needs no simulation: the population curves, and the example on real data.
rule illustration:
    output:
        f"{OUT}/{{illustration}}.csv",
    log:
        f"{LOGS}/{{illustration}}.log",
    wildcard_constraints:
        illustration="population|wines",
    params:
        code=lambda wildcards: plan.code(f"steadfit.study.{wildcards.illustration}"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(400),
        runtime=growing(5),
    shell:
        "python -m steadfit.study.{wildcards.illustration} --out {output} > {log} 2>&1"
