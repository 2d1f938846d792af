// In a long paper, figures float so that pages fill. In a short note they stay where they are written.
#show figure.where(kind: "quarto-float-fig"): set figure(placement: auto)
// This one explains the definitions beside it.
#show <fig-penney-stem>: set figure(placement: none)
// Floating would put this one inside the proof before it.
#show <fig-penney-loaded>: set figure(placement: none)
