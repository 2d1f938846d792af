/-! The fingers game, from its rules, and the theorem about it. As in `Statements.lean`, no proof need be read. -/

namespace Fingers

/-- The mover's two hands, and then the opponent's. A fist is 0. -/
abbrev Position := Fin 5 × Fin 5 × Fin 5 × Fin 5

/-- A hand that is pointed at gains the pointing hand's count, and closes at five or more. -/
def gain (hand pointing : Fin 5) : Fin 5 := if hand.val + pointing.val < 5 then hand + pointing else 0

/-- The positions that the mover can hand over by using the hand `a`. The seats then swap. -/
def movesWith (a b c d : Fin 5) : List Position :=
  if a = 0 then [] else
    (if c = 0 then [] else [(gain c a, d, a, b)]) ++
    (if d = 0 then [] else [(c, gain d a, a, b)]) ++
    (if b = 0 then [] else [(c, d, a, gain b a)]) ++
    (if b = 0 ∧ a % 2 = 0 then [(c, d, a / 2, a / 2)] else [])

def moves : Position → List Position
  | (a, b, c, d) => movesWith a b c d ++ movesWith b a c d

/-- `Outcome p won`: whether the mover can force a win. Two fists have no move, and so have lost. -/
inductive Outcome : Position → Bool → Prop
  | won : q ∈ moves p → Outcome q false → Outcome p true
  | lost : (∀ q ∈ moves p, Outcome q true) → Outcome p false

/-- From one finger on each hand, neither player can force a win. -/
def Draw : Prop := ∀ won, ¬ Outcome (1, 1, 1, 1) won

end Fingers
