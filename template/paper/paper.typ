// The workflow puts results.typ beside this file. It has `num`, `result-table` and the rest.
#import "results.typ": *

#set page(paper: "a4", margin: 2cm, numbering: "1")
#set heading(numbering: "1")
#set par(justify: true)

#align(center, text(16pt)[A title of your own])

= Long tails

The clean rows follow a $t$ with five degrees of freedom. Over all shares of wrong rows, trimming has
a mean loss of #num("tails/stein/trimmed/mean"), and the sample covariance one of
#num("tails/stein/sample_covariance/mean") (@table-tails).

#result-table("tails")

= Cost

@figure-times shows the time for one fit.

#result-figure("times")[CPU time for one fit.]

= All other results

#other-results(except: ("tails",))
