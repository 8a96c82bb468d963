// The only way from a run into the text. A key that the run lacks fails the build.

#let (design, numbers, tables, ..) = json("/content.json")

#let value(key) = {
  assert(key in numbers, message: if key in numbers { "" } else {
    let near = numbers.keys().filter(k => k.starts-with(key.split("/").first() + "/") and k.ends-with("/" + key.split("/").last()))
    "the run has no number named " + key + "; it has " + near.slice(0, calc.min(near.len(), 12)).join(", ", default: "none like it")
  })
  numbers.at(key)
}

// A passage that quotes a method or a panel is left out when the config leaves those out.
#let has(..keys) = keys.pos().all(key => key in numbers)

#let fixed(x, places) = {
  let digits = str(int(calc.round(calc.abs(x) * calc.pow(10, places))))
  digits = "0" * calc.max(0, places + 1 - digits.len()) + digits
  let whole = digits.slice(0, digits.len() - places)
  if whole.len() > 3 { whole = whole.slice(0, -3) + "," + whole.slice(-3) }
  (if x < 0 { "−" }) + whole + (if places > 0 { "." + digits.slice(-places) })
}
#let num(key, places: 2) = fixed(value(key), places)
#let count(key) = num(key, places: 0)
#let percent(share) = fixed(100 * share, 0) + "%"
#let some(n) = if n == 0 [none] else { fixed(n, 0) }
#let method(name) = design.methods.at(name).label

// Comparisons are worded by the results, so no config can leave a false one. A gap of under 5% is a
// tie, and so is one of under two standard errors, where the numbers have them.
#let versus(a, b, lower: [lower than], higher: [higher than], tie: [about the same as]) = {
  let ratio = value(a) / value(b)
  let noise = calc.norm(..(a, b).map(key => numbers.at(key + "/se", default: 0)))
  if 1 / 1.05 <= ratio and ratio <= 1.05 { tie }
  else if calc.abs(value(a) - value(b)) < 2 * noise [within two standard errors of]
  else if ratio < 1 { lower } else { higher }
}
#let span(keys, places: 2) = {
  let (low, high) = (calc.min, calc.max).map(end => fixed(end(..keys.map(value)), places))
  if low == high [#low] else [#low to #high]
}

// Each of these methods' key in a panel, for those that were run.
#let keys(panel, methods, statistic) = methods.map(m => (panel, m, statistic).join("/")).filter(has)

// A sentence that rests on results: `sentence` and `holds` are functions of the keys' values. Without
// those keys it is left out, and if it is false it is marked. Either fails the build of the reference.
#let finding(..given, holds: (..) => true) = {
  let (..keys, sentence) = given.pos()
  if not has(..keys) and "strict" not in sys.inputs { return }
  let values = keys.map(value)
  if holds(..values) { return sentence(..values) }
  assert("strict" not in sys.inputs, message: "a sentence is false for " + repr(keys.zip(values)))
  text(fill: rgb("#a33"))[[Not so in this run: #sentence(..values)]]
}

#let ruled(columns, rows, text-columns, spans: ()) = {
  let is-wide = columns.len() > 7
  let joined = spans.map(((title, n)) => table.cell(
    colspan: n, align: center, stroke: if title != "" { (bottom: 0.3pt) }, title,
  ))
  set text(if is-wide { 7.5pt } else { 8.5pt }, hyphenate: false)
  set par(justify: false)
  block(breakable: rows.len() > 30, table(
    columns: columns.len(),
    align: (x, _) => if x < text-columns { left } else { right },
    stroke: none,
    inset: (x: if is-wide { 3pt } else { 5pt }, y: 2.4pt),
    table.header(table.hline(stroke: 0.7pt), ..joined, ..columns, table.hline(stroke: 0.4pt)),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  ))
}

#let plain-table(name, caption, columns, rows, text-columns: 1) = [
  #figure(ruled(columns, rows, text-columns), kind: table, caption: caption, placement: auto)#label("table-" + name)
]

#let result-table(name) = {
  assert(name in tables, message: "the run has no table named " + name + ", but " + tables.keys().join(", "))
  let (caption, blocks, length, text_columns) = tables.at(name)
  if length == 0 { return }
  let body = for (columns, spans, rows) in blocks { ruled(columns, rows, text_columns, spans: spans) }
  show figure: set block(breakable: length * blocks.len() > 30)
  [#figure(body, kind: table, caption: caption)#label("table-" + name)]
}

#let algorithm(caption, steps) = figure(
  block(width: 100%, stroke: (y: 0.7pt), inset: (y: 6pt), align(left, text(9.5pt, steps))),
  kind: "algorithm", supplement: [Algorithm], caption: caption,
)

#let result-figure(name, caption, placement: none) = [
  #figure(image("/figures/" + name + ".pdf"), caption: caption, placement: placement)#label("figure-" + name)
]

#let drawn(..names) = names.pos().all(name => name in design.figures)
#let tabled(..names) = names.pos().all(name => name in tables and tables.at(name).length > 0)

#let panel-figure(name, placement: none) = {
  let (panel, script, ..shows) = design.figures.at(name)
  let along = design.panels.at(panel).vary
  result-figure(name, placement: placement, if script == "errors" [
    #if design.panels.at(panel).at("title", default: "") != "" [#design.panels.at(panel).title.]
    #design.norms.at(shows.norm) against #(epsilon: $epsilon$, n: $n$, p: $p$, distance: [the distance $d$]).at(along, default: along).
    Bars reach two standard errors each way.
  ] else [
    Fitted 95% ellipses in the first two coordinates, on one sample for each $epsilon$ under
    contamination #shows.at("keys").first().contamination. Crosses are the outliers. A method that
    estimates no location is drawn at the true one.
  ])
}

// The tables and plots of every panel, but for those that the text has placed itself.
#let other-results(except: ()) = {
  for panel in design.panels.values() {
    for name in panel.tables.keys().filter(name => name not in except) { result-table(name) }
  }
  for (name, shows) in design.figures {
    if "panel" in shows and name not in except { panel-figure(name) }
  }
}
