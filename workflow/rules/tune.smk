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
        code=plan.code("steadfit.study.tune"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(300),
        runtime=growing(5),
    shell:
        "python -m steadfit.study.tune --fits {input.fits} --samples {input.samples}"
        " --norm {params.norm} --out {output} > {log} 2>&1"
