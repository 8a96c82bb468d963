#import "../results.typ": *

#let frobenius(name, statistic) = "epsilon/frobenius/" + name + "/" + statistic
#let ratios(..names) = keys("epsilon/frobenius", names.pos(), "ratio")

= Results for the spline GANs <results>

#if tabled("table3", "table4") [
  @table-table3 and @table-table4 correspond to Tables 3 and 4 of @wang-tan.
  #let groups = (
    ([the L2 GANs], ratios("hinge_l2", "js_l2", "rkl_l2")),
    ([MCD and MinCovDet], ratios("mcd", "min_cov_det")),
    ([MVE and the S-, M- and MM-estimators], ratios("mve", "sest", "mest", "mmest")),
    ([the pairwise estimators], ratios("kendall_mad", "spearman_qn")),
    ([the sample covariance], ratios("sample_covariance")),
  ).filter(pair => pair.last().len() > 0)
  #if groups.len() > 0 [
    Averaged over the scenarios of the second, the ratio to the oracle's error is
    #groups.map(((who, found)) => [#span(found, places: 1) for #who]).join("; ", last: "; and ").
  ]
  #if drawn("figure1") [@figure-figure1 shows what such errors look like.]
]

#for name in ("table3", "table4") { if tabled(name) { result-table(name) } }
#for name in ("figure1", "epsilon_frobenius") { if drawn(name) { panel-figure(name, placement: auto) } }

#let forms = design.panels.at("forms", default: (methods: ())).methods.filter(m => m.contains("_l"))
#if tabled("forms") and keys("forms/frobenius", forms, "worst").len() > 0 [
  == The forms that the theory covers

  The authors prove their bounds for the location-only and two-objective forms, and simulate
  neither. @table-forms does. On the worse of the contaminations, their errors run from
  #span(keys("forms/frobenius", forms, "worst"))#if has("forms/frobenius/sample_covariance/worst") [,
    where that of the sample covariance is #num("forms/frobenius/sample_covariance/worst", places: 1)].

  #result-table("forms")
]

#if tabled("tuning") [
  == The penalty level

  @figure-figureS1 repeats the authors' sweep of $lambda_0$, and @table-tuning sets the best value
  beside theirs. The two coincide for #count("tuning/agree") of the #count("tuning/methods")
  estimators.
  #if has("tuning/largest_gain") [
    The most that any gains by changing is #percent(value("tuning/largest_gain")) of its error, a
    figure that flatters the sweep, since it is measured on the samples that chose the value.
  ]

  #result-table("tuning")
  #result-figure("figureS1", placement: auto)[
    Error against $lambda_0$, with bars of two standard errors. The grey line marks the published
    choice.
  ]
]

#if tabled("seconds") [
  == Cost

  All fits together took #num("run/cpu_hours") CPU-hours on #value("run/hardware").
  @table-seconds gives the time for one.
  #if has(frobenius("rkl_l2", "seconds"), frobenius("mcd", "seconds")) [
    The L2 reverse-KL GAN is
    #versus(frobenius("rkl_l2", "seconds"), frobenius("mcd", "seconds"), lower: [faster than], higher: [slower than], tie: [as fast as])
    rrcov's MCD: #num(frobenius("rkl_l2", "seconds")) against #num(frobenius("mcd", "seconds"))
    seconds in the scenarios of the main tables.
  ]

  #result-table("seconds")
]

#if tabled("comparison") { include "print.typ" }
