# The paper again from paper/reference, with no fit.
rule reference_paper:
    input:
        sorted((STUDY / "paper/reference").glob("**/*.*")),
    output:
        "results/from_reference/paper.pdf",
    log:
        "results/from_reference/log.txt",
    params:
        folder=subpath(output[0], parent=True),
        text=plan.text_digest(),
        code=[plan.study_code(RENDER, kind) for kind in ("tables", "analyses", "figures")],
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(1000),
        runtime=growing(5),
    shell:
        "within main python -m steadfit.publish.reference render {params.folder} > {log} 2>&1"


rule compare:
    input:
        STUDY / "paper/reference/summary.csv",
        summary=rules.aggregate.output.summary,
        design=rules.design.output,
    output:
        f"{OUT}/against_reference.csv",
    log:
        f"{LOGS}/compare.log",
    params:
        folder=subpath(input.summary, parent=True),
    conda:
        deployed_by_us
    threads: 1
    resources:
        **memory(400),
        runtime=growing(5),
    shell:
        "within main python -m steadfit.publish.reference compare {params.folder} 2>&1 | tee {log}"
