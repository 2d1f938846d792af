// A remark or a solution is a plain block, whose number proofs.lua has put beside it.
#show ref: it => context {
  let numbers = query(label("number-" + str(it.target)))
  if numbers == () { it } else { link(it.target)[#it.supplement~#numbers.first().value] }
}
