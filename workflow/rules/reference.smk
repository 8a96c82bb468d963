# The paper again from paper/reference, with no fit.
rule reference_paper:
    input:
        sorted(path for path in Path("paper").glob("**/*.*") if path.suffix != ".pdf"),
        sorted(Path("figures").glob("*.py")),
    output:
        "results/from_reference/paper.pdf",
    log:
        "results/from_reference/log.txt",
    params:
        folder=subpath(output[0], parent=True),
        typst=TYPST,
        code=plan.code("steadfit.publish.reference", "steadfit.publish.style"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(5),
    shell:
        "(python -m steadfit.publish.reference render {params.folder}"
        " && {params.typst} --input results={params.folder} {output}) > {log} 2>&1"


rule compare:
    input:
        "paper/reference/summary.csv",
        summary=rules.aggregate.output.summary,
        design=rules.design.output,
    output:
        f"{OUT}/against_reference.csv",
    log:
        f"{LOGS}/compare.log",
    params:
        folder=subpath(input.summary, parent=True),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(400),
        runtime=growing(5),
    shell:
        "python -m steadfit.publish.reference compare {params.folder} 2>&1 | tee {log}"
