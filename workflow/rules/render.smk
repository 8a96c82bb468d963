TYPST = "typst compile --root . --ignore-system-fonts paper/paper.typ"

# Everything that is rendered comes from these few files, and not from the fits.
RESULTS = [
    *expand(f"{OUT}/{{name}}.csv", name=["summary", "population", "wines"]),
    *expand(f"{OUT}/{{name}}.json", name=["design", "examples"]),
    *expand(f"{OUT}/environments/{{name}}.json", name=plan.environments),
    *plan.tuned(),
    "paper/published_errors.csv",
]


rule tables:
    input:
        RESULTS,
    output:
        report(expand(f"{OUT}/tables/{{name}}.csv", name=plan.tables()), category="Tables"),
        expand(f"{OUT}/tables/{{name}}.tex", name=plan.tables()),
        content=f"{OUT}/content.json",
    log:
        f"{LOGS}/tables.log",
    params:
        code=plan.code("steadfit.publish.content"),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(400),
        runtime=growing(5),
    shell:
        "python -m steadfit.publish.content {output.content} > {log} 2>&1"


rule figure:
    input:
        RESULTS,
        script=lambda wildcards: f"figures/{plan.figures()[wildcards.figure]['script']}.py",
    output:
        pdf=f"{OUT}/figures/{{figure}}.pdf",
        png=report(f"{OUT}/figures/{{figure}}.png", category="Figures"),
    log:
        f"{LOGS}/figure/{{figure}}.log",
    params:
        code=plan.code(*(f"steadfit.publish.{name}" for name in ["style", "comparison", "slopes"])),
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(500),
        runtime=growing(5),
    shell:
        "python {input.script} {output.pdf} > {log} 2>&1"


rule paper:
    input:
        expand(rules.figure.output.pdf, figure=plan.figures()),
        sorted(Path("paper").glob("**/*.typ")),
        "paper/references.yaml",
        content=rules.tables.output.content,
    output:
        report(f"{OUT}/paper.pdf", category="Paper"),
    log:
        f"{LOGS}/paper.log",
    params:
        folder=subpath(input.content, parent=True),
        typst=TYPST,
    conda:
        main_environment
    threads: 1
    resources:
        mem_mb=growing(500),
        runtime=growing(5),
    shell:
        "{params.typst} --input results={params.folder} {output} > {log} 2>&1"
