rule simulate:
    output:
        f"{OUT}/samples/{{scenario}}/{{first}}-{{last}}.npz",
    log:
        f"{LOGS}/simulate/{{scenario}}/{{first}}-{{last}}.log",
    params:
        seed=SEED,
        table=lambda wildcards: json.dumps(plan.table(Scenario.parse(wildcards.scenario))),
        code=lambda wildcards: plan.simulation_code(Scenario.parse(wildcards.scenario)),
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(300),
        runtime=growing(2),
    shell:
        "within main python -m steadfit.study.simulate {wildcards.scenario} {wildcards.first}"
        " {wildcards.last} --table {params.table:q} --seed {params.seed} --out {output}"
        " > {log} 2>&1"
