rule tune:
    input:
        fits=lambda wildcards: plan.fits(*plan.sweep(wildcards.method)),
        samples=lambda wildcards: plan.samples(*plan.sweep(wildcards.method)),
    output:
        f"{OUT}/tuned/{{method}}.json",
    log:
        f"{LOGS}/tune/{{method}}.log",
    params:
        norm=lambda wildcards: plan.tuning_norm(wildcards.method),
        code=plan.study_code("steadfit.study.tune", "metrics"),
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(300),
        runtime=growing(5),
    shell:
        "within main python -m steadfit.study.tune --fits {input.fits}"
        " --samples {input.samples} --norm {params.norm} --out {output} > {log} 2>&1"
