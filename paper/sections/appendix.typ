#import "../results.typ": *

#let in-text = ("table3", "table4", "forms", "figure1", "epsilon_frobenius") + (
  "distance", "share", "overlap", "wide", "ablation", "distance_frobenius", "share_frobenius",
  "leverage", "noise", "joint",
)
// With so few points along their axes, these say no more than their tables.
#let needless = ("ablation_frobenius", "wide_frobenius")

= Further tables

Every panel of the config appears here, unless the text has shown it.
#if tabled("tableS1", "tableS2", "tableS3", "tableS4") [
  @table-tableS1, @table-tableS2, @table-tableS3 and @table-tableS4 correspond to Tables S1 to S4 of
  Wang and Tan, who report no errors of the location.
]

#for panel in design.panels.values() {
  for name in panel.tables.keys().filter(name => name not in in-text) { result-table(name) }
}
#result-table("disagreements")
#result-table("failures")

#let further = design.figures.keys().filter(name => (
  "panel" in design.figures.at(name) and name not in in-text + needless
))
#if further.len() > 0 [= Further figures]
#for name in further { panel-figure(name) }

= Versions and seeds

The config is named #raw(design.name), its seed is #design.seed, and the GANs' inner solver is
#raw(design.solver). The seed of a sample is a SHA-256 hash of that seed, the scenario's parameters
and the replicate's number, and the seed of a fit adds the method's name. So no number depends on
the order of the jobs, or on what else the run holds.

#result-table("versions")
