#import "../results.typ": *

#let frobenius(name, statistic) = "epsilon/frobenius/" + name + "/" + statistic
#let printed(name, statistic) = "print/" + name + "/" + statistic
#let total(names, statistic) = int(keys("print", names, statistic).map(value).sum(default: 0))
#let differ(names) = total(names, "lower") + total(names, "higher") > 0
#let tally(names) = if differ(names) [
  Of #total(names, "cells") cells, ours is lower by more than three standard errors in
  #some(total(names, "lower")), and higher in #some(total(names, "higher")).
] else [All #total(names, "cells") cells agree.]

= What reproduced, and what did not

For each printed mean error we take ours minus theirs, over the standard error of that difference,
and call it $z$. Of #count("print/cells") cells, #count("print/within") have $|z| <= 3$
(@table-comparison and @figure-comparison). The cells are not independent: within either study, all
methods share their samples, so one lucky draw moves many cells together.

#result-table("comparison")
#result-figure("comparison", placement: auto)[
  Each printed cell, by how far our error lies from it. The band is three standard errors wide on
  each side; to its left, ours is the lower.
]

#if differ(("mcd",)) [
  *MCD.* #tally(("mcd",)) Our error is typically #num(printed("mcd", "ratio")) times the printed
  one. The function is the same, but robustbase @robustbase, on which it rests, changed its consistency factor
  in 2023. The older one takes every rejected row for the Gaussian's own tail, and so inflates the
  estimate under contamination.
  #let (old, new) = ("mcd_old_factor", "mcd").map(m => "training/frobenius/" + m + "/mean")
  #if has(old, new) [Putting it back changes the error in @table-training from #num(new) to #num(old).]
  #if has(frobenius("mcd", "mean"), frobenius("rkl_l2", "mean")) [
    Today its mean Frobenius error, #num(frobenius("mcd", "mean"), places: 3), is
    #versus(frobenius("mcd", "mean"), frobenius("rkl_l2", "mean")) the reverse-KL GAN's
    #num(frobenius("rkl_l2", "mean"), places: 3).
    #if value(frobenius("mcd", "mean")) < 1.1 * value(frobenius("rkl_l2", "mean")) [
      *The edge over MCD that the GANs have in print is gone in these settings.*
    ]
  ]
]

#let gans = ("hinge_l1", "js_l1", "rkl_l1", "hinge_l2", "js_l2", "rkl_l2")
#if differ(gans) [
  *The spline GANs.* #tally(gans) Our solver and the samples are not the authors', and we have not
  traced the difference further.
]

#let (short, long) = ("neural_js_gan@epochs=450", "neural_js_gan").map(m => "training/frobenius/" + m + "/mean")
#if has(printed("neural_js_gan", "cells")) [
  *The neural JS-GAN.* #tally(("neural_js_gan",)) Its result depends on how long it trains, which
  Wang and Tan do not state. They cut the data into a tenth as many batches as its authors did, so the
  authors' number of epochs would give a tenth as many updates. We keep the number of updates.
  #if has(short, long) [
    Keeping the number of epochs gives an error of #num(short), which is #versus(short, long) our
    #num(long) (@table-training).
  ]
]

#let explained = ("mcd", "neural_js_gan", ..gans)
#let others = design.methods.keys().filter(m => m not in explained and differ((m,)))
#if others.len() > 0 [
  *The rest.* Some cells also differ for #others.map(method).join(", ", last: " and ").
  #tally(others) Their median ratios to print are #span(keys("print", others, "ratio")). These
  errors are mostly bias and vary little between replicates, so a gap of a few per cent is already
  several standard errors.
]
