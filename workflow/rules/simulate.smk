rule simulate:
    output:
        f"{OUT}/samples/{{scenario}}/{{first}}-{{last}}.npz",
    log:
        f"{LOGS}/simulate/{{scenario}}/{{first}}-{{last}}.log",
    params:
        seed=config["seed"],
        code=lambda wildcards: plan.simulation_code(wildcards.scenario),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(300),
        runtime=growing(2),
    shell:
        "python -m steadfit.study.simulate {wildcards.scenario} {wildcards.first} {wildcards.last}"
        " --seed {params.seed} --out {output} > {log} 2>&1"
